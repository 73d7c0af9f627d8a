# Collects what a player would meet in one 2D scene, as polygons in the scene's own pixels, each with a guessed role.
extends RefCounted

const WORDS := {
	"hazard": [
		"hazard", "spike", "lava", "acid", "kill", "killzone", "death", "deathzone", "deadly", "danger", "dangerzone",
		"trap", "saw", "damage",
	],
	"goal": ["goal", "exit", "finish", "flag", "portal", "door", "win", "end"],
	"start": ["start", "spawn", "spawnpoint"],
}
const ENDLESS := 1e7

var pieces: Array[Dictionary] = []  # The polygons. Each has a role, a name, its points and its node.
var starts: Array[Dictionary] = []  # The starts, players first. Each has a name and the place of the feet.
var moving: Array[String] = []
var scenes_inside: Array[String] = []
var has_player := false
var tile_size := 0.0

var _scene: Node
var _player: Node
var _is_live: bool
var _width := 1.0  # The player's width.


# A scene that is running is read as the engine has it, with the characters in it. Any other is read as it was saved.
func _init(scene: Node, player: Node) -> void:
	_scene = scene
	_player = player
	_is_live = scene.is_inside_tree()
	_visit(scene, Transform2D.IDENTITY, "")
	scenes_inside.erase(scene.scene_file_path)


func has_ground() -> bool:
	return pieces.any(func(piece: Dictionary) -> bool: return piece.role in ["solid", "oneWay"])


# Returns where the feet would land, or `feet` if that is unclear. Players are often placed in the air, but the stage
# plays a route with a player that already stands.
func landing_under(feet: Vector2) -> Vector2:
	var nearest := INF
	var is_ground := false
	for piece: Dictionary in pieces:
		var box := box_around(piece.points)
		var is_under := feet.x >= box.position.x and feet.x <= box.end.x and box.end.y > feet.y
		if is_under and piece.role != "other" and box.position.y < nearest:
			nearest = box.position.y
			is_ground = piece.role in ["solid", "oneWay"]
	return Vector2(feet.x, nearest) if is_ground and nearest > feet.y and _is_clear(feet, nearest) else feet


# Whether nothing solid is in the way of the player's sides, down to that height.
func _is_clear(feet: Vector2, down_to: float) -> bool:
	var shaft := Rect2(feet.x - _width / 2, feet.y, _width, down_to - feet.y).grow(-0.01)
	return not pieces.any(
		func(piece: Dictionary) -> bool: return piece.role == "solid" and box_around(piece.points).intersects(shaft)
	)


func names_of(role: String) -> Array:
	var names := {}
	for piece: Dictionary in pieces:
		if piece.role == role:
			names[piece.name.rstrip("0123456789")] = true
	return names.keys()


# Guesses a role from the words in the names of the node, its groups, its scene and its script.
static func _role_by_name(node: Node) -> String:
	var names: Array = [node.name, node.scene_file_path.get_file().get_basename()] + node.get_groups()
	if node.get_script():
		names.append(node.get_script().resource_path.get_file().get_basename())
	return _role_of_words(" ".join(names))


static func _role_of_words(text: String) -> String:
	# A checkpoint's flag is not a goal.
	if "checkpoint" in text.to_lower().replace("_", ""):
		return ""
	for role: String in WORDS:
		for word: String in text.to_snake_case().replace("-", "_").replace(" ", "_").split("_"):
			if word.rstrip("0123456789").trim_suffix("s") in WORDS[role]:
				return role
	return ""


func _is_player(node: Node) -> bool:
	if node.get_class() != _player.get_class():
		return false
	return node.get_script() == _player.get_script() and (node.get_script() or node.name == _player.name)


