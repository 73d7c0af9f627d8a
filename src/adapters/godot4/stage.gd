# An empty world with one player in it, a floor that comes and goes, and a clock. It is stepped a drawn frame at a time.
extends Node

signal frame_ended

const Body = preload("body.gd")
const Buttons = preload("buttons.gd")
const Pulse = preload("pulse.gd")
const Room = preload("room.gd")
const Variables = preload("variables.gd")

const SETTLE_TICKS := 30
# Input events come before the frame that acts on them, by at least this many seconds.
const INPUT_LEAD := 0.001
# A metre in pixels, so that one set of lengths serves 2D and 3D.
const FLAT_METRE := 50.0
const FLOOR_DEPTH := 10.0
const FLOOR_WIDTH := 400.0

var fps: float
var buttons := Buttons.new()
var body: Body
var metre := 1.0
var shows_pulse := false
var muted: Array[String] = []  # The menus under the player that were turned off.

var _packed: PackedScene  # The player's scene, kept so that it is loaded only once.
var _scene: Node
var _floor: Node
var _ground_layers := 0
var _has_floor := false
var _has_room := false
var _feet := 0.0  # How far the feet are below the body's origin.
var _home := 0.0  # The height at which the body last stood.
var _lifted := 0.0
var _autoloads := {}
var _frames := 0
var _seconds := 0.0


func begin(frames_a_second: float) -> void:
	fps = frames_a_second
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 0x7FFFFFFF
	Engine.max_physics_steps_per_frame = 10_000
	await frame_ended
	get_tree().physics_frame.connect(_start_frame)
	get_tree().process_frame.connect(_start_frame)
	for autoload: Node in get_tree().root.get_children():
		if autoload != self and not autoload.is_queued_for_deletion():
			_autoloads[autoload] = Variables.snapshot(autoload)


func _process(_delta: float) -> void:
	frame_ended.emit()


func _start_frame() -> void:
	_show_clock(_seconds)


func is_alive() -> bool:
	return body != null and is_instance_valid(body.node) and body.node.is_inside_tree()


# Returns the place of the feet, with y up from where they first stood.
func feet() -> Vector2:
	return body.place() - Vector2(0, _feet + _lifted)


# Publishes the time that the copy of the project reads in place of the wall clock, which is far slower than the frames.
func _show_clock(seconds: float) -> void:
	Engine.set_meta(&"feelsim_usec", roundi(seconds * 1e6))


func advance() -> void:
	if shows_pulse:
		Pulse.beat()
	_frames += 1
	_seconds += 1 / fps
	_show_clock(_seconds - INPUT_LEAD)
	await frame_ended
	# A game may take a long fall for a death, so the body is put back up.
	if is_alive() and not _has_floor and not _has_room and body.place().y < _home - metre:
		var height := _home - body.place().y
		body.lift(height)
		_lifted += height


func wait(seconds: float) -> void:
	for _frame: int in ceili(seconds * fps - 1e-6):
		await advance()


# Waits for a frame on which frames and ticks start together, so that no script depends on the one before it.
func align() -> void:
	while fmod(_frames * float(Engine.physics_ticks_per_second), fps) != 0:
		await advance()


# Puts the floor right under the feet, or moves it far out of reach.
func set_floor(present: bool) -> void:
	if present == _has_floor:
		return
	_has_floor = present
	var at: Variant = body.origin()
	var depth := _feet + FLOOR_DEPTH * metre / 2 + (0.0 if present else FLOOR_WIDTH * metre)
	_floor.position = at + (Vector2(0, depth) if body.is_flat else Vector3(0, -depth, 0))
	_floor.force_update_transform()
	if present:
		_home = body.place().y


# Replaces the floor with a room, whose start is put under the middle of the feet.
func enter_room(world: Dictionary) -> void:
	var at: Vector2 = body.origin() + Vector2(body.outline().get_center().x, _feet)
	var room := Room.build(world.shapes, at - Vector2(world.start[0], -world.start[1]))
	_add_ground(room)
	set_floor(false)
	_floor.collision_layer = 0
	_has_room = true


func is_grounded(by_contact: bool) -> bool:
	if by_contact:
		return body.senses_floor()
	if _has_room:
		return body.has_ground_under()
	return _has_floor and body.place().y - _home < metre / 100


