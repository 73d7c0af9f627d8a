# Saves and restores a live level, as plain values that a scenario can hold. What the engine keeps to itself, such as a
# tween's progress or a function that awaits, is not saved.
extends RefCounted

const SceneFiles = preload("scene_files.gd")
const Tracker = preload("tracker.gd")
const Variables = preload("variables.gd")

# feelsim adds these two properties. Setting `exists` to false frees a node, and `animation_at` is a name and a time.
const EXISTS := "exists"
const ANIMATION := "animation_at"
const ENGINE_PROPERTIES := {
	"CharacterBody2D": ["velocity"],
	"CharacterBody3D": ["velocity"],
	"RigidBody2D": ["linear_velocity"],
	"RigidBody3D": ["linear_velocity"],
	"CollisionObject2D": ["collision_layer", "collision_mask", "rotation"],
	"Area2D": ["monitoring"],
	"CollisionShape2D": ["disabled"],
	"CollisionPolygon2D": ["disabled"],
	"PathFollow2D": ["progress"],
	"AnimatedSprite2D": ["flip_h"],
	"Sprite2D": ["flip_h"],
	"AnimationPlayer": [ANIMATION],
}
const SCALAR_TYPES: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME]
const MOST_ENTRIES := 64

var _tree: SceneTree
var _tracker: Tracker
var _player: Node


func _init(tree: SceneTree, tracker: Tracker) -> void:
	_tree = tree
	_tracker = tracker
	_player = tracker.body.node if tracker.is_present() else null


# Finds a node by its path from the scene, or an autoload by its name. An empty path means the player.
func node_at(path: String) -> Node:
	if not path:
		return _player
	var node := _tree.current_scene.get_node_or_null(path) if _tree.current_scene else null
	return node if node else _tree.root.get_node_or_null(path)


static func has_property(node: Node, property: String) -> bool:
	return property.get_slice(":", 0) in node or property == EXISTS or (property == ANIMATION and node is AnimationPlayer)


static func value_of(node: Node, property: String) -> Variant:
	if property == ANIMATION and node is AnimationPlayer:
		return [node.current_animation, node.current_animation_position] if node.current_animation else null
	return node.get_indexed(property)


func why_not(path: String, property: String) -> String:
	var node := node_at(path)
	if node:
		var names := Variables.of_script(node).map(func(variable: Dictionary) -> String: return variable.name)
		return "%s has no property '%s'; its script has %s" % [_path_of(node), property, SceneFiles.listed(names, property)]
	if not path:
		return "there is no player"
	return "there is no node '%s'; there are %s" % [path, SceneFiles.listed(_nodes().map(_path_of), path)]


# Returns every value of the level. The player's place comes last, so that the player is restored after its ground.
func read_all(frame: int) -> Array:
	var values := []
	var add := func(node: Node, property: String, value: Variant, kind: String) -> void:
		var plain: Variant = _to_plain(value)
		if plain != null:
			values.append({"frame": frame, "node": _path_of(node), "property": property, "value": plain, "kind": kind})
	for node: Node in _nodes():
		var is_in_level := _tree.current_scene and (node == _tree.current_scene or _tree.current_scene.is_ancestor_of(node))
		var is_own: bool = not is_in_level or (_player and (node == _player or _player.is_ancestor_of(node)))
		if node is CollisionObject2D or node is CollisionObject3D or (node.get_script() and not node is Control):
			add.call(node, EXISTS, true, "level")
		for variable: Dictionary in Variables.of_script(node):
			var kind := "level" if not is_own else "setting" if variable.usage & PROPERTY_USAGE_EDITOR else "variable"
			var parts := _parts_of(variable.name, node.get(variable.name))
			for property: String in parts:
				add.call(node, property, parts[property], kind)
		if node is Timer:
			add.call(node, "time_left", node.time_left, "variable" if is_own else "level")
		for property: String in _engine_properties_of(node):
			add.call(node, property, value_of(node, property), "level")
	for property: String in _place_properties() if _player else []:
		add.call(_player, property, _player.get(property), "place")
	return values


# Sets one property of a node. Returns what is wrong, or "".
func change(path: String, property: String, value: Variant) -> String:
	var node := node_at(path)
	if not node or not has_property(node, property):
		return why_not(path, property)
	if property == EXISTS:
		if not value:
			node.get_parent().remove_child(node)
			node.queue_free()
	elif node is Timer and property == "time_left" and value is float:
		_set_time_left(node, value)
	elif node is AnimationPlayer and property == ANIMATION and value is Array and value.size() == 2:
		node.play(value[0])
		node.seek(value[1], true)
	else:
		var old: Variant = node.get_indexed(property)
		var converted: Variant = _from_plain(value, old)
		if converted == null:
			return "%s.%s is of type %s; give such a value" % [_path_of(node), property, type_string(typeof(old))]
		node.set_indexed(property, converted)
		if node == _player and property in _place_properties():
			_tracker.body.settle()
			_tracker.start_afresh()
	return ""


