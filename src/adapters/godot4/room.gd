# Builds a feelsim level's solids and platforms as one static body.
extends RefCounted


# A shape is [is one-way, left, right, bottom, top at the left, top at the right], with y up from `origin`.
static func build(shapes: Array, origin: Vector2) -> StaticBody2D:
	var room := StaticBody2D.new()
	room.position = origin
	for shape: Array in shapes:
		var corners := PackedVector2Array([Vector2(shape[1], -shape[3]), Vector2(shape[2], -shape[3])])
		if shape[5] > shape[3]:
			corners.append(Vector2(shape[2], -shape[5]))
		if shape[4] > shape[3]:
			corners.append(Vector2(shape[1], -shape[4]))
		var polygon := ConvexPolygonShape2D.new()
		polygon.set_point_cloud(corners)
		var holder := room.create_shape_owner(room)
		room.shape_owner_add_shape(holder, polygon)
		room.shape_owner_set_one_way_collision(holder, shape[0])
		room.shape_owner_set_one_way_collision_margin(holder, 1.0)
	return room
