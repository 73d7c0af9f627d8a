# Describes a running 2D level for a reply: its shapes with y up, the tracks of what moves, and its Tiled map.
extends RefCounted

const Live = preload("live.gd")
const Parts = preload("parts.gd")
const Survey = preload("survey.gd")
const TiledMap = preload("tiled_map.gd")

const TRACK_STEP := 4.0
const MOST_TRACK_POINTS := 400

var _scene: Node
var _survey: Survey
# For each node, by instance id: the node, its path, its middle in local coordinates, and where that middle has been.
var _tracks := {}


func _init(live: Live) -> void:
	_scene = live.get_tree().current_scene
	if _scene and live.tracker.body.is_flat:
		_survey = Survey.new(_scene, live.tracker.body.node)


# Returns the level's shapes. A shape under one of the nodes in `goals` is a goal, whatever its name.
func shapes(goals: Array) -> Array:
	var listed := []
	var unshaped := goals.filter(func(goal: Node) -> bool: return goal is Node2D)
	var about := {}  # Each node is described only once, since a tile map has many shapes.
	for piece: Dictionary in _survey.pieces if _survey else []:
		var node: Node = piece.node
		if not node in about:
			about[node] = {"node": _path_of(node), "kind": _kind_of(node)}
			if node is Area2D and _is_inert(node):
				about[node].inert = true
			for goal: Node in goals.filter(func(each: Node) -> bool: return each == node or each.is_ancestor_of(node)):
				about[node].merge({"role": "goal", "kind": about[node].node}, true)
				unshaped.erase(goal)
			if not "tile_set" in node:
				var middle: Vector2 = node.to_local(Survey.box_around(piece.points).get_center())
				_tracks[node.get_instance_id()] = {"target": node, "node": about[node].node, "middle": middle, "places": []}
		listed.append(about[node].merged({"role": piece.role, "points": _with_y_up(piece.points)}))
	for goal: Node2D in unshaped:
		var corners := [Vector2(-1, -2), Vector2(1, -2), Vector2(1, 0), Vector2(-1, 0)]
		var points := _with_y_up(Transform2D(0, goal.global_position) * PackedVector2Array(corners))
		listed.append({"role": "goal", "points": points, "node": _path_of(goal), "kind": _path_of(goal)})
	return listed


# Extends the track of each node that has moved. Call it after every frame from the survey on.
func follow() -> void:
	for track: Dictionary in _tracks.values():
		if is_instance_valid(track.target) and track.target.is_inside_tree() and track.places.size() < MOST_TRACK_POINTS:
			var place: Vector2 = track.target.to_global(track.middle)
			if track.places.is_empty() or place.distance_to(track.places[-1]) >= TRACK_STEP:
				track.places.append(place)


func tracks() -> Array:
	var moved := _tracks.values().filter(func(track: Dictionary) -> bool: return track.places.size() > 1)
	return moved.map(func(track: Dictionary) -> Dictionary: return {"node": track.node, "points": _with_y_up(track.places)})


# Returns the level as a Tiled map, without its characters. `wanted` has the map's `stamp`, and the `roles` that were
# found by trying, by node.
func map(wanted: Dictionary) -> Dictionary:
	var kept: Array[Dictionary] = []
	for piece: Dictionary in _survey.pieces:
		var above: Node = piece.node
		while above != _scene and not Survey.is_actor(above):
			above = above.get_parent()
		if above == _scene:
			piece.role = piece.role if piece.role in ["solid", "oneWay"] else wanted.roles.get(_path_of(piece.node), piece.role)
			kept.append(piece)
	_survey.pieces = kept
	var tiled := TiledMap.new(_survey)
	return {"lines": tiled.text(wanted.stamp).split("\n"), "tileSize": tiled.tile_size}


func _path_of(node: Node) -> String:
	if node == _scene or not node.get_parent():
		return "."
	return _path_of(node.get_parent()).path_join(Parts.lasting_name(node)).trim_prefix("./")


# Things of one kind are copies of one scene, or else have one script and a name that differs only in its number.
func _kind_of(node: Node) -> String:
	if node.scene_file_path:
		return node.scene_file_path
	var source: String = node.owner.scene_file_path if node.owner and node.owner != _scene else ""
	if not source and node.get_script():
		source = node.get_script().resource_path
	return "%s:%s" % [source, str(node.name).rstrip("0123456789")]


# Whether the area has no script and the game does not listen to it. feelsim's own listeners are RefCounted.
static func _is_inert(area: Area2D) -> bool:
	var connections := []
	for entered: Signal in [area.body_entered, area.area_entered, area.body_shape_entered, area.area_shape_entered]:
		connections.append_array(entered.get_connections())
	var is_games := func(connection: Dictionary) -> bool: return not connection.callable.get_object() is RefCounted
	return not area.get_script() and not connections.any(is_games)


static func _with_y_up(points: Variant) -> Array:
	return Array(points).map(func(point: Vector2) -> Array: return [point.x, -point.y])
