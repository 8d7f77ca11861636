# The tree of data/sentry.tscn, of stand-in nodes.
extends "res://game.gd"

var tree: Node


func node(named: String, kind: String, number: float, children := []) -> Node:
	var made: Node = load("res://node.gd").new()
	made.name = named
	made.kind = kind
	made.number = number
	for child in children:
		made.add_child(child)
	return made


func get_value(_key: String, otherwise):
	return 0.75 if distance < 400 else otherwise


func _initialize() -> void:
	var attack := [node("IsInRange", "is_in_range", 60), node("FaceEnemy", "instant", 0), node("Thrust", "action", 0.7)]
	var close_in := [node("IsAlarmed", "compare", 0.5), node("TimeLimiterDecorator", "time_limiter", 5, [node("Approach", "action", 0.99)])]
	var branches := [node("Attack", "sequence", 0, attack), node("CloseIn", "sequence", 0, close_in), node("Patrol", "action", 0.7)]
	tree = node("BeehaveTree", "tree", 0, [node("Selector", "selector_reactive", 0, branches)])
	tree.blackboard = self
	root.add_child(tree)
	start(tree)


func play(_delta: float) -> void:
	tree.get_child(0).tick(self, self)
