# The game that tuning_test.go describes.
extends SceneTree

const Raider = preload("raider.gd")

func _init() -> void:
	var file: File = File.new()
	file.open("res://tunings.txt", File.READ)
	var inputs: Raider.Inputs = Raider.Inputs.new()
	for text in file.get_buffer(file.get_len()).get_string_from_utf8().split("|"):
		var tuning: Dictionary = Raider.parse_tuning(text)
		if tuning.error != "":
			print("> ", tuning.error)
			continue
		var agent: Dictionary = Raider.new_agent(3)
		var line: String = ">"
		for i in 40:
			inputs.hp = i * 7 % 100
			inputs.max_hp = 100
			var action: int = Raider.tick(agent, inputs, Raider.Result.SUCCESS, 0.25, tuning)
			for j in agent.instant_count:
				line += " " + Raider.instant_name(Raider.instant_at(agent, j))
			line += " " + Raider.action_name(action) + ";"
		print(line)
	quit()
