# Plays feelsim's requests in the game's own level, with every script running, and answers them.
extends "live.gd"

const Playback = preload("playback.gd")
const Pulse = preload("pulse.gd")
const SceneFiles = preload("scene_files.gd")
const Variables = preload("variables.gd")

var _request: Dictionary
var _playback: Playback  # Null between two requests.
var _autoloads := {}  # By node, its variables before the first scene was ready.
var _scenes := {}  # Held, so that each is loaded once.


func _init(task: Dictionary) -> void:
	super(task)
	Sounds.hold_all()
	_receive(0)


func join(tree: SceneTree) -> void:
	for autoload: Node in tree.root.get_children():
		_autoloads[autoload] = {}
		autoload.ready.connect(func() -> void: _autoloads[autoload] = Variables.snapshot(autoload))
	super(tree)
	tree.process_frame.connect(_end_sounds.bind(false, true))
	_begin(tree)


# A headless window has no size of its own.
func _enter_tree() -> void:
	if _playback:
		get_window().size = _playback.window_size()


func _ready() -> void:
	if _playback:
		_playback.start_input()


# The game has quit.
func _exit_tree() -> void:
	if _playback:
		link.send(int(_request.id), _playback.reply())


func _begin_tick() -> void:
	super()
	_end_sounds(true, true)


func _physics_process(_delta: float) -> void:
	_end_sounds(true, false)


func _process(_delta: float) -> void:
	if not _playback:
		_restart()
		return
	_end_sounds(false, false)
	_playback.end_frame()
	next_frame()
	_playback.prepare_frame()
	if _playback.is_over():
		_answer(_playback.reply())
	elif frame % 16 == 0 and Pulse.is_due():
		link.send(int(_request.id), {"progress": frame})


func _end_sounds(in_tick: bool, before_player: bool) -> void:
	if _playback and _playback.sound_ends:
		_playback.end_sounds(in_tick, before_player)


func _receive(frames_ahead: int) -> void:
	_request = link.receive()
	if not _request:
		end_process()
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


# A frame then passes with no level, on which the buttons come up and what the game had deferred runs out.
func _answer(reply: Dictionary) -> void:
	link.send(int(_request.id), reply)
	_playback.release_input()
	_playback = null
	_receive(Engine.get_process_frames() + 2)
	_clear_level()


# This comes near to a fresh start, and no nearer: feelsim starts another engine wherever the answer must be exact.
func _restart() -> void:
	_clear_level()
	get_tree().paused = false
	Engine.time_scale = 1.0
	get_tree().root.world_2d = World2D.new()
	for autoload: Variant in _autoloads:
		if is_instance_valid(autoload):
			Variables.restore(autoload, _autoloads[autoload])
	tracker = Tracker.new(player)
	sounds = Sounds.new()
	for node: Node in get_tree().root.find_children("*", "", true, false):
		sounds.meet(node)
	_begin(get_tree())
	_playback.start_input()


func _clear_level() -> void:
	for tween: Tween in get_tree().get_processed_tweens():
		tween.kill()
	for child: Node in get_tree().root.get_children():
		if not child in _autoloads:
			child.free()
