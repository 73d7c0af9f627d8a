# The script that `feelsim --godot` runs inside its copy of a Godot 4 project. Nothing here is to be copied by hand.
extends SceneTree

const Pulse = preload("pulse.gd")

# The parent of the folder that stands in for the user's saves when the engine runs in the user's real home.
const OWN_SAVES := "feelsim-saves"

var _task: Dictionary
var _live: Node


# This runs before the autoloads are made, so a live game gets its seed and its clock here.
func _init() -> void:
	# The task is passed in hexadecimal, so that no shell takes it apart.
	var hex: String = OS.get_cmdline_user_args()[-1]
	_task = JSON.parse_string(hex.hex_decode().get_string_from_utf8())
	if not _task.has("player"):
		Pulse.beat()
	if OS.get_user_data_dir().get_base_dir().get_file() == OWN_SAVES:
		_empty("user://")
	Engine.physics_jitter_fix = 0.0
	if _task.has("live"):
		_live = _part(_task.live).new(_task)


func _initialize() -> void:
	if _live:
		_live.join(self)
		return
	var stage: Node = _part("stage").new()
	root.add_child(stage)
	await stage.begin(_task.get("fps", Engine.physics_ticks_per_second))
	if _task.has("player"):
		await _part("server").new(stage, _task.player).serve()
	elif _task.has("levels_of"):
		print("\nfeelsim found ", JSON.stringify(_part("levels").new(_task.levels_of).read_all()))
	else:
		var found: Dictionary = await _part("finder").new(stage).find(_task.scene, _task.action)
		print("\nfeelsim found ", JSON.stringify(found))
	quit()


# Loads one of feelsim's scripts on demand, because compiling them all would slow each start of the engine.
func _part(part: String) -> GDScript:
	return load(get_script().resource_path.get_base_dir().path_join(part + ".gd"))


static func _empty(folder: String) -> void:
	var listing := DirAccess.open(folder)
	if not listing:
		return
	listing.include_hidden = true
	for entry: String in listing.get_directories() + listing.get_files():
		if listing.dir_exists(entry) and not listing.is_link(entry):
			_empty(folder.path_join(entry))
		listing.remove(entry)
