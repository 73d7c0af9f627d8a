# What `feelsim --godot` runs inside its copy of a Godot 4 project. Nothing here is to be copied by hand.
extends SceneTree

const Finder = preload("finder.gd")
const Levels = preload("levels.gd")
const Server = preload("server.gd")
const Stage = preload("stage.gd")


func _initialize() -> void:
	# In hexadecimal, which no shell takes apart.
	var hex: String = OS.get_cmdline_user_args()[-1]
	var task: Dictionary = JSON.parse_string(hex.hex_decode().get_string_from_utf8())
	var stage := Stage.new()
	root.add_child(stage)
	await stage.begin(task.get("fps", Engine.physics_ticks_per_second))
	if task.has("player"):
		await Server.new(stage, task.player).serve()
	elif task.has("levels_of"):
		print("\nfeelsim found ", JSON.stringify(Levels.new(task.levels_of).read_all()))
	else:
		var found: Dictionary = await Finder.new(stage).find(task.scene, task.action)
		print("\nfeelsim found ", JSON.stringify(found))
	quit()