# Surveys the node and its descendants. `inherited` is the role that the names of the nodes above suggest.
func _visit(node: Node, above: Transform2D, inherited: String) -> void:
	var placing := Transform2D.IDENTITY
	if node is CanvasItem:
		placing = node.get_global_transform() if _is_live else (placing if node.top_level else above) * node.get_transform()
	if node.scene_file_path:
		scenes_inside.append(node.scene_file_path)
	if _is_player(node):
		_add_player(node, placing)
		return
	if not _is_live and (is_actor(node) or node is CanvasLayer):
		return
	var own := _role_by_name(node)
	var role := own if own else inherited
	if own == "start" and (node is Marker2D or node.get_class() == "Node2D") and node.get_child_count() == 0:
		starts.append({"name": str(node.name), "feet": placing.origin})
	elif node.is_class("TileMapLayer") or node.is_class("TileMap"):
		_add_tiles(node, placing, role)
	elif node is CollisionObject2D and _is_live and not PhysicsServer2D.call(_space_getter(node), node.get_rid()).is_valid():
		pass  # A body whose processing is disabled has left the world.
	elif node is Area2D:
		_add_shapes(node, placing, role if role in ["hazard", "goal"] else "other")
	elif node is PhysicsBody2D and node.collision_layer & _player.collision_mask:
		if node is AnimatableBody2D:
			moving.append(str(node.name))
		_add_shapes(node, placing, "hazard" if role == "hazard" else "solid")
	for child: Node in node.get_children():
		# A level's own name, such as "LavaCave", says nothing of its parts.
		_visit(child, placing, role if node != _scene and not _holds_tiles(node) else "")


# Whether the node moves by itself, as enemies and crates do. Such a node and its hit boxes are not fixed geometry.
static func is_actor(node: Node) -> bool:
	return node is CharacterBody2D or (node is RigidBody2D and not node.freeze)


static func _space_getter(node: CollisionObject2D) -> StringName:
	return &"area_get_space" if node is Area2D else &"body_get_space"


static func _holds_tiles(node: Node) -> bool:
	return not (node.find_children("*", "TileMapLayer") + node.find_children("*", "TileMap")).is_empty()


func _add_player(player: Node, placing: Transform2D) -> void:
	var points := PackedVector2Array()
	for child: Node in player.get_children():
		for outline: PackedVector2Array in _outlines_of(child, placing):
			points.append_array(outline)
	var box := box_around(points) if points else Rect2(placing.origin, Vector2.ZERO)
	_width = maxf(box.size.x, _width)
	var start := {"name": str(player.name), "feet": Vector2(box.get_center().x, box.end.y)}
	starts.insert(1 if has_player else 0, start)
	has_player = true


static func box_around(points: PackedVector2Array) -> Rect2:
	var box := Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		box = box.expand(point)
	return box


# Returns a collision shape's polygons, or [] for any other node. A round shape becomes a box, and a line a pixel thick.
static func _outlines_of(node: Node, above: Transform2D) -> Array:
	if not (node is CollisionShape2D or node is CollisionPolygon2D) or node.disabled:
		return []
	var placing: Transform2D = above * node.transform
	var ends := PackedVector2Array()  # The ends of the lines, in pairs.
	if node is CollisionPolygon2D:
		if node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			return [placing * node.polygon]
		for i: int in node.polygon.size():
			ends.append_array([node.polygon[i - 1], node.polygon[i]])
	elif node.shape is SegmentShape2D:
		ends = [node.shape.a, node.shape.b]
	elif node.shape is ConcavePolygonShape2D:
		ends = node.shape.segments
	elif node.shape:
		return [_outline_of_area(node.shape, placing)]
	var lines := []
	for i: int in range(1, ends.size(), 2):
		var down := Vector2(0, 1) if ends[i - 1].x != ends[i].x else Vector2(1, 0)
		lines.append(placing * PackedVector2Array([ends[i - 1], ends[i], ends[i] + down, ends[i - 1] + down]))
	return lines


