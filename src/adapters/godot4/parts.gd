# The nodes and scripted objects that a level begins with, each with a row of the values that make up its state. A part
# has the same id in every engine that runs the level.
extends RefCounted

const Variables = preload("variables.gd")

const ENGINE_PROPERTIES := {
	"CharacterBody2D": [&"velocity", &"up_direction"],
	"RigidBody2D": [&"freeze", &"gravity_scale"],
	"CollisionObject2D": [&"collision_layer", &"collision_mask", &"process_mode"],
	"Area2D": [&"monitoring", &"monitorable"],
	"CollisionShape2D": [&"disabled", &"shape"],
	"CollisionPolygon2D": [&"disabled"],
	"RayCast2D": [&"enabled", &"target_position"],
	"PathFollow2D": [&"progress"],
	"TileMapLayer": [&"enabled", &"collision_enabled"],
}
# A change in one of these is a fact about the level, as a change in a script's boolean is.
const SWITCHES: Array[StringName] = [&"disabled", &"monitoring", &"collision_layer", &"enabled", &"collision_enabled"]
const MOST_ENTRIES := 256
const DEEPEST := 3

static var _readers := {}  # The compiled readers, by their source code.

var objects := {}  # The parts, by id.
var areas: Array = []
var paths := {}  # Each node's path from the scene or the root, by id.

var _tree: SceneTree
var _ids := {}  # Each part's id, by instance id.
var _properties := {}  # The names of the saved properties, by id. Only the parts that have a row are listed.
var _first_rows: Dictionary
# For each part, by id: its reader, and what that read at the start, or [] if the part's row was not the first row then.
var _watches := {}
var _first_places := {}
var _stand_ins := {}  # For each shape of a character, by id: the character's id, and a packed copy of the shape.
var _spawned: Array = []


# `first_rows` holds the baseline row of each part, and any that it lacks are added. A save holds only rows that differ.
func _init(tree: SceneTree, first_rows: Dictionary) -> void:
	_tree = tree
	_first_rows = first_rows
	for child: Node in tree.root.get_children():
		_add_node(child, "" if child == tree.current_scene else str(child.name), false)
	for id: int in _properties.keys():
		_add_objects_of(id, 0)
	for id: int in _properties:
		var reader := _reader_of(objects[id], _properties[id])
		_watches[id] = [reader, reader.read(objects[id]).duplicate(true)]
		if _first_rows.get_or_add(id, _row_of(id)) != _row_of(id):
			_watches[id][1] = []
	tree.node_added.connect(_meet)


# Returns the node's name, or its index if the engine made the name up, since such a name differs from run to run.
static func lasting_name(node: Node) -> String:
	return str(node.name) if not "@" in node.name else "@%d" % node.get_index()


# Returns the node's path, or "" for a node that the level did not begin with.
func path_of(node: Object) -> String:
	return paths.get(_ids.get(node.get_instance_id()), "")


# Returns the rows that differ from the first rows, by id. The row of a node that has gone is null.
func changed_rows() -> Dictionary:
	var rows := {}
	for id: int in _stirred():
		var row: Variant = _row_of(id) if _exists(id) else null
		if row == null or row != _first_rows[id]:
			rows[id] = row
	return rows


# Returns what has been freed, hidden or switched since the start, each as [node, property, value].
func facts_in(rows: Dictionary) -> Array:
	var facts := []
	for id: int in rows:
		if not id in paths:
			continue
		if rows[id] == null:
			var last: Array = facts[-1] if facts else ["", ""]
			if not (last[1] == "exists" and paths[id].begins_with(last[0] + "/")):
				facts.append([paths[id], "exists", false])
			continue
		var properties: Array[StringName] = _properties[id]
		for i: int in mini(properties.size(), _first_rows[id].size()):
			var value: Variant = rows[id][i]
			if (value is bool or properties[i] in SWITCHES) and not is_same(value, _first_rows[id][i]):
				facts.append([paths[id], properties[i], value])
	return facts


# Returns whether every node that the rows need exists, after putting back a character's freed shapes. The nodes in
# `spare` may be missing.
func can_hold(rows: Dictionary, spare: Array) -> bool:
	var gone := ""  # The last node that was missing and spare.
	for id: int in _watches:
		var part: Variant = objects[id]
		if (is_instance_valid(part) and (not id in paths or part.is_inside_tree())) or rows.get(id, true) == null:
			continue
		var path: String = paths.get(id, "")
		if gone and path.begins_with(gone):
			continue
		if id in _stand_ins and not is_instance_valid(part) and _exists(_stand_ins[id][0]):
			_put_back(id)
		elif spare.any(func(node: String) -> bool: return (node + "/").begins_with(path + "/")):
			gone = path + "/"
		else:
			return false
	return true


func remove_all_but(rows: Dictionary) -> void:
	var extra := _spawned
	_spawned = []
	for id: int in rows:
		if rows[id] == null and id in paths:
			extra.append(objects[id])
	for node: Variant in extra:
		if is_instance_valid(node) and not node.get_instance_id() in _ids and not _is_owned_by_engine(node):
			node.free()
		elif is_instance_valid(node) and rows.get(_ids.get(node.get_instance_id()), true) == null:
			node.free()


