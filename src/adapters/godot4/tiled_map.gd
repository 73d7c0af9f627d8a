# Writes a survey as a Tiled map in JSON, with an object layer for each role.
extends RefCounted

const Survey = preload("survey.gd")

const ROLES: Array[String] = ["solid", "oneWay", "hazard", "goal", "other"]
const USUAL_TILE := 32

var tile_size: int

var _survey: Survey
var _bounds: Rect2
var _count := 0


func _init(survey: Survey) -> void:
	_survey = survey
	tile_size = maxi(1, roundi(survey.tile_size)) if survey.tile_size > 0 else USUAL_TILE
	var points := PackedVector2Array(survey.starts.map(func(start: Dictionary) -> Vector2: return start.feet))
	for piece: Dictionary in survey.pieces:
		if not _is_endless(piece):
			points.append_array(piece.points)
	var box := Survey.box_around(points) if points else Rect2()
	var corner := (box.position / tile_size).floor() * tile_size
	_bounds = Rect2(corner, ((box.end - corner) / tile_size).ceil() * tile_size)


# Returns the map as JSON. Its stamp lets feelsim tell that the scene has changed, and by default is a hash of the
# layers.
func text(stamp := "") -> String:
	var layers: Array[String] = []
	for role: String in ROLES:
		layers.append(_layer(role, _objects(role)))
	var starts: Array[Dictionary] = []
	for start: Dictionary in _survey.starts.slice(0, 1):
		starts.append(_object(start.name, _survey.landing_under(start.feet), {"point": true}))
	layers.append(_layer("start", starts))
	var cells := Vector2i(_bounds.size / tile_size)
	var head := {"type": "map", "version": "1.10", "orientation": "orthogonal", "infinite": false, "tilesets": []}
	head.merge({"width": cells.x, "height": cells.y, "tilewidth": tile_size, "tileheight": tile_size})
	var content := ",\n".join(layers)
	var source := stamp if stamp else "feelsim export " + content.md5_text()
	head.properties = [{"name": "source", "type": "string", "value": source}]
	return JSON.stringify(head).trim_suffix("}") + ',"layers":[\n' + content + "\n]}\n"


static func _is_endless(piece: Dictionary) -> bool:
	return Survey.box_around(piece.points).size.length() > Survey.ENDLESS / 2


# Clips an endless shape to the level's surroundings. A wall must stay too high to jump. A hazard need only be met, and
# a large one would dwarf the level in pictures.
func _part_in_reach(endless: Rect2, role: String) -> Rect2:
	var near := endless.intersection(_bounds.grow(4 * tile_size))
	return near if role == "hazard" and near.has_area() else endless.intersection(_bounds.grow(40 * tile_size))


static func _layer(name: String, objects: Array[Dictionary]) -> String:
	var lines := objects.map(func(object: Dictionary) -> String: return "\n  " + JSON.stringify(object))
	return '{"type":"objectgroup","name":"%s","visible":true,"opacity":1,"objects":[%s]}' % [name, ",".join(lines)]


func _object(name: String, at: Vector2, rest: Dictionary) -> Dictionary:
	_count += 1
	var place := _rounded(at - _bounds.position)
	return {"id": _count, "name": name, "x": place.x, "y": place.y, "visible": true}.merged(rest)


static func _rounded(point: Vector2) -> Dictionary:
	return {"x": snappedf(point.x, 0.01), "y": snappedf(point.y, 0.01)}


func _objects(role: String) -> Array[Dictionary]:
	var objects: Array[Dictionary] = []
	var boxes := {}
	for piece: Dictionary in _survey.pieces:
		if piece.role != role:
			continue
		# Boxes of ground have no name, so that they can be joined.
		var name: String = piece.name.rstrip("0123456789") if role in ["hazard", "goal", "other"] else ""
		var box := Survey.box_around(piece.points)
		if _is_endless(piece):
			boxes.get_or_add(name, []).append(_part_in_reach(box, role))
		elif _fills(piece.points, box) or (role == "oneWay" and _has_level_top(piece.points, box)):
			boxes.get_or_add(name, []).append(box)
		else:
			var polygon := Array(piece.points).map(func(point: Vector2) -> Dictionary: return _rounded(point - box.position))
			objects.append(_object(name, box.position, {"polygon": polygon}))
	for name: String in boxes:
		for box: Rect2 in _joined(_joined(boxes[name], 0), 1) if role != "oneWay" else _joined(boxes[name], 0):
			var size := _rounded(box.size)
			if box.has_area():
				objects.append(_object(name, box.position, {"width": size.x, "height": size.y}))
	return objects


static func _fills(points: PackedVector2Array, box: Rect2) -> bool:
	var twice_area := 0.0
	for i: int in points.size():
		twice_area += (points[i - 1] - box.position).cross(points[i] - box.position)
	return absf(twice_area) / 2 > 0.999 * box.get_area()


static func _has_level_top(points: PackedVector2Array, box: Rect2) -> bool:
	var top := Array(points).filter(func(point: Vector2) -> bool: return point.y < box.position.y + 0.5)
	return Survey.box_around(PackedVector2Array(top)).size.x > 0.9 * box.size.x


# Joins the boxes that continue one another along an axis.
static func _joined(boxes: Array, axis: int) -> Array:
	var lane := func(box: Rect2) -> Array: return [snappedf(box.position[1 - axis], 0.01), snappedf(box.end[1 - axis], 0.01)]
	boxes.sort_custom(
		func(a: Rect2, b: Rect2) -> bool: return lane.call(a) + [a.position[axis]] < lane.call(b) + [b.position[axis]]
	)
	var joined := []
	for box: Rect2 in boxes:
		if joined and lane.call(joined[-1]) == lane.call(box) and joined[-1].end[axis] >= box.position[axis] - 0.01:
			joined[-1] = joined[-1].merge(box)
		else:
			joined.append(box)
	return joined
