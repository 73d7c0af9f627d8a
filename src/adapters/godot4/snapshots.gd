# Saves a live 2D level as text, and restores it in this engine or another that runs the same level. The result is not
# exact: nodes that were spawned in play, changed tiles and the random numbers are not kept.
extends RefCounted

const Live = preload("live.gd")
const LooseEnds = preload("loose_ends.gd")
const Parts = preload("parts.gd")

# The engine tells an area of a body two ticks after the body has moved, so a save holds the places of three ticks.
const TRAIL_FRAMES := 3
const LAST_MOMENT := 1e-4

var parts: Parts
var loose_ends: LooseEnds

var _live: Live
var _tree: SceneTree
var _scene: Node
var _movers := {}  # The bodies that the physics server moves, by part id.
var _tweens: Array[Tween]  # The tweens that the level began with.
var _trail: Array = []
var _start: Vector2


# Call it on the first frame that has a player. `first_rows` lasts for as long as the engine does.
func _init(live: Live, first_rows: Dictionary) -> void:
	_live = live
	_tree = live.get_tree()
	_scene = _tree.current_scene
	_start = live.tracker.feet
	parts = Parts.new(_tree, first_rows)
	loose_ends = LooseEnds.new(_tree, parts, live.tracker.body.node)
	_tweens = _tree.get_processed_tweens()
	for id: int in parts.objects:
		var part: Object = parts.objects[id]
		if part is AnimatableBody2D or part is CharacterBody2D or part is RigidBody2D:
			_movers[id] = part


func is_in_level() -> bool:
	return is_instance_valid(_scene) and _tree.current_scene == _scene


func is_start(feet: Vector2) -> bool:
	return feet.distance_to(_start) < 2 * _live.tracker.size.y


# Notes where the moving bodies are. Call it after each of the `TRAIL_FRAMES` frames that end with a save.
func note_places() -> void:
	var places := {}
	for id: int in _movers:
		if is_instance_valid(_movers[id]):
			places[id] = PhysicsServer2D.body_get_state(_movers[id].get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)
	_trail = _trail.slice(1 - TRAIL_FRAMES) + [places]


# Returns the level's state as text. `rows` comes from `parts.changed_rows`.
func save(rows: Dictionary) -> String:
	var bodies := {}
	for id: int in _trail[-1]:
		if not is_instance_valid(_movers[id]):
			continue
		var places := _trail.map(func(each: Dictionary) -> Transform2D: return each[id])
		bodies[id] = [places.slice(-1) if places[0] == places[-1] else places, _motion_of(_movers[id])]
	var elapsed := _tweens.map(func(tween: Tween) -> float: return tween.get_total_elapsed_time() if tween.is_valid() else -1.0)
	return Marshalls.variant_to_base64(
		{"rows": rows, "bodies": bodies, "tweens": elapsed, "timers": loose_ends.times_left(), "speed": Engine.time_scale}
	)


# Returns false if the level has lost something that the save has, and so must be loaded again first.
func can_restore(saved: Dictionary, spare: Array) -> bool:
	if not is_in_level() or not _live.tracker.is_present():
		return false
	for i: int in mini(_tweens.size(), saved.tweens.size()):
		if saved.tweens[i] >= 0 and not _tweens[i].is_valid():
			return false
	return parts.can_hold(saved.rows, spare)


# Restores a save. This takes three frames, on which the game is paused and the bodies move along their trails.
func restore(saved: Dictionary, frame_passed: Signal) -> void:
	loose_ends.cancel(saved.timers)
	_block_areas(true)
	parts.remove_all_but(saved.rows)
	_rewind_tweens(saved.tweens)
	parts.write(saved.rows)
	_tree.paused = true
	Engine.time_scale = saved.speed
	PhysicsServer2D.set_active(true)
	for step: int in TRAIL_FRAMES:
		_place_bodies(saved.bodies, step)
		await frame_passed
	_tree.paused = false
	_block_areas(false)
	parts.write(saved.rows)
	loose_ends.cancel(saved.timers)
	for id: int in saved.bodies:
		if is_instance_valid(_movers.get(id)):
			_set_motion(_movers[id], saved.bodies[id][1])
	for tween: Tween in _tweens.filter(func(each: Tween) -> bool: return each.is_valid() and each.is_running()):
		tween.custom_step(LAST_MOMENT)
	var camera := _live.tracker.body.node.get_viewport().get_camera_2d() if _live.tracker.is_present() else null
	if camera:
		camera.reset_smoothing()


