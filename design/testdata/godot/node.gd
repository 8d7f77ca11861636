# A stand-in for Beehave's nodes. kind says which.
extends Node

enum { SUCCESS, FAILURE, RUNNING }

var kind: String
var number: float
var blackboard: Object
var _at := 0
var _elapsed := 0.0


func interrupt() -> void:
	_at = 0
	_elapsed = 0.0
	for child in get_children():
		child.interrupt()


func tick(actor: Object, board: Object) -> int:
	var outcome := _decide(actor, board)
	if outcome != RUNNING:
		interrupt()
	return outcome


func _decide(actor: Object, board: Object) -> int:
	match kind:
		"selector_reactive":
			for child in get_children():
				var outcome: int = child.tick(actor, board)
				if outcome != FAILURE:
					for later in range(child.get_index() + 1, get_child_count()):
						get_child(later).interrupt()
					return outcome
			return FAILURE
		"sequence":
			while _at < get_child_count():
				var outcome: int = get_child(_at).tick(actor, board)
				if outcome != SUCCESS:
					return outcome
				_at += 1
			return SUCCESS
		"time_limiter":
			if _elapsed >= number:
				return FAILURE
			_elapsed += get_process_delta_time()
			return get_child(0).tick(actor, board)
		"is_in_range":
			return SUCCESS if actor.distance <= number else FAILURE
		"compare":
			return SUCCESS if board.get_value("alarm", 0) > number else FAILURE
		"instant":
			return SUCCESS
	return RUNNING if randf() < number else SUCCESS