func write(rows: Dictionary) -> void:
	for id: int in _stirred(rows):
		var row: Variant = rows.get(id, _first_rows[id])
		if row == null or not _exists(id):
			continue
		var now := _row_of(id)
		var part: Object = objects[id]
		var properties: Array[StringName] = _properties[id]
		if now == row or now.size() != row.size():
			continue
		for i: int in properties.size():
			if typeof(now[i]) != typeof(row[i]) or now[i] != row[i]:
				part.set(properties[i], _decoded(row[i], part.get(properties[i])))
		if row.size() > properties.size() and now[-1] != row[-1]:
			_set_playback(part, row[-1])


func move_to_start() -> void:
	for id: int in _first_places:
		if _exists(id) and objects[id].transform != _first_places[id] and not objects[id] is CharacterBody2D:
			objects[id].transform = _first_places[id]


# Returns the ids of the parts that may have changed since the start, and those in `also`. Most parts never change.
func _stirred(also := {}) -> Array[int]:
	var ids: Array[int] = []
	for id: int in _watches:
		var part: Variant = objects[id]
		var watch: Array = _watches[id]
		if not is_instance_valid(part) or watch[0].read(part) != watch[1] or id in also:
			ids.append(id)
	return ids


# Returns a compiled script that reads the part's row before encoding, followed by whether a node is in the tree. A
# search reads every part thousands of times, and a script that names the properties is several times faster than a
# loop.
static func _reader_of(part: Object, properties: Array[StringName]) -> Object:
	var terms := properties.map(func(property: StringName) -> String: return "p." + property)
	if part is Timer:
		terms.append("[p.time_left, p.wait_time, p.paused]")
	elif part is AnimationPlayer:
		var time := "p.current_animation_position if p.assigned_animation else 0.0"
		terms.append("[p.assigned_animation, %s, p.get_playing_speed()]" % time)
	elif part is AnimatedSprite2D and &"animation" in properties:
		terms.append("[p.animation, p.frame, p.frame_progress, p.is_playing()]")
	elif part is Node and part.get_script():
		terms.append("[p.is_processing(), p.is_physics_processing(), p.process_mode]")
	terms.append("p.is_inside_tree() and not p.is_queued_for_deletion()" if part is Node else "true")
	var source := "func read(p: Variant) -> Array:\n\treturn [%s]\n" % ", ".join(terms)
	if not source in _readers:
		var script := GDScript.new()
		script.source_code = source
		script.reload()
		_readers[source] = script.new()
	return _readers[source]


# Replaces a freed shape. Many games free the player's shape when it dies, and reloading the level each time is slow.
func _put_back(id: int) -> void:
	var shape: Node = _stand_ins[id][1].instantiate()
	objects[_stand_ins[id][0]].add_child(shape)
	objects[id] = shape
	_ids[shape.get_instance_id()] = id


func _meet(node: Node) -> void:
	_spawned.append(node)


static func _is_owned_by_engine(node: Node) -> bool:
	return node.get_parent() != null and not node in node.get_parent().get_children()


func _exists(id: int) -> bool:
	var part: Variant = objects[id]
	return is_instance_valid(part) and (not part is Node or (part.is_inside_tree() and not part.is_queued_for_deletion()))


# Adds the node and its descendants as parts. Returns whether any of them can collide.
func _add_node(node: Node, path: String, is_in_body: bool) -> bool:
	var id := path.hash()
	objects[id] = node
	paths[id] = path if path else "."
	_ids[node.get_instance_id()] = id
	_properties[id] = null  # This keeps parents before their children.
	var collides := node is CollisionObject2D or node is CollisionShape2D or node is CollisionPolygon2D or node is RayCast2D
	for child: Node in node.get_children():
		collides = _add_node(child, path.path_join(lasting_name(child)), is_in_body or node is PhysicsBody2D) or collides
	if node is CollisionShape2D and node.get_parent() is CharacterBody2D and not node.get_script():
		_stand_ins[id] = [_ids[node.get_parent().get_instance_id()], PackedScene.new()]
		_stand_ins[id][1].pack(node)
	if node is Area2D:
		areas.append(node)
	var properties := _properties_of(node, collides, is_in_body)
	if properties or node is Timer or node is AnimationPlayer:
		_properties[id] = properties
	else:
		_properties.erase(id)
	if collides and node is Node2D:
		_first_places[id] = node.transform
	return collides


