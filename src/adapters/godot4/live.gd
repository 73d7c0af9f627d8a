# Sits beside a game that runs as it is, one physics tick to a frame, and sees the end of every frame. Recording and
# replaying both extend this, so that the game meets the same clock, random numbers and notifiers in both.
extends Node

const Link = preload("link.gd")
const Notifiers = preload("notifiers.gd")
const Sounds = preload("sounds.gd")
const Tracker = preload("tracker.gd")

# This priority makes the node run after all of the game's own.
const LAST := 0x7FFFFFFF
# A real game's clock has run for a moment when its first scene starts.
const SECONDS_AT_START := 1.0
const PLACE_STEP := 1e-4

var frame := 0
var rate := Engine.physics_ticks_per_second
var link := Link.new()
var player: Dictionary
var menu_actions: Array  # Godot's own actions that the game's scripts name.
var actions_by_key := {}  # The action of each key, as in the last level that was played from its start.
var tracker: Tracker
var sounds := Sounds.new()

var _notifiers := Notifiers.new()
var _snapshots: RefCounted
var _first_rows := {}
var _parts := {}
var _clock := 0  # The number of frames that the game's clock shows at frame 0.


func _init(task: Dictionary) -> void:
	player = task.player
	menu_actions = task.menu_actions
	tracker = Tracker.new(player)
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = LAST
	process_physics_priority = LAST
	if not link.open():
		end_process()


# Adds this node before the tree starts. It is an internal child, hidden from a game that counts the root's children.
func join(tree: SceneTree) -> void:
	tree.node_added.connect(_meet)
	tree.physics_frame.connect(_begin_tick)
	tree.root.add_child(self, false, INTERNAL_MODE_FRONT)


# Seeds the random numbers and resets the clock. `frames_ahead` is the engine's frame count when frame 0 begins.
func start_clock(random_seed: int, clock: int, frames_ahead: int) -> void:
	seed(random_seed)
	frame = 0
	_clock = clock
	Engine.set_meta(&"feelsim_frame_shift", clock - frames_ahead)
	_show_clock()


static func add_scene(tree: SceneTree, scene: Node) -> void:
	scene.tree_entered.connect(tree.set_current_scene.bind(scene), CONNECT_ONE_SHOT)
	tree.root.add_child(scene)


# Kills this process. Nothing is left to save, and an orderly end of a large game is slow.
static func end_process() -> void:
	OS.kill(OS.get_process_id())


# Returns the running level's snapshots, which the first call makes. There must be a player.
func snapshots() -> RefCounted:
	if not _snapshots:
		_snapshots = part("snapshots").new(self, _first_rows)
	return _snapshots


# Loads one of feelsim's scripts on demand, because compiling them all would slow the start of every replay.
func part(part_name: String) -> GDScript:
	if not part_name in _parts:
		_parts[part_name] = load(get_script().resource_path.get_base_dir().path_join(part_name + ".gd"))
	return _parts[part_name]


# Updates the notifiers and advances the clock. Call it after the frame's results have been read.
func next_frame() -> void:
	if _notifiers.has_any:
		_notifiers.update()
	frame += 1
	_show_clock()


func _meet(node: Node) -> void:
	tracker.meet(node)
	sounds.meet(node)
	_notifiers.meet(node)


func _begin_tick() -> void:
	tracker.begin_tick()


# Publishes the time that the copy of the project reads in place of the wall clock.
func _show_clock() -> void:
	Engine.set_meta(&"feelsim_usec", roundi((SECONDS_AT_START + float(_clock + frame) / rate) * 1e6))
