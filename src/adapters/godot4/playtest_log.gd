# feelsim's recorder for playtests. It writes what the player pressed and did to user://feelsim/, and sends nothing.
# Only the game's actions are logged, and none of them while a text field has the focus.
# To remove it, delete the autoload FeelsimRecorder and the folder addons/feelsim.
extends Node

const HeldActions = preload("held_actions.gd")
const KeyNames = preload("key_names.gd")
const Tracker = preload("tracker.gd")

const FOLDER := "user://feelsim"
const HEADER := "# feelsim playtest log\nt,grounded,jumped,keys,press,paused,reset,x,y,scene"

var _keys := {}
var _held: HeldActions
var _tracker: Tracker
var _last_player := 0
var _file: FileAccess
var _seconds := 0.0


func _ready() -> void:
	# Nobody is playing when feelsim itself runs the game, so there is nothing to log.
	if Engine.has_meta(&"feelsim_usec") or "--script" in OS.get_cmdline_args():
		queue_free()
		return
	var player: Dictionary = load(get_script().resource_path.get_base_dir().path_join("found_player.gd")).PLAYER
	process_mode = PROCESS_MODE_ALWAYS
	process_physics_priority = 0x7FFFFFFF
	_keys = KeyNames.keys_by_action(player, [])
	_held = HeldActions.new(_keys.keys())
	_tracker = Tracker.new(player)
	get_tree().node_added.connect(_tracker.meet)
	get_tree().physics_frame.connect(_tracker.begin_tick)
	get_tree().root.find_children("*", "", true, false).map(_tracker.meet)
	get_window().window_input.connect(_see)
	get_window().focus_exited.connect(_held.release_all)


func _physics_process(delta: float) -> void:
	if not _tracker:
		return
	var actions := _held.take()
	var jump: String = _keys.keys()[0]
	if not _tracker.end_frame(jump in actions.pressed, jump in actions.held, delta) or not _open():
		return
	var player := _tracker.body.node
	var scene := get_tree().current_scene
	_file.store_csv_line([
		"%.6f" % _seconds,
		int(_tracker.grounded),
		int(_tracker.jumped),
		" ".join(KeyNames.translated(actions.held, _keys)),
		" ".join(KeyNames.translated(actions.pressed, _keys)),
		int(not player.can_process()),
		int(_last_player != 0 and player.get_instance_id() != _last_player),
		"%.2f" % _tracker.feet.x,
		"%.2f" % _tracker.feet.y,
		scene.scene_file_path if scene else "",
	])
	_last_player = player.get_instance_id()
	_seconds += 1.0 / Engine.physics_ticks_per_second
	# Flush twice a second, so that a crash loses half a second at most.
	if Engine.get_physics_frames() % maxi(1, Engine.physics_ticks_per_second >> 1) == 0:
		_file.flush()


# Ignores input while a text field has the focus, since letters that steer the player would give away what is typed.
func _see(event: InputEvent) -> void:
	var focus := get_viewport().gui_get_focus_owner()
	if focus is LineEdit or focus is TextEdit:
		_held.release_all()
	else:
		_held.see(event)


func _open() -> bool:
	if not _file:
		DirAccess.make_dir_recursive_absolute(FOLDER)
		var stamp := Time.get_datetime_string_from_system().replace(":", "-")
		_file = FileAccess.open("%s/play-%s-%d.csv" % [FOLDER, stamp, OS.get_process_id()], FileAccess.WRITE)
		if not _file:
			push_warning("feelsim cannot write its log in " + FOLDER)
			queue_free()
			return false
		_file.store_line(HEADER)
	return true
