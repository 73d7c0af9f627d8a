# Runs the game in its window at its normal speed, and sends feelsim the input and the player's place on every frame.
extends "live.gd"

const Events = preload("events.gd")
const HeldActions = preload("held_actions.gd")
const KeyNames = preload("key_names.gd")
const SceneFiles = preload("scene_files.gd")

const MARK_KEY := KEY_F9
const MICROSECONDS_BETWEEN_SENDS := 200_000
# A game that has fallen further behind than this does not hurry to catch up, and is drawn however late it is.
const MOST_MICROSECONDS_BEHIND := 150_000

var _first_scene: String  # The scene to start in, or empty for the main scene.
var _keys := {}
var _held: HeldActions
var _unsent := {}
var _due := 0.0  # When this frame should end, in microseconds.
var _sent_at := 0
var _drawn_at := 0
var _own_time := 0  # Microseconds spent on recording.


func _init(task: Dictionary) -> void:
	super(task)
	_first_scene = task.scene
	_clear_unsent()
	start_clock(int(task.seed), 0, 0)


func join(tree: SceneTree) -> void:
	super(tree)
	var path: String = ProjectSettings.get_setting("application/run/main_scene", "")
	path = SceneFiles.full_path(_first_scene) if _first_scene else path
	var packed := load(path) as PackedScene if ResourceLoader.exists(path) else null
	if not packed:
		var problem := "the main scene does not load" if path else "the project has no main scene; choose one in Godot"
		link.send(0, {"error": SceneFiles.why_not(path) if _first_scene else problem})
		end_process()
		return
	link.send(0, {"scene": packed.resource_path})
	add_scene(tree, packed.instantiate())


func _enter_tree() -> void:
	var window := get_window()
	_note_size()
	window.size_changed.connect(_note_size)
	window.window_input.connect(_note_input)
	window.mouse_entered.connect(_note.bind({"window": "enter"}))
	window.mouse_exited.connect(_note.bind({"window": "exit"}))
	window.focus_entered.connect(_note.bind({"window": "focus"}))
	window.focus_exited.connect(_note_blur)
	sounds.ended.connect(func(number: int) -> void: _note({"sound": number, "inTick": Engine.is_in_physics_frame()}))


func _exit_tree() -> void:
	_send()


func _process(_delta: float) -> void:
	var began := Time.get_ticks_usec()
	# By now the game has added any actions of its own.
	if not _held:
		_keys = KeyNames.keys_by_action(player, menu_actions)
		_held = HeldActions.new(_keys.keys())
	var actions := _held.take()
	var row := {"keys": KeyNames.translated(actions.held, _keys), "pressed": KeyNames.translated(actions.pressed, _keys)}
	if tracker.end_frame(player.action in actions.pressed, player.action in actions.held, 1.0 / rate):
		row.at = [snappedf(tracker.feet.x, PLACE_STEP), snappedf(tracker.feet.y, PLACE_STEP)]
	_unsent.frames.append(row)
	next_frame()
	if began - _sent_at >= MICROSECONDS_BETWEEN_SENDS:
		_send()
	_own_time += Time.get_ticks_usec() - began
	_keep_pace()


# Waits until the frame is due, since with a fixed frame rate the engine ignores its own limit and runs as fast as it
# can. On a slow machine, frames go undrawn so that the game keeps its speed.
func _keep_pace() -> void:
	var now := Time.get_ticks_usec()
	_due = maxf(_due + 1e6 / rate, now - MOST_MICROSECONDS_BEHIND) if frame > 1 else float(now)
	var is_late := now > _due + 1e6 / rate
	if RenderingServer.render_loop_enabled:
		_drawn_at = now
	RenderingServer.render_loop_enabled = not is_late or now - _drawn_at > MOST_MICROSECONDS_BEHIND
	OS.delay_usec(maxi(0, int(_due) - now))


func _note(data: Dictionary) -> void:
	_unsent.events.append([frame, data])


func _note_size() -> void:
	_note({"size": [get_window().size.x, get_window().size.y]})


# The engine lets go of every button when the window loses the focus.
func _note_blur() -> void:
	_note({"window": "blur"})
	if _held:
		_held.release_all()


func _note_input(event: InputEvent) -> void:
	var began := Time.get_ticks_usec()
	var data := Events.to_data(event)
	if data:
		_note(data)
	if data and _held:
		_held.see(event)
	if event is InputEventKey and event.keycode == MARK_KEY and event.pressed and not event.echo:
		_unsent.marks.append(frame)
	_own_time += Time.get_ticks_usec() - began


func _send() -> void:
	_unsent.ownSeconds = _own_time / 1e6
	link.send(0, _unsent)
	_clear_unsent()
	_sent_at = Time.get_ticks_usec()


func _clear_unsent() -> void:
	_unsent = {"frames": [], "events": [], "marks": []}
