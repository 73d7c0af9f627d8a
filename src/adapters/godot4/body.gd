# Gives character and rigid bodies, in 2D or 3D, one interface: x is across and y is up, in the game's own units.
extends RefCounted

var node: Node
var is_flat: bool

var _is_rigid: bool


func _init(body: Node) -> void:
	node = body
	is_flat = body is Node2D
	_is_rigid = body is RigidBody2D or body is RigidBody3D


static func can_be_player(candidate: Node) -> bool:
	return (
		candidate is CharacterBody2D
		or candidate is RigidBody2D
		or candidate is CharacterBody3D
		or candidate is RigidBody3D
	)


# Returns the path of the script that moves the body: its own, or else that of a node under it or of its parent.
static func script_of(body: Node) -> String:
	for holder: Node in [body] if body.get_script() else body.find_children("*", "", true, false) + [body.get_parent()]:
		if holder and holder.get_script():
			return holder.get_script().resource_path
	return ""


func is_rigid() -> bool:
	return _is_rigid


# Keeps a rigid body awake and reporting contacts, because the stage's floor comes and goes under it.
func keep_awake() -> void:
	if is_rigid():
		node.can_sleep = false
		node.max_contacts_reported = maxi(node.max_contacts_reported, 4)


# Returns the global position. A rigid body's is read from the physics server, because its node is a tick behind.
func origin() -> Variant:
	return _state().transform.origin if _is_rigid else node.global_position


func place() -> Vector2:
	var at: Variant = origin() if _is_rigid else node.global_position
	return Vector2(at.x, -at.y if is_flat else at.y)


func rise() -> float:
	var velocity: Variant = _state().linear_velocity if _is_rigid else node.velocity
	return -velocity.y if is_flat else velocity.y


func lift(height: float) -> void:
	var by: Variant = Vector2(0, -height) if is_flat else Vector3(0, height, 0)
	if is_rigid():
		_state().transform = _state().transform.translated(by)
	else:
		node.global_position += by


# Moves a 2D body by `step`, with y up, and stops it.
func move_by(step: Vector2) -> void:
	node.global_position = origin() + Vector2(step.x, -step.y)
	node.set("linear_velocity" if is_rigid() else "velocity", Vector2.ZERO)
	settle()


# Returns what a 2D body stands on, or null.
func ground() -> Object:
	var hit: KinematicCollision2D = node.move_and_collide(Vector2(0, 2), true, 0.08, true)
	return hit.get_collider() if hit else null


func senses_floor() -> bool:
	if not is_rigid():
		return node.is_on_floor()
	return _state().get_contact_count() > 0


func has_ground_under() -> bool:
	return node.test_move(node.global_transform, Vector2(0, 0.5) if is_flat else Vector3(0, -0.01, 0))


# Updates the contacts of a body that was put somewhere. A character learns what it touches only by moving.
func settle() -> void:
	if is_rigid():
		_state().transform = node.global_transform
		return
	var at: Variant = node.global_position
	var velocity: Variant = node.velocity
	node.velocity *= 0
	node.move_and_slide()
	node.global_position = at
	node.apply_floor_snap()
	node.global_position = at
	node.velocity = velocity


# Returns the areas and bodies that this body is in or right beside, on any layer.
func touched() -> Array:
	var query: Variant = PhysicsShapeQueryParameters2D.new() if is_flat else PhysicsShapeQueryParameters3D.new()
	var space: Variant = (node.get_world_2d() if is_flat else node.get_world_3d()).direct_space_state
	var others := []
	for owner_id: int in node.get_shape_owners():
		for i: int in 0 if node.is_shape_owner_disabled(owner_id) else node.shape_owner_get_shape_count(owner_id):
			query.shape = node.shape_owner_get_shape(owner_id, i)
			query.transform = node.global_transform * node.shape_owner_get_transform(owner_id)
			for of_areas: bool in [true, false]:
				query.collide_with_areas = of_areas
				query.collide_with_bodies = not of_areas
				# A body stops just short of what is solid, so the query for bodies needs a margin.
				query.margin = 0.0 if of_areas else 0.25 if is_flat else 0.005
				others.append_array(space.intersect_shape(query).map(func(hit: Dictionary) -> Variant: return hit.collider))
	return others.filter(func(other: Variant) -> bool: return other is Node and other != node)


# Returns the box around the body's shapes, relative to its origin and with y down.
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
