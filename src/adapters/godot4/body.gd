# A character or rigid body, in 2D or 3D, seen alike: x is across and y is up, in the game's own units.
extends RefCounted

var node: Node
var is_flat: bool


func _init(body: Node) -> void:
	node = body
	is_flat = body is Node2D
	if is_rigid():
		node.can_sleep = false
		node.max_contacts_reported = maxi(node.max_contacts_reported, 4)


static func can_be_player(candidate: Node) -> bool:
	return (
		candidate is CharacterBody2D
		or candidate is RigidBody2D
		or candidate is CharacterBody3D
		or candidate is RigidBody3D
	)


func is_rigid() -> bool:
	return node is RigidBody2D or node is RigidBody3D


# A rigid body's node is a tick behind the physics server.
func origin() -> Variant:
	return _state().transform.origin if is_rigid() else node.global_position


func place() -> Vector2:
	var at: Variant = origin()
	return Vector2(at.x, -at.y if is_flat else at.y)


func rise() -> float:
	var velocity: Variant = _state().linear_velocity if is_rigid() else node.velocity
	return -velocity.y if is_flat else velocity.y


func lift(height: float) -> void:
	var by: Variant = Vector2(0, -height) if is_flat else Vector3(0, height, 0)
	if is_rigid():
		_state().transform = _state().transform.translated(by)
	else:
		node.global_position += by


func senses_floor() -> bool:
	if not is_rigid():
		return node.is_on_floor()
	return _state().get_contact_count() > 0


# The box around its shapes, from its origin, with y down.
func outline() -> Rect2:
	var boxes: Array[Rect2] = []
	for owner_id: int in node.get_shape_owners():
		if node.is_shape_owner_disabled(owner_id):
			continue
		var placing: Variant = node.global_transform * node.shape_owner_get_transform(owner_id)
		for i: int in node.shape_owner_get_shape_count(owner_id):
			var shape: Resource = node.shape_owner_get_shape(owner_id, i)
			if is_flat:
				boxes.append(placing * shape.get_rect())
			else:
				var box: AABB = placing * shape.get_debug_mesh().get_aabb()
				boxes.append(Rect2(box.position.x, -box.end.y, box.size.x, box.size.y))
	if not boxes:
		return Rect2()
	var whole: Rect2 = boxes.reduce(func(a: Rect2, b: Rect2) -> Rect2: return a.merge(b))
	var at: Variant = node.global_position
	whole.position -= Vector2(at.x, at.y if is_flat else -at.y)
	return whole


func _state() -> Object:
	if is_flat:
		return PhysicsServer2D.body_get_direct_state(node.get_rid())
	return PhysicsServer3D.body_get_direct_state(node.get_rid())
