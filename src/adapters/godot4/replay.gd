# Plays feelsim's requests in the game's own level, with every script running, and answers them.
extends "live.gd"

signal frame_passed  # Emitted on each frame on which no request is being played.

const Playback = preload("playback.gd")
const Pulse = preload("pulse.gd")
const SceneFiles = preload("scene_files.gd")
const Variables = preload("variables.gd")

const LONGEST_WAIT_FOR_PLAYER := 3600

var _request: Dictionary
var _playback: Playback
var _is_playing := false
var _autoloads := {}  # Each autoload's variables as they were before the first scene was ready.
var _scenes := {}  # The packed scenes, kept so that each is loaded only once.


func _init(task: Dictionary) -> void:
	super(task)
	Sounds.hold_all()
	_receive(0)


func join(tree: SceneTree) -> void:
	for autoload: Node in tree.root.get_children():
		_autoloads[autoload] = {}
		autoload.ready.connect(func() -> void: _autoloads[autoload] = Variables.snapshot(autoload))
	super(tree)
	_begin(tree)


# A headless window has no size of its own.
func _enter_tree() -> void:
	if _playback:
		get_window().size = _playback.window_size()


func _ready() -> void:
	if _playback:
		_start()


# Answers the current request if the game quits in the middle of it.
func _exit_tree() -> void:
	if _is_playing:
		link.send(int(_request.id), _playback.reply())


func _physics_process(_delta: float) -> void:
	_end_sounds(true, false)


func _process(_delta: float) -> void:
	if not _is_playing:
		frame_passed.emit()
		# The signal may have finished a restore. The last frame of a restore is the request's frame 0.
		if not _is_playing:
			return
	if _playback.sound_ends:
		_playback.end_sounds(false, false)
	_playback.end_frame()
	next_frame()
	if not _playback.prepare_frame():
		_answer(_playback.reply())
	elif frame % 16 == 0 and Pulse.is_due():
		link.send(int(_request.id), {"progress": frame})


func _end_tick_sounds() -> void:
	_end_sounds(true)


func _end_sounds(in_tick := false, before_player := true) -> void:
	if _is_playing and _playback.sound_ends:
		_playback.end_sounds(in_tick, before_player)


func _receive(frames_ahead: int) -> void:
	_request = link.receive()
	if not _request:
		end_process()
	_set_clock(frames_ahead)


func _set_clock(frames_ahead: int) -> void:
	start_clock(int(_request.scene.get("seed", 0)), int(_request.scene.get("clock", 0)), frames_ahead)


func _begin(tree: SceneTree) -> void:
	var path := SceneFiles.full_path(_request.scene.path)
	if not path in _scenes and ResourceLoader.exists(path):
		_scenes[path] = load(path) as PackedScene
	var scene: Node = _scenes[path].instantiate() if _scenes.get(path) else null
	if not scene:
		link.send(int(_request.id), {"error": "scene.path: " + SceneFiles.why_not(path)})
		end_process()
		return
	_playback = Playback.new(self, _request)
	add_scene(tree, scene)


# Starts the request in a level that has just been added, after restoring a saved state if the request has one.
func _start() -> void:
	# Only a recording says when sounds end, and every further call on each frame slows a replay.
	set_physics_process(_request.scene.has("events"))
	if _request.scene.has("events") and not get_tree().process_frame.is_connected(_end_sounds):
		get_tree().physics_frame.connect(_end_tick_sounds)
		get_tree().process_frame.connect(_end_sounds)
	if not _request.scene.has("restore"):
		_playback.start_input()
		_is_playing = true
		return
	for _frame: int in LONGEST_WAIT_FOR_PLAYER:
		await frame_passed
		if tracker.end_frame(false, false, 1.0 / rate):
			break
	_restore(Marshalls.base64_to_variant(_request.scene.restore))


func _restore(saved: Dictionary) -> void:
	_playback.hold_first_keys()
	if tracker.is_present():
		await snapshots().restore(saved, frame_passed)
		tracker.start_afresh()
	_set_clock(Engine.get_process_frames())
	_is_playing = true


func _answer(reply: Dictionary) -> void:
	link.send(int(_request.id), reply)
	_playback.release_input()
	_playback = null
	_is_playing = false
	_receive(Engine.get_process_frames() + 2)
	var saved: Dictionary = Marshalls.base64_to_variant(_request.scene.restore) if _request.scene.has("restore") else {}
	if saved and _snapshots and _snapshots.can_restore(saved, _request.scene.get("spare", [])):
		_playback = Playback.new(self, _request)
		_restore(saved)
		return
	# A frame passes with no level, on which the buttons come up and what the game had deferred runs out.
	_clear_level()
	get_tree().paused = false
	Engine.time_scale = 1.0
	await frame_passed
	_clear_level()
	get_tree().root.world_2d = World2D.new()
	# A level that came any earlier would have its tweens and timers stepped once before frame 0.
	await get_tree().physics_frame
	_restart()


# Starts the level again in this engine. That is only nearly a fresh start, so feelsim starts another engine wherever
# the answer must be exact.
func _restart() -> void:
	for autoload: Variant in _autoloads:
		if is_instance_valid(autoload):
			Variables.restore(autoload, _autoloads[autoload])
	tracker = Tracker.new(player)
	sounds = Sounds.new()
	for node: Node in get_tree().root.find_children("*", "", true, false):
		sounds.meet(node)
	_begin(get_tree())
	_start()


func _clear_level() -> void:
	if _snapshots:
		_snapshots.loose_ends.cancel({})
		_snapshots = null
	for tween: Tween in get_tree().get_processed_tweens():
		tween.kill()
	for child: Node in get_tree().root.get_children():
		if not child in _autoloads:
			child.free()
