# Plays one request in a live level: gives the game its input and changes frame by frame, and gathers the reply.
extends RefCounted

const Conditions = preload("conditions.gd")
const Controls = preload("controls.gd")
const KeyNames = preload("key_names.gd")
const LevelState = preload("level_state.gd")
const Live = preload("live.gd")
const Variables = preload("variables.gd")

var sound_ends: Array = []  # The recording's events for the sounds that end on this frame.

var _live: Live
var _jump: String
var _scene: Dictionary
var _game_values: Dictionary
var _entries: Array
var _frame_count := 0
var _entry := -1
var _entry_end := 1  # Nothing is held on frame 0.
var _actions := {}
var _controls: Controls
var _held: Array = []
var _pressed: Array = []
var _is_settling := false  # The frame before had input, which may have been a tap that ends on this one.
var _taped := {}  # The recorded events. This dictionary and the next two are keyed by frame.
var _changes := {}
var _watched := {}
var _conditions := {}
var _scene_id := 0
var _survey_from: float
var _xs := []
var _ys := []
var _grounded := []
var _reply := {"jumps": [], "grounded": _grounded, "x": _xs, "y": _ys, "paused": [], "taps": [], "visits": [], "values": []}
var _problem := ""
var _is_cut_short := false
var _scout: RefCounted
var _report: RefCounted  # The level report, which is null until the frame of the survey.


func _init(live: Live, request: Dictionary) -> void:
	_live = live
	_jump = live.player.action
	_scene = request.scene
	_game_values = request.config.get("game", {})
	_entries = request.frames
	for entry: Dictionary in _entries:
		_frame_count += int(entry.get("repeat", 1))
	for event: Array in _scene.get("events", []):
		_taped.get_or_add(int(event[0]), []).append(event[1])
	for change: Dictionary in _scene.get("changes", []):
		_changes.get_or_add(int(change.frame), []).append(change)
	for frame: float in _scene.get("watch", []):
		_watched[int(frame)] = true
	for role: String in ["goal", "hazard"]:
		if _scene.has(role):
			_conditions[role] = Conditions.new(_scene[role], live.tracker)
	_survey_from = _scene.get("survey", INF)
	if _scene.has("saveEvery"):
		_scout = live.part("scout").new(live, _scene)
	live.tracker.player_entered.connect(_assign_game_values)


func window_size() -> Vector2i:
	for data: Dictionary in _taped.get(0, []):
		if data.get("size") is Array:
			return Vector2i(int(data.size[0]), int(data.size[1]))
	var side := func(side_name: String) -> int: return ProjectSettings.get_setting("display/window/size/" + side_name)
	return Vector2i(side.call("viewport_width"), side.call("viewport_height"))


# Plays the input of frame 0, which is only the events that the window got before the game began.
func start_input() -> void:
	_controls = Controls.new(_live.get_window(), [_live.player.action])
	_play_input([])
	_entry_end = 0


# A restored level goes on with the keys that were held when it was saved, which are those of frame 0.
func hold_first_keys() -> void:
	_learn_actions()
	_entry_end = 0
	_next_entry()
	_controls.play(_held, [], [])


func release_input() -> void:
	_controls.release_all()


# Ends the sounds that are due at this point of the frame, so that each ends before or after the player's own code as it
# did in the recording.
func end_sounds(in_tick: bool, before_player: bool) -> void:
	for data: Dictionary in sound_ends.duplicate():
		var node := _live.sounds.node_of(int(data.sound))
		var can_compare := node and node.is_inside_tree() and _live.tracker.is_present()
		var is_first: bool = can_compare and _live.tracker.body.node.is_greater_than(node)
		if data.get("inTick", false) == in_tick and (is_first or not before_player):
			sound_ends.erase(data)
			_live.sounds.end(int(data.sound))


func end_frame() -> void:
	var tracker := _live.tracker
	var tree := _live.get_tree()
	if _taped.is_empty():
		_live.sounds.advance(1.0 / _live.rate)
	var scene := tree.current_scene
	if scene and scene.get_instance_id() != _scene_id:
		_scene_id = scene.get_instance_id()
		_reply.visits.append([_live.frame, scene.scene_file_path])
	if tracker.end_frame(_jump in _pressed, _jump in _held, 1.0 / _live.rate):
		_note_player(tree)
	else:
		_note_no_player()
	var has_held := false
	for role: String in _conditions:
		has_held = _conditions[role].look(tree, _live.frame) or has_held
	if _scout and not _scout.has_begun() and tracker.is_present() and tracker.body.is_flat:
		_scout.begin(_live.snapshots())
	if _scout and _scout.has_begun():
		_scout.end_frame(_live.frame + 1 == _frame_count)
		_is_cut_short = _scout.is_over or (has_held and _scene.has("stopBelow"))
	if _report:
		_report.follow()


# Applies the next frame's changes and input. Returns false if the request is over.
func prepare_frame() -> bool:
	var frame := _live.frame
	if frame == 1 and not _actions:
		_learn_actions()
	if frame == _frame_count or _problem or _is_cut_short:
		return false
	if frame in _watched:
		_reply.values.append_array(LevelState.new(_live.get_tree(), _live.tracker).read_all(frame))
	if frame in _changes:
		_change(_changes[frame])
	if _scout:
		_scout.prepare_frame()
	var begins_entry := frame >= _entry_end
	if begins_entry or _is_settling or frame in _taped:
		_play_input(_next_entry() if begins_entry else [])
		_is_settling = begins_entry or frame in _taped
	return not _problem


