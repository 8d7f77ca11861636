# A stand-in for LimboAI's tasks, with the calls that the recorder makes. kind says which.
extends Reference

enum { FRESH, RUNNING, FAILURE, SUCCESS }

var kind := "BTDecorator"
var seconds := 0.0
var game: Object
var _status := FRESH
var _children := []
var _parent: Object
var _elapsed := 0.0
var _at := 0
var _ready_on := 0.0


func get_class() -> String:
	return kind


func get_status() -> int:
	return _status


func get_parent() -> Object:
	return _parent


func get_child(index: int) -> Object:
	return _children[index]


func get_child_count() -> int:
	return _children.size()


func get_agent() -> Object:
	return game


func get_blackboard() -> Object:
	return game


func get_scene_root() -> Object:
	return game


func initialize(agent: Object, _blackboard: Object, _root: Object) -> void:
	game = agent


func add_child(child: Object) -> void:
	add_child_at_index(child, _children.size())


func add_child_at_index(child: Object, index: int) -> void:
	assert(child._parent == null)
	child._parent = self
	_children.insert(index, child)


func remove_child_at_index(index: int) -> void:
	_children[index]._parent = null
	_children.remove(index)


func abort() -> void:
	_status = FRESH
	for child in _children:
		child.abort()


func execute(delta: float) -> int:
	if _status == RUNNING:
		_elapsed += delta
	else:
		abort()
		_elapsed = 0.0
		_at = 0
	_status = _tick(delta)
	return _status


func _tick(delta: float):
	match kind:
		"BTSequence", "BTSelector":
			var go_on: int = SUCCESS if kind == "BTSequence" else FAILURE
			while _at < _children.size():
				var outcome: int = _children[_at].execute(delta)
				if outcome != go_on:
					return outcome
				_at += 1
			return go_on
		"BTCooldown":
			var outcome: int = FAILURE if game.frames * delta < _ready_on else _children[0].execute(delta)
			if outcome == SUCCESS:
				_ready_on = game.frames * delta + seconds
			return outcome
		"BTTimeLimit":
			var outcome: int = _children[0].execute(delta)
			if outcome == RUNNING and _elapsed >= seconds:
				_children[0].abort()
				return FAILURE
			return outcome
		"is_in_range.gd":
			return SUCCESS if game.distance <= seconds else FAILURE
		"face_enemy.gd":
			return SUCCESS
		"approach.gd":
			return RUNNING if randf() < 0.97 else FAILURE
	return RUNNING if randf() < 0.7 else SUCCESS