func _place_properties() -> Array:
	return ["global_position", "linear_velocity" if _tracker.body.is_rigid() else "velocity"]


# Returns the nodes that have lasting paths. A node that the engine has named will have another name in the next run.
func _nodes() -> Array:
	var has_own_name := func(node: Node) -> bool: return not "@" in str(node.get_path())
	return _tree.root.find_children("*", "", true, false).filter(has_own_name)


func _path_of(node: Node) -> String:
	var scene := _tree.current_scene
	if scene and (node == scene or scene.is_ancestor_of(node)):
		return str(scene.get_path_to(node))
	var path := str(_tree.root.get_path_to(node))
	return str(node.get_path()) if scene and scene.has_node(path) else path


func _engine_properties_of(node: Node) -> Array:
	var properties := []
	for kind: String in ENGINE_PROPERTIES:
		if node.is_class(kind):
			properties.append_array(ENGINE_PROPERTIES[kind])
	if node == _player:
		return properties.filter(func(property: String) -> bool: return not property in _place_properties())
	var is_body := func(other: Node) -> bool: return other is CollisionObject2D or other is CollisionObject3D
	if (node is Node2D or node is Node3D) and (is_body.call(node) or node.get_children().any(is_body)):
		properties.append("position")
	return properties


# Returns a variable's values, by path. A dictionary, or a scripted object that is not a node, is opened one level deep.
static func _parts_of(variable: String, value: Variant) -> Dictionary:
	var parts := {}
	if typeof(value) == TYPE_DICTIONARY and value.size() <= MOST_ENTRIES:
		for key: Variant in value:
			if (key is String or key is StringName) and str(key).is_valid_identifier():
				parts["%s:%s" % [variable, key]] = value[key]
	elif is_instance_valid(value) and not value is Node:
		for inner: Dictionary in Variables.of_script(value):
			parts["%s:%s" % [variable, inner.name]] = value.get(inner.name)
	else:
		parts[variable] = value
	return parts


# Converts a value to one that JSON can hold, or returns null if there is none.
func _to_plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			return value if is_finite(value) else null
		TYPE_VECTOR2:
			return [snappedf(value.x, 1e-4), snappedf(value.y, 1e-4)] if value.is_finite() else null
		TYPE_VECTOR3:
			return [snappedf(value.x, 1e-4), snappedf(value.y, 1e-4), snappedf(value.z, 1e-4)] if value.is_finite() else null
		TYPE_ARRAY:
			var is_scalar := func(item: Variant) -> bool: return typeof(item) in SCALAR_TYPES and _to_plain(item) != null
			return value.duplicate() if value.size() <= MOST_ENTRIES and value.all(is_scalar) else null
		TYPE_OBJECT:
			var is_in_tree: bool = is_instance_valid(value) and value is Node and value.is_inside_tree()
			return {"node": _path_of(value)} if is_in_tree else null
	return value if typeof(value) in SCALAR_TYPES else null


# Converts a value from JSON to the type of `old`, or returns null if it does not fit.
func _from_plain(value: Variant, old: Variant) -> Variant:
	if value is Dictionary:
		return node_at(str(value.get("node"))) if typeof(old) in [TYPE_OBJECT, TYPE_NIL] else null
	if value is Array:
		var are_numbers: bool = value.all(func(item: Variant) -> bool: return item is float)
		if typeof(old) == TYPE_VECTOR2 and value.size() == 2 and are_numbers:
			return Vector2(value[0], value[1])
		if typeof(old) == TYPE_VECTOR3 and value.size() == 3 and are_numbers:
			return Vector3(value[0], value[1], value[2])
		if typeof(old) != TYPE_ARRAY:
			return null
		var list: Array = old.duplicate()
		list.assign(value.map(_whole_as_int))
		return list
	# A variable without a type may hold 0 at first, and a fraction later.
	if typeof(old) in [TYPE_INT, TYPE_NIL]:
		return _whole_as_int(value) if value is float or old == null else null
	var is_name: bool = typeof(old) == TYPE_STRING_NAME and value is String
	return type_convert(value, typeof(old)) if typeof(value) == typeof(old) or is_name else null


static func _whole_as_int(value: Variant) -> Variant:
	return int(value) if value is float and value == floorf(value) else value


static func _set_time_left(timer: Timer, seconds: float) -> void:
	var wait_time := timer.wait_time
	if seconds > 0:
		timer.start(seconds)
	else:
		timer.stop()
	timer.wait_time = wait_time
