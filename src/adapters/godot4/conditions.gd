# A scene's goal or hazard: a list of conditions, of which any one is enough.
extends RefCounted

const LevelState = preload("level_state.gd")
const SceneFiles = preload("scene_files.gd")
const Tracker = preload("tracker.gd")

var frames: Array[int] = []  # The frames on which the goal or hazard began to hold.

var _conditions: Array[Dictionary] = []
var _tracker: Tracker
var _first_scene := 0
var _held := false
var _was_entered := false


func _init(conditions: Array, tracker: Tracker) -> void:
	_tracker = tracker
	for given: Variant in conditions:
		var condition: Dictionary = {"node": given} if given is String else given.duplicate()
		if condition.has("scene"):
			condition.scene = SceneFiles.full_path(condition.scene)
		_conditions.append(condition)


# Returns whether any condition holds. Call it after each frame.
func look(tree: SceneTree, frame: int) -> bool:
	if frame == 0 and tree.current_scene:
		_first_scene = tree.current_scene.get_instance_id()
	var holds := _was_entered
	for condition: Dictionary in _conditions:
		holds = _holds(condition, tree) or holds
	if holds and not _held:
		frames.append(frame)
	_held = holds
	_was_entered = false
	return holds


# Returns the nodes that the conditions ask the player to touch.
func touched_nodes(tree: SceneTree) -> Array:
	var state := LevelState.new(tree, _tracker)
	var is_touch := func(condition: Dictionary) -> bool: return condition.has("node") and not condition.has("property")
	var nodes := _conditions.filter(is_touch).map(func(condition: Dictionary) -> Node: return state.node_at(condition.node))
	return nodes.filter(func(node: Node) -> bool: return node != null)


# Returns a message if a condition names something that never existed, or "". Call it last, as a node may appear late.
func problem() -> String:
	for condition: Dictionary in _conditions:
		if condition.has("scene") and not ResourceLoader.exists(condition.scene):
			return SceneFiles.why_not(condition.scene)
		if condition.get("problem"):
			return condition.problem
	return ""


func _holds(condition: Dictionary, tree: SceneTree) -> bool:
	if condition.has("scene"):
		var scene := tree.current_scene
		return scene and scene.get_instance_id() != _first_scene and scene.scene_file_path == condition.scene
	# The node is kept, because a game may win and leave the scene on one frame.
	if not is_instance_valid(condition.get("target")) and not _find_target(condition, tree):
		return false
	if not condition.has("property"):
		return _touches(condition)
	var value: Variant = LevelState.value_of(condition.target, condition.property)
	if condition.has("atLeast"):
		return (value is int or value is float) and value >= condition.atLeast
	var wanted: Variant = condition["is"]
	if wanted is float:
		return (value is int or value is float) and value == wanted
	return value is bool and value == wanted if wanted is bool else str(value) == wanted


func _find_target(condition: Dictionary, tree: SceneTree) -> bool:
	var state := LevelState.new(tree, _tracker)
	var node := state.node_at(condition.node)
	if not node or (condition.has("property") and not LevelState.has_property(node, condition.property)):
		if not condition.has("problem"):
			condition.problem = state.why_not(condition.node, condition.get("property", ""))
		return false
	condition.merge({"target": node, "problem": "", "is_point": true}, true)
	for part: Node in [] if condition.has("property") else [node] + node.find_children("*", "", true, false):
		if part is CollisionObject2D or part is CollisionObject3D or "tile_set" in part:
			condition.is_point = false
		# A query cannot see an area that is on no layer, and the game may listen for the player's hit box.
		if part is Area2D or part is Area3D:
			part.body_entered.connect(_on_entered)
			if part.area_entered.get_connections():
				part.area_entered.connect(_on_entered)
	return true


func _on_entered(other: Node) -> void:
	if _tracker.is_present() and (other == _tracker.body.node or _tracker.body.node.is_ancestor_of(other)):
		_was_entered = true


func _touches(condition: Dictionary) -> bool:
	var target: Node = condition.target
	if not _tracker.is_present() or not target.is_inside_tree():
		return false
	if condition.is_point and target is Node2D:
		var from_feet: Vector2 = target.global_position * Vector2(1, -1) - _tracker.feet
		return absf(from_feet.x) <= _tracker.size.x / 2 and from_feet.y >= -1 and from_feet.y <= _tracker.size.y
	return _tracker.body.touched().any(func(other: Node) -> bool: return other == target or target.is_ancestor_of(other))
