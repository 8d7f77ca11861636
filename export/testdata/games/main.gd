# The game that game_test.go describes.
extends SceneTree

const Guard = preload("guard.gd")

func _init():
	var vector := Vector2(0.3, 0.7)
	var distances := [Guard.from_float32(vector.x), Guard.from_float32(vector.y), 0.5, NAN, 2, 0.1 + 0.2, 1.25e-7]
	var enemies := ["orc", "cave, troll", "=boss", "", "(other)"]
	var results := [Guard.Result.RUNNING, Guard.Result.SUCCESS, Guard.Result.RUNNING, Guard.Result.FAILURE, Guard.Result.SUCCESS]
	var agent: Dictionary = Guard.new_agent(42)
	var inputs: Guard.Inputs = Guard.Inputs.new()
	var text: String = Guard.LOG_HEADER
	for i in 300:
		if i == 100:
			var saved := to_json(agent)
			Guard.tick(agent, inputs, Guard.Result.FAILURE, 9)
			agent = parse_json(saved)
		if i == 200:
			agent = Guard.new_agent_in(Guard.State.ALERT, 5)
			agent.brain = "another"
		if i == 250:
			agent = Guard.new_agent_in(Guard.State.ALERT, -7)
			agent.version += 1
		var result: int = results[i % 5]
		inputs.distance = distances[i / 4 % 7]
		inputs.armed = i % 3 != 0
		inputs.friendly = i % 7 == 0 if i % 7 < 2 else null
		inputs.enemy = Guard.parse_enemy_value(enemies[i / 6 % 5])
		inputs.previous_action = Guard.previous_action(agent, result)
		var action: int = Guard.tick(agent, inputs, result, 0.25)
		text += Guard.log_row(1, 7, inputs, result, 0.25, action, agent.started, agent.state)
	if Guard.decide(Guard.Inputs.new()) == Guard.Action.PATROL:
		print(text.strip_edges())
	quit()