static func _properties_of(node: Node, collides: bool, is_in_body: bool) -> Array[StringName]:
	var properties := _variables_of(node)
	var is_scripted := node.get_script() != null
	# The physics server places rigid and synced bodies, and a path places its follower.
	var is_placed: bool = node is RigidBody2D or node.get("sync_to_physics") or node is PathFollow2D
	if node is Node2D and not is_placed and (collides or is_scripted):
		properties.append_array([&"position", &"rotation", &"scale"])
	if (node is CanvasItem or node is CanvasLayer) and (is_scripted or node is CollisionObject2D or node.scene_file_path):
		properties.append(&"visible")
	elif node is Control and not node.visible:
		properties.append(&"visible")
	for kind: String in ENGINE_PROPERTIES:
		if node.is_class(kind):
			properties.append_array(ENGINE_PROPERTIES[kind])
	if node is AnimatedSprite2D and (is_in_body or is_scripted or node.animation_finished.get_connections()):
		properties.append_array([&"animation", &"flip_h"])
	elif node is Sprite2D and is_in_body:
		properties.append(&"flip_h")
	return properties


static func _variables_of(object: Object) -> Array[StringName]:
	var names: Array[StringName] = []
	for variable: Dictionary in Variables.of_script(object):
		var value: Variant = object.get(variable.name)
		if not (typeof(value) >= TYPE_DICTIONARY and value.size() > MOST_ENTRIES):
			names.append(variable.name)
	return names


# Scripts keep state in objects outside the tree too, such as the states of a state machine.
func _add_objects_of(id: int, depth: int) -> void:
	for property: StringName in _properties[id]:
		var value: Variant = objects[id].get(property)
		value = value.values() if typeof(value) == TYPE_DICTIONARY else value
		var held: Array = value if typeof(value) == TYPE_ARRAY else [value]
		for i: int in held.size():
			if typeof(held[i]) != TYPE_OBJECT or not is_instance_valid(held[i]) or held[i].get_instance_id() in _ids:
				continue
			var inner := [id, property, i].hash()
			objects[inner] = held[i]
			_ids[held[i].get_instance_id()] = inner
			if held[i].get_script() and not held[i] is Node and depth < DEEPEST:
				_properties[inner] = _variables_of(held[i])
				_add_objects_of(inner, depth + 1)


# Returns the part's properties, followed by the state of its timer, animation or processing if it has any.
func _row_of(id: int) -> Array:
	var row: Array = _watches[id][0].read(objects[id])
	row.pop_back()
	for i: int in _properties[id].size():
		if typeof(row[i]) >= TYPE_RID:
			row[i] = _encoded(row[i], 0)
	return row


static func _set_playback(part: Node, values: Array) -> void:
	if part is Timer:
		part.stop()
		if values[0] > 0:
			part.start(values[0])
		part.wait_time = values[1]
		part.paused = values[2]
	elif part is AnimationPlayer:
		if not values[0]:
			part.stop()
			return
		part.play(values[0], 0, values[2] / part.speed_scale if values[2] and part.speed_scale else 1.0)
		part.seek(values[1], true, true)
		if not values[2]:
			part.pause()
	elif part is AnimatedSprite2D:
		part.set_block_signals(true)
		if values[3]:
			part.play(values[0])
		else:
			part.pause()
		part.set_frame_and_progress(values[1], values[2])
		part.set_block_signals(false)
	else:
		part.set_process(values[0])
		part.set_physics_process(values[1])
		part.process_mode = values[2]


# Encodes a value that is not plain as [its type, what it holds], or as [its type] if it cannot be saved.
func _encoded(value: Variant, depth: int) -> Variant:
	var type := typeof(value)
	if type < TYPE_RID:
		return value
	if type == TYPE_OBJECT:
		if not is_instance_valid(value):
			return null
		return [type, _ids[value.get_instance_id()]] if value.get_instance_id() in _ids else [type]
	if type == TYPE_CALLABLE and value.is_standard() and value.get_object_id() in _ids:
		return [type, _ids[value.get_object_id()], value.get_method()]
	if type < TYPE_DICTIONARY or depth > DEEPEST or value.size() > MOST_ENTRIES:
		return [type]
	if type > TYPE_ARRAY:
		return [type, value.duplicate()]
	var items := []
	for item: Variant in value if type == TYPE_ARRAY else value.keys() + value.values():
		items.append(_encoded(item, depth + 1))
	return [type, items]


# Reverses `_encoded`. A value that could not be saved stays as it is `now`.
func _decoded(value: Variant, now: Variant) -> Variant:
	if typeof(value) != TYPE_ARRAY:
		return value
	if value.size() == 1:
		return now
	if value[0] in [TYPE_OBJECT, TYPE_CALLABLE]:
		var part: Variant = objects.get(value[1])
		return now if not is_instance_valid(part) else part if value[0] == TYPE_OBJECT else Callable(part, value[2])
	if value[0] > TYPE_ARRAY:
		return value[1].duplicate()
	var items: Array = value[1].map(_decoded.bind(null))
	# The existing container is refilled, since it may have a type or a second owner.
	var whole: Variant = now if typeof(now) == value[0] and not now.is_read_only() else type_convert(null, value[0])
	whole.clear()
	if value[0] == TYPE_ARRAY:
		whole.assign(items)
	for i: int in items.size() >> 1 if value[0] == TYPE_DICTIONARY else 0:
		whole[items[i]] = items[i + (items.size() >> 1)]
	return whole
