-- The game that game_test.go describes.
setmetatable(_G, { __newindex = function(_, name) error("a global: " .. name) end })
local guard = require("guard")

local distances = { guard.from_float32(0.30000001192092896), guard.from_float32(0.699999988079071), 0.5, 0 / 0, 2, 0.1 + 0.2, 1.25e-7 }
local enemies = { "orc", "cave, troll", "=boss", nil, "(other)" }
local results = { "running", "success", guard.Result.running, "failure", "success" }
local agent, inputs = guard.new_agent(42), {}
io.write(guard.LOG_HEADER)
for i = 0, 299 do
  if i == 100 then
    local saved = {}
    for key, value in pairs(agent) do saved[key] = value end
    guard.tick(agent, inputs, "failure", 9)
    agent = saved
  elseif i == 200 then
    agent = guard.new_agent_in(guard.State.alert, 5)
    agent.brain = "another"
  elseif i == 250 then
    agent = guard.new_agent_in("alert", -7)
    agent.version = agent.version + 1
  end
  local result = results[i % 5 + 1]
  inputs.distance = distances[math.floor(i / 4) % 7 + 1]
  inputs.armed = i % 3 ~= 0
  inputs.friendly = nil
  if i % 7 < 2 then inputs.friendly = i % 7 == 0 end
  inputs.enemy = enemies[math.floor(i / 6) % 5 + 1]
  inputs.previous_action = guard.previous_action(agent, result)
  local action, started = guard.tick(agent, inputs, result, 0.25)
  io.write(guard.log_row(1, 7, inputs, result, 0.25, action, started, agent.state))
end
assert(guard.decide({}) == guard.Action.patrol)

if jit then jit.off(); jit.flush() end -- compiling takes memory
collectgarbage("stop")
local before = collectgarbage("count")
for i = 1, 10000 do
  inputs.distance = distances[i % 7 + 1]
  guard.tick(agent, inputs, results[i % 5 + 1], 0.25)
  guard.decide(inputs)
end
assert(collectgarbage("count") - before < 2, "a tick allocates")