static func _outline_of_area(shape: Shape2D, placing: Transform2D) -> PackedVector2Array:
	if shape is ConvexPolygonShape2D:
		return placing * shape.points
	if shape is WorldBoundaryShape2D:
		var on: Vector2 = placing * (shape.normal * shape.distance)
		var back: Vector2 = -placing.basis_xform(shape.normal).normalized().snappedf(1e-4) * ENDLESS
		var along := back.orthogonal()
		return PackedVector2Array([on - along, on + along, on + along + back, on - along + back])
	var box := shape.get_rect()
	var corners := [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
	return placing * PackedVector2Array(corners)


func _add_shapes(holder: Node, placing: Transform2D, role: String) -> void:
	for child: Node in holder.get_children():
		for points: PackedVector2Array in _outlines_of(child, placing):
			var own := role
			if role == "solid" and child.one_way_collision:
				# A one-way shape that is turned over or on its side holds nothing up.
				own = "oneWay" if (placing * child.transform).y.normalized().y > 0.1 else "other"
			if points.size() > 2:
				_add(own, holder, points)


func _add(role: String, holder: Node, points: PackedVector2Array) -> void:
	pieces.append({"role": role, "name": str(holder.name), "points": points, "node": holder})


func _add_tiles(map: Node, placing: Transform2D, role: String) -> void:
	if not map.tile_set:
		return
	if map.is_class("TileMapLayer"):
		for cell: Vector2i in map.get_used_cells() if map.enabled else []:
			_add_cell(map, [cell], placing, role)
		return
	for layer: int in map.get_layers_count():
		var named := _role_of_words(map.get_layer_name(layer))
		for cell: Vector2i in map.get_used_cells(layer) if map.is_layer_enabled(layer) else []:
			_add_cell(map, [layer, cell], placing, named if named else role)


# Adds one cell. `where` is [cell] for a TileMapLayer, and [layer, cell] for a TileMap.
func _add_cell(map: Node, where: Array, above: Transform2D, role: String) -> void:
	var tiles: TileSet = map.tile_set
	var placing := above.translated_local(map.map_to_local(where[-1]))
	var source_id: int = map.callv("get_cell_source_id", where)
	var source := tiles.get_source(source_id) if tiles.has_source(source_id) else null
	var variant: int = map.callv("get_cell_alternative_tile", where)
	# In a running level, a tile that is a scene has become a child of the map.
	if source is TileSetScenesCollectionSource and not _is_live and source.get_scene_tile_scene(variant):
		var scene: Node = source.get_scene_tile_scene(variant).instantiate()
		var holder := Node.new()
		holder.add_child(scene)
		_visit(scene, placing, role)
		holder.free()
	elif source is TileSetAtlasSource and map.get("collision_enabled") != false:
		_add_tile(map, map.callv("get_cell_tile_data", where), placing * _flips(variant), role)


func _add_tile(map: Node, tile: TileData, placing: Transform2D, role: String) -> void:
	var tiles: TileSet = map.tile_set
	for i: int in tiles.get_custom_data_layers_count() if tile else 0:
		if tile.get_custom_data_by_layer_id(i) and _role_of_words(tiles.get_custom_data_layer_name(i)):
			role = _role_of_words(tiles.get_custom_data_layer_name(i))
	for layer: int in tiles.get_physics_layers_count() if tile else 0:
		var is_solid: bool = tiles.get_physics_layer_collision_layer(layer) & _player.collision_mask != 0
		for i: int in tile.get_collision_polygons_count(layer):
			var own := "oneWay" if tile.is_collision_polygon_one_way(layer, i) else "solid"
			own = role if role in ["hazard", "goal"] else own if is_solid else "other"
			var points := placing * tile.get_collision_polygon_points(layer, i)
			if points.size() > 2:
				_add(own, map, points)
				tile_size = tile_size if tile_size > 0 else tiles.tile_size.x * placing.x.length()


static func _flips(variant: int) -> Transform2D:
	var across := -1 if variant & TileSetAtlasSource.TRANSFORM_FLIP_H else 1
	var down := -1 if variant & TileSetAtlasSource.TRANSFORM_FLIP_V else 1
	if variant & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		return Transform2D(Vector2(0, down), Vector2(across, 0), Vector2.ZERO)
	return Transform2D(Vector2(across, 0), Vector2(0, down), Vector2.ZERO)
