-- The game that tuning_test.go describes.
local raider = require("raider")

if jit then jit.off() end -- compiling takes memory
for text in (io.open("tunings.txt", "rb"):read("*a") .. "|"):gmatch("([^|]*)|") do
  local tuning, reason = raider.parse_tuning(text)
  if tuning then
    local agent, inputs, line = raider.new_agent(3), { max_hp = 100 }, ">"
    for i = 0, 39 do
      inputs.hp = i * 7 % 100
      local action = raider.tick(agent, inputs, "success", 0.25, tuning)
      for j = 1, agent.instant_count do line = line .. " " .. raider.instant_at(agent, j) end
      line = line .. " " .. (action or "") .. ";"
    end
    print(line)
    collectgarbage("stop")
    local before = collectgarbage("count")
    for _ = 1, 2000 do raider.tick(agent, inputs, "success", 1, tuning) end
    assert(collectgarbage("count") - before < 2, "a tick allocates")
  else
    print("> " .. reason)
  end
end