func _block_areas(is_blocked: bool) -> void:
	for area: Variant in parts.areas:
		if is_instance_valid(area):
			area.set_block_signals(is_blocked)


func _place_bodies(bodies: Dictionary, step: int) -> void:
	for id: int in bodies:
		var body: Variant = _movers.get(id)
		if is_instance_valid(body) and body.is_inside_tree():
			var places: Array = bodies[id][0]
			body.force_update_transform()
			var place: Transform2D = places[mini(step, places.size() - 1)]
			PhysicsServer2D.body_set_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, place)


# Sets the tweens to their saved times. A tween reads its starting values from its targets, so those are first moved
# back to the start.
func _rewind_tweens(elapsed: Array) -> void:
	var carries_on := false
	for i: int in mini(_tweens.size(), elapsed.size()):
		if elapsed[i] < 0 and _tweens[i].is_valid():
			_tweens[i].custom_step(1e3)
		carries_on = carries_on or elapsed[i] >= 0
	if not carries_on:
		return
	var is_synced := func(body: Variant) -> bool: return is_instance_valid(body) and body.get("sync_to_physics")
	var synced := _movers.values().filter(is_synced)
	for body: AnimatableBody2D in synced:
		body.sync_to_physics = false
	parts.move_to_start()
	for i: int in mini(_tweens.size(), elapsed.size()):
		if elapsed[i] > 0:
			_tweens[i].stop()
			_tweens[i].play()
			_tweens[i].custom_step(elapsed[i] - LAST_MOMENT)
	for body: AnimatableBody2D in synced:
		body.sync_to_physics = true


# Returns what the body's properties leave out: for a character, the direction into the floor and the wall that it
# touches, and for a rigid body, its transform and velocities.
func _motion_of(body: PhysicsBody2D) -> Variant:
	if body is CharacterBody2D:
		var into_floor: Vector2 = -body.up_direction if body.is_on_floor() else Vector2.ZERO
		return into_floor - (body.get_wall_normal() if body.is_on_wall() else Vector2.ZERO)
	if body is RigidBody2D:
		var state := PhysicsServer2D.body_get_direct_state(body.get_rid())
		# Scripts often move an enemy by its node, which is then ahead of the server.
		var place := state.transform if state and body == _live.tracker.body.node else body.global_transform
		return [place, state.linear_velocity, state.angular_velocity] if state else null
	return null


func _set_motion(body: PhysicsBody2D, motion: Variant) -> void:
	if not body.is_inside_tree() or motion == null or not PhysicsServer2D.body_get_space(body.get_rid()).is_valid():
		return
	if body is RigidBody2D:
		var state := PhysicsServer2D.body_get_direct_state(body.get_rid())
		body.global_transform = motion[0]
		body.force_update_transform()
		state.transform = motion[0]
		state.linear_velocity = motion[1]
		state.angular_velocity = motion[2]
	elif body == _live.tracker.body.node or _motion_of(body) != motion:
		_renew_contacts(body, motion)


# Renews a character's contacts, which it learns only by moving. The first move, far from everything, makes it forget
# its platform.
static func _renew_contacts(body: CharacterBody2D, into: Vector2) -> void:
	var place := body.position
	var velocity := body.velocity
	body.position.y -= 1e5
	body.velocity = body.up_direction
	body.move_and_slide()
	if into:
		body.position = place
		body.velocity = into * Engine.physics_ticks_per_second
		body.move_and_slide()
	body.position = place
	body.velocity = velocity
