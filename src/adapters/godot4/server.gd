# Plays feelsim's requests on the stage, and answers them.
extends RefCounted

const KeyNames = preload("key_names.gd")
const Link = preload("link.gd")
const Stage = preload("stage.gd")

# A script that begins in the air has no ground behind it, so the player first falls for this long.
const FALL_SECONDS := 0.6

var _stage: Stage
var _player: Dictionary
var _actions_by_key: Dictionary


func _init(stage: Stage, player: Dictionary) -> void:
	_stage = stage
	_player = player
	_actions_by_key = KeyNames.actions_by_key(player)


func serve() -> void:
	var link := Link.new()
	var request := link.receive() if link.open() else {}
	while request:
		link.send(int(request.id), await _play(request))
		request = link.receive()


func _actions(keys: Array) -> Array:
	return keys.map(func(key: String) -> String: return _actions_by_key.get(key, key))


func _play(request: Dictionary) -> Dictionary:
	var problem := await _stage.spawn(_player, request.config.get("game", {}))
	if problem:
		return {"error": problem}
	var world: Dictionary = request.get("world", {})
	if not world and not request.frames[0].grounded:
		_stage.set_floor(false)
		await _stage.wait(FALL_SECONDS)
	await _stage.align()
	var reply := {"jumps": [], "grounded": [], "x": [], "y": []}
	var start := _stage.feet() if _stage.is_alive() else Vector2.ZERO
	if world and _stage.is_alive():
		_stage.enter_room(world)
		start -= Vector2(world.start[0], world.start[1])
	var motion := {"rise": _stage.body.rise() if _stage.is_alive() else 0.0, "gaining": false}
	var at := Vector2(world.start[0], world.start[1]) if world else Vector2.ZERO
	for frame: Dictionary in request.frames:
		if not world and _stage.is_alive():
			_stage.set_floor(frame.grounded)
		if await _play_frame(frame, motion, reply):
			at = _stage.feet() - start
		elif world:
			# A game may take a fall out of the room for a death. The path then ends where it was.
			reply.grounded.append(false)
		else:
			return {"error": "the player left the scene on frame %d" % reply.y.size()}
		reply.x.append(snappedf(at.x, 1e-4))
		reply.y.append(snappedf(at.y, 1e-4))
	return reply


func _play_frame(frame: Dictionary, motion: Dictionary, reply: Dictionary) -> bool:
	if not _stage.is_alive():
		return false
	_stage.get_tree().paused = frame.get("paused", false)
	var pressed: Array = frame.get("pressed", []) + (["jump"] if frame.jump else [])
	_stage.buttons.update(_actions(frame.keys), _actions(pressed))
	var grounded := _stage.is_grounded(_player.by_contact)
	var jumped := false
	# The engine's frames are all of one length, so a long one is played as several.
	for _part: int in maxi(1, roundi(frame.dt * _stage.fps)):
		var tick := Engine.get_physics_frames()
		await _stage.advance()
		if not _stage.is_alive():
			return false
		jumped = _sees_jump(motion, Engine.get_physics_frames() != tick) or jumped
	# A player may land and take off in one tick, even one that otherwise decides before it moves.
	var ends_grounded := _stage.is_grounded(_player.by_contact)
	grounded = ends_grounded if _player.moves_first else grounded or (jumped and ends_grounded)
	if jumped:
		reply.jumps.append(reply.grounded.size())
	reply.grounded.append(grounded)
	return true


# Returns whether a jump begins. Gravity only slows a rise, so a rise that gains speed is a jump. Gains on consecutive
# ticks count as one jump.
func _sees_jump(motion: Dictionary, ticked: bool) -> bool:
	var rise := _stage.body.rise()
	var gains: bool = rise > _player.speed / 4 and rise > motion.rise + _player.speed / 500
	var is_new: bool = gains and not motion.gaining
	if gains or ticked:
		motion.gaining = gains
	motion.rise = rise
	return is_new
