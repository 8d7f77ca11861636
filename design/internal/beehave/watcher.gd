# Beehave: each watched node gets a script that extends its own and reports its ticks.
# The node keeps its place, its class and its values.
const SUCCESS := 0
const RUNNING := 2
const SPY := """extends "%s"
var playtree_recorder
var playtree_probe
func tick(actor, blackboard):
	playtree_recorder.before_tick(playtree_probe)
	var outcome = super.tick(actor, blackboard)
	playtree_recorder.after_tick(self, playtree_probe, outcome)
	return outcome
"""

var _top: Node
var _left_running: Node = null


# tree is a BeehaveTree, and file anything with store_line(), such as a FileAccess.
func watch(tree: Node, file: Object, values = null) -> void:
	_open(file, values)
	_top = tree.get_child(0)
	for path in PROBES:
		if PROBES[path].size() > 2:
			_readers.append([tree, PROBES[path]])
		if tree.has_node(path):
			_spy_on(tree.get_node(path), PROBES[path])
		else:
			push_error("playtree: cannot watch the node %s. If the tree has changed, write this recorder again." % path)
	if not PROBES.has(str(_top.name)):
		_spy_on(_top, ["top"])


func _spy_on(node: Node, probe: Array) -> void:
	var script := GDScript.new()
	script.source_code = SPY % node.get_script().resource_path
	if script.reload() != OK:
		push_error("playtree: cannot watch the node %s. Its script must be a .gd file of its own." % node.name)
		return
	var kept := {}
	for property in node.get_property_list():
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
			kept[property["name"]] = node.get(property["name"])
	node.set_script(script)
	for property in kept:
		node.set(property, kept[property])
	node.set("playtree_recorder", self)
	node.set("playtree_probe", probe)


func _read(tree: Node, probe: Array):
	return tree.blackboard.get_value(probe[2], probe[3])


func before_tick(probe: Array) -> void:
	_begin()
	if probe.size() > 2:
		_answer(probe[1], _read(_top.get_parent(), probe))


func after_tick(node: Node, probe: Array, outcome: int) -> void:
	if probe[0] == "condition":
		_answer(probe[1], outcome == SUCCESS)
	elif probe[0] == "action" and outcome == RUNNING:
		_left_running = node
	elif probe[0] == "action":
		_ended(probe[1], node == _running_node, outcome == SUCCESS)
	if node == _top:
		_end(_left_running, "" if _left_running == null else _left_running.get("playtree_probe")[1])
		_left_running = null
