# Lets feelsim drive an unmodified Godot 3 player scene whose root is a KinematicBody2D.
# Copy this file into the project, and give feelsim `--transport tcp` and this driver:
#   godot3-server --path PROJECT --fixed-fps 60 -s feelsim_driver.gd --player=res://player.tscn
# Add --jump=ACTION if the jump action has another name than "jump", and --velocity=PROPERTY to see jumps in the
# player's own Vector2 rather than in its movement.
extends SceneTree

# Pixels a second. A slower rise is the physics pushing the body out of the floor.
const SLOWEST_JUMP = 30.0
const ALL_LAYERS = 0xFFFFF
const NEWLINE = 10

var _options = {"player": "res://player.tscn", "jump": "jump", "velocity": ""}
var _peer = StreamPeerTCP.new()
var _lines = []
var _scene: PackedScene
var _floor = StaticBody2D.new()
var _held = []


func _initialize():
	for argument in OS.get_cmdline_args():
		for option in _options:
			if argument.begins_with("--%s=" % option):
				_options[option] = argument.split("=", true, 1)[1]
	Input.set_use_accumulated_input(false)
	_add_floor()
	if _connect_to_feelsim():
		_serve()
	else:
		printerr("feelsim_driver.gd: cannot reach feelsim; start this through feelsim, with --transport tcp")
		quit(1)


func _connect_to_feelsim():
	var port = int(OS.get_environment("FEELSIM_PORT"))
	if port == 0 or _peer.connect_to_host("127.0.0.1", port) != OK:
		return false
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	_peer.set_no_delay(true)
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


func _serve():
	yield(self, "idle_frame")
	var problem = _load_player()
	while _receive():
		var request = parse_json(_lines.pop_back())
		var reply = {"feelsim": 1, "id": int(request.id), "jumps": []}
		reply.about = {"engine": "Godot " + Engine.get_version_info().string, "player": _options.player}
		if not problem and request.config.has("game"):
			problem = _check_names(request.config.game)
		if problem:
			reply.error = problem
		elif request.frames:
			yield(_play(request, reply), "completed")
		_peer.put_data((to_json(reply) + "\n").to_utf8())
	quit()


# Waits until _lines has a request, the next one last. False once feelsim has closed the connection.
func _receive():
	var bytes = PoolByteArray()
	while _lines.empty():
		var result = _peer.get_data(int(max(1, _peer.get_available_bytes())))
		if result[0] != OK:
			return false
		bytes.append_array(result[1])
		if bytes[bytes.size() - 1] == NEWLINE:
			_lines = Array(bytes.get_string_from_utf8().split("\n", false))
			_lines.invert()
	return true


# Returns what is wrong, or "".
func _load_player():
	if not InputMap.has_action(_options.jump):
		return "the project has no input action '%s'; name yours with --jump=ACTION" % _options.jump
	_scene = load(_options.player) as PackedScene if ResourceLoader.exists(_options.player) else null
	if not _scene:
		return "cannot load the scene %s; name yours with --player=res://PATH" % _options.player
	var player = _scene.instance()
	var usable = player is KinematicBody2D and player.get_script() and player.get_script().can_instance()
	var has_velocity = not _options.velocity or player.get(_options.velocity) is Vector2
	player.free()
	if not usable:
		return "the root of %s must be a KinematicBody2D with a script that compiles" % _options.player
	return "" if has_velocity else "the player has no Vector2 property '%s'" % _options.velocity


# Returns what is wrong, or "".
func _check_names(game):
	var player = _scene.instance()
	var problem = ""
	for property in game:
		if not property in player:
			problem = "game.%s: the player has no property of that name" % property
	player.free()
	return problem


# Starts and ends on an idle frame. With --fixed-fps at the physics rate, one physics frame lies between two of those.
func _play(request, reply):
	var player = _spawn(request.config)
	var had_floor = false
	var last_rise = 0.0
	var was_gaining = false
	# The sum of the player's own moves, so that being put on a new floor is no part of the path.
	var feet = Vector2.ZERO
	reply.grounded = []
	reply.x = []
	reply.y = []
	for frame in request.frames:
		if frame.grounded != had_floor:
			had_floor = frame.grounded
			_set_floor(player, frame.grounded)
		Engine.time_scale = frame.dt * Engine.iterations_per_second
		yield(self, "physics_frame")
		_set_keys(frame.keys, frame.get("pressed", []) + (["jump"] if frame.jump else []))
		var start = player.position
		var grounded = player.is_on_floor()
		yield(self, "idle_frame")
		if not is_instance_valid(player):
			reply.error = "the player freed itself on frame %d" % reply.grounded.size()
			break
		var rise = (start.y - player.position.y) / frame.dt if frame.dt > 0 else last_rise
		if _options.velocity:
			rise = -player.get(_options.velocity).y
		# Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump.
		var gaining = rise > max(SLOWEST_JUMP, last_rise + 1)
		if gaining and not was_gaining:
			reply.jumps.append(reply.grounded.size())
			# A player that moves before it decides jumps from the ground that this frame's move found.
			if _options.velocity and player.is_on_floor():
				grounded = true
		last_rise = rise
		was_gaining = gaining
		feet += player.position - start
		reply.grounded.append(grounded)
		reply.x.append(feet.x)
		reply.y.append(-feet.y)
	if is_instance_valid(player):
		player.free()
	_set_keys([], [])
	_floor.collision_layer = 0


# A setting goes to the player's property of the same name in snake case, if it has one. Those under `game` are
# named exactly.
func _spawn(config):
	var player = _scene.instance()
	for setting in config:
		var property = setting.capitalize().replace(" ", "_").to_lower()
		if setting != "game" and property in player:
			player.set(property, config[setting])
	for property in config.get("game", {}):
		player.set(property, config.game[property])
	root.add_child(player)
	return player


# Its top is at y = 0.
func _add_floor():
	var slab = CollisionShape2D.new()
	slab.shape = RectangleShape2D.new()
	slab.shape.extents = Vector2(100000, 500)
	slab.position.y = 500
	_floor.add_child(slab)
	_floor.collision_layer = 0
	_floor.collision_mask = 0
	root.add_child(_floor)


# A new floor is put right under the player's feet, by moving the player.
func _set_floor(player, present):
	_floor.collision_layer = ALL_LAYERS if present else 0
	if present:
		player.position.y = -512
		# A move stops short of the floor by a share of its length.
		for reach in [1024, 16, 1]:
			player.move_and_collide(Vector2(0, reach))
		# Inside its safe margin a rising body is pushed up, which would look like another jump.
		player.position.y -= player.get_safe_margin()


# A key that is pressed again goes up first, and one that is tapped within a frame stays down for that frame.
func _set_keys(held, pressed):
	for key in _held.duplicate():
		if key in pressed or not key in held:
			_held.erase(key)
			_send(key, false)
	for key in pressed + held:
		if not key in _held:
			_held.append(key)
			_send(key, true)


# A key is the input action of the same name. An event reaches both Input.is_action_pressed and _input.
func _send(key, pressed):
	var event = InputEventAction.new()
	event.action = _options.jump if key == "jump" else key
	event.pressed = pressed
	Input.parse_input_event(event)