func reply() -> Dictionary:
	if not _problem and not _scene.get("trial", false):
		_problem = _find_problem()
	if _problem:
		return {"error": _problem}
	if _scout:
		_reply.merge(_scout.reply)
	if _report:
		var keys := KeyNames.keys_by_action(_live.player, _live.menu_actions)
		_reply.keys = KeyNames.translated(Controls.Buttons.with_own_buttons(keys.keys()), keys)
		_reply.tracks = _report.tracks()
	if _is_cut_short:
		_reply.stoppedAt = _live.frame - 1
	elif _live.frame < _frame_count:
		_reply.quitAt = _live.frame
	while _reply.y.size() < _frame_count:
		_note_no_player()
	for role: String in _conditions:
		_reply[role + "s"] = _conditions[role].frames
	var tracker := _live.tracker
	if tracker.is_present() and not tracker.grounded and tracker.body.rise() < 0 and not _scene.get("trial", false):
		for shape: Dictionary in _live.part("level_report").new(_live).shapes([]):
			for point: Array in shape.points if shape.role in ["solid", "oneWay"] else []:
				_reply.bottom = minf(_reply.get("bottom", INF), point[1])
	_reply.about = {"scenes": true}
	if tracker.size.x > 0 and tracker.size.y > 0:
		_reply.about.merge({"width": tracker.size.x, "height": tracker.size.y})
	return _reply


func _note_player(tree: SceneTree) -> void:
	var tracker := _live.tracker
	_xs.append(snappedf(tracker.feet.x, Live.PLACE_STEP))
	_ys.append(snappedf(tracker.feet.y, Live.PLACE_STEP))
	_grounded.append(tracker.grounded)
	if tracker.jumped:
		_reply.jumps.append(_live.frame)
	if tree.paused and not tracker.body.node.can_process():
		_reply.paused.append(_live.frame)
	if _live.frame >= _survey_from:
		_survey_from = INF
		_report = _live.part("level_report").new(_live)
		_reply.shapes = _report.shapes(_conditions.goal.touched_nodes(tree) if "goal" in _conditions else [])
		if _scene.has("map"):
			_reply.map = _report.map(_scene.map)


func _note_no_player() -> void:
	_xs.append(null)
	_ys.append(null)
	_grounded.append(false)


# Maps the request's keys to actions. This waits until the game has added any actions of its own.
func _learn_actions() -> void:
	if not _scene.has("restore") or not _live.actions_by_key:
		_live.actions_by_key = KeyNames.actions_by_key(_live.player)
	_actions = _live.actions_by_key
	var used := {}
	for entry: Dictionary in _entries:
		for key: String in entry.keys:
			used[_actions.get(key)] = key
	if null in used:
		var known := ", ".join(KeyNames.keys_by_action(_live.player, []).values())
		_problem = "scene.keys: the project has no input action '%s'; it has %s" % [used[null], known]
	# A recording's events may hold actions that its frames no longer do.
	var actions := KeyNames.keys_by_action(_live.player, used.keys()) if _taped else {_live.player.action: "jump"}.merged(used)
	_controls = Controls.new(_live.get_window(), actions.keys().filter(func(action: Variant) -> bool: return action != null))


# Moves to this frame's entry, and returns the actions that it presses. A key held from frame 0 goes down on frame 1.
func _next_entry() -> Array:
	while _live.frame >= _entry_end:
		_entry += 1
		_entry_end += int(_entries[_entry].get("repeat", 1))
	var entry: Dictionary = _entries[_entry]
	_held = KeyNames.translated(entry.keys, _actions)
	return _held if _live.frame == 1 and not _scene.has("restore") else KeyNames.translated(entry.get("pressed", []), _actions)


func _play_input(pressed: Array) -> void:
	var taped: Array = _taped.get(_live.frame, [])
	_pressed = pressed
	sound_ends = taped.filter(func(data: Dictionary) -> bool: return data.has("sound"))
	_controls.play(_held, pressed, taped)
	if _jump in pressed and _controls.is_tap(_jump):
		_reply.taps.append(_live.frame)


func _change(changes: Array) -> void:
	var state := LevelState.new(_live.get_tree(), _live.tracker)
	for change: Dictionary in changes:
		var problem := state.change(change.get("node", ""), change.property, change.value)
		if problem and not _problem and not _scene.get("trial", false):
			_problem = "scene.changes: on frame %d %s" % [_live.frame, problem]


func _assign_game_values(player: Node) -> void:
	var problem := Variables.assign(player, _game_values)
	_problem = _problem if _problem else problem


func _find_problem() -> String:
	if _reply.y.count(null) == _reply.y.size():
		var advice := "give a scene that holds it, or choose another with --player"
		return "scene.path: the player, %s, never appeared in %s; %s" % [_live.player.name, _scene.path, advice]
	for role: String in _conditions:
		var problem: String = _conditions[role].problem()
		if problem:
			return "scene.%s: %s" % [role, problem]
	return ""