# Spawns a fresh player and lets it stand for a while. Returns what is wrong, or "".
func spawn(player: Dictionary, values: Dictionary) -> String:
	await clear()
	await align()
	# The clock jumps ahead, so that any time which the game remembers is long past.
	_seconds = ceilf(_seconds) + 10
	_show_clock(_seconds)
	_packed = load(player.scene)
	_scene = _packed.instantiate()
	var node := _scene.get_node(player.node)
	var problem := Variables.assign(node, values)
	if problem:
		return problem
	_isolate(node, player.whole)
	_scene.tree_entered.connect(get_tree().set_current_scene.bind(_scene))
	get_tree().root.add_child(_scene)
	body = Body.new(node)
	body.keep_awake()
	_ground_layers = int(player.ground_layers)
	metre = FLAT_METRE if body.is_flat else 1.0
	_add_floor()
	await _settle(player.warm_up)
	return "" if is_alive() else "the player left the scene while it stood on the floor"


func clear() -> void:
	buttons.update([], [])
	get_tree().paused = false
	Engine.time_scale = 1.0
	body = null
	if is_instance_valid(_scene) and not _scene.is_inside_tree():
		_scene.free()
	# The scene and the floor go, and so do the bullets and sounds that the player left.
	for child: Node in get_tree().root.get_children():
		if child != self and not child in _autoloads:
			child.free()
	_has_floor = false
	_has_room = false
	await advance()
	for autoload: Variant in _autoloads:
		if is_instance_valid(autoload):
			Variables.restore(autoload, _autoloads[autoload])


# Keeps the rest of a level for the player to refer to, but makes nothing in it solid. Unless `whole`, none of it runs.
func _isolate(player: Node, whole: bool) -> void:
	muted.clear()
	for menu: Node in [] if whole else _menus_of(player):
		menu.process_mode = PROCESS_MODE_DISABLED
		muted.append(str(player.get_path_to(menu)))
	if player == _scene:
		if player is Node2D:
			# Some games keep the player on the screen, so start near its middle.
			var size := Vector2(get_tree().root.content_scale_size)
			player.position = (size * Vector2(0.5, 0.6)).round()
		return
	if not whole:
		_scene.process_mode = PROCESS_MODE_DISABLED
		player.process_mode = PROCESS_MODE_PAUSABLE
	for other: Node in [_scene] + _scene.find_children("*", "", true, false):
		if other == player or player.is_ancestor_of(other):
			continue
		if other.is_class("TileMapLayer") or other.is_class("TileMap") or other.is_class("GridMap"):
			other.clear()
		elif other is CollisionObject2D or other is CollisionObject3D or other is CSGShape3D:
			other.collision_layer = 0
			other.collision_mask = 0


# Returns the menus that the player carries and that listen to keys. They may change the player, but are not part of it.
static func _menus_of(player: Node) -> Array[Node]:
	var menus: Array[Node] = []
	for node: Node in player.find_children("*", "", true, false):
		var is_carried := node is CanvasLayer or node.get_parent() is Camera2D
		var is_interface := node is Control or not node.find_children("*", "Control").is_empty()
		if is_carried and is_interface and node.has_method("_input"):
			menus.append(node)
	return menus


# Adds the ground to the player's viewport, since each viewport has a physics world of its own.
func _add_ground(ground: Node) -> void:
	ground.collision_layer = _ground_layers
	ground.process_mode = PROCESS_MODE_ALWAYS
	body.node.get_viewport().add_child(ground)


func _add_floor() -> void:
	var slab: Node = CollisionShape2D.new() if body.is_flat else CollisionShape3D.new()
	if body.is_flat:
		slab.shape = RectangleShape2D.new()
		slab.shape.size = Vector2(FLOOR_WIDTH, FLOOR_DEPTH) * metre
	else:
		slab.shape = BoxShape3D.new()
		slab.shape.size = Vector3(FLOOR_WIDTH, FLOOR_DEPTH, FLOOR_WIDTH)
	_floor = StaticBody2D.new() if body.is_flat else StaticBody3D.new()
	_floor.add_child(slab)
	_add_ground(_floor)
	_feet = body.outline().end.y
	set_floor(true)


# Waits until the player has stood still for a while. A newly spawned player can be in a state that play never reaches.
func _settle(warm_up: float) -> void:
	var floor_height := body.place().y - _feet
	await wait(warm_up)
	var still := 0.0
	for _frame: int in ceili(5 * fps):
		if not is_alive() or still * Engine.physics_ticks_per_second >= SETTLE_TICKS:
			break
		var before := body.place().y
		await advance()
		var moved := not is_alive() or absf(body.place().y - before) > metre / 100
		still = 0.0 if moved else still + 1 / fps
	if is_alive():
		_home = body.place().y
		_feet = _home - floor_height
		_lifted = floor_height
