# Finds the player and its jump action by trying: a player is a body that rises when an action is pressed, and not before.
extends RefCounted

const Body = preload("body.gd")
const Buttons = preload("buttons.gd")
const GroundLayers = preload("ground_layers.gd")
const KeyNames = preload("key_names.gd")
const Pulse = preload("pulse.gd")
const SceneFiles = preload("scene_files.gd")
const Stage = preload("stage.gd")
const Variables = preload("variables.gd")

const USUAL_ACTIONS: Array[String] = ["ui_accept", "ui_up", "ui_select"]
const AIMING_ACTIONS: Array[String] = ["ui_down", "ui_up"]
const USUAL_KEYS: Array[String] = ["Space", "Up", "W", "Z", "X", "C"]
const SIDE_KEYS := {"left": ["Left", "A"], "right": ["Right", "D"]}
# Actions with these words in their names are not tried: they would end the search, or change the game during it.
const RISKY_WORDS: Array[String] = [
	"quit", "exit", "pause", "menu", "restart", "reset", "reload", "fullscreen", "escape", "debug"
]
const LEAST_RISE := 0.6  # The upward speed, in metres a second, above which a body counts as rising.
const MOST_SETTINGS := 3  # The most scenes in which one script is tried.
const ROUNDS: Array[Dictionary] = [
	{"warm_up": 0.0},
	{"warm_up": 3.0},
	{"warm_up": 0.0, "ground_layers": GroundLayers.ALL},
	{"warm_up": 3.0, "ground_layers": GroundLayers.ALL},
]

var _stage: Stage
var _ground := GroundLayers.new()
var _broken: Array[String] = []  # The scenes that do not load.


func _init(stage: Stage) -> void:
	_stage = stage
	stage.shows_pulse = true


# Returns the players that jump, and what was tried. `scene` and `action` are the user's choices, or empty.
func find(scene: String, action: String) -> Dictionary:
	var found := {"rate": Engine.physics_ticks_per_second, "players": []}
	found.engine = "Godot %d.%d.%d" % Engine.get_version_info().values().slice(0, 3)
	found.actions = [action] if action else _likely_actions()
	if action and not Buttons.exists(action):
		var known := ", ".join(_likely_actions())
		found.problem = "the project has no input action '%s'; it has %s" % [action, known]
		return found
	var groups := _candidates(scene)
	found.broken = _broken
	if scene and not groups and not _broken:
		var path := SceneFiles.full_path(scene.trim_prefix("res://").get_slice(":", 0))
		var has_no_body := "%s is no scene with a scripted character or rigid body there" % scene
		found.problem = has_no_body if ResourceLoader.exists(path) else SceneFiles.why_not(path)
	found.tried = groups.values().map(func(group: Array) -> String: return group[0].name)
	# The later rounds are for a player that an intro holds still, or that feels for the ground on a layer of its own.
	for terms: Dictionary in ROUNDS:
		for group: Array in groups.values():
			var player := await _first_that_jumps(group, found.actions, terms)
			if player:
				found.players.append(player)
		if found.players:
			break
	await _stage.clear()
	return found


func _likely_actions() -> Array[String]:
	var named: Array[String] = []
	var others: Array[String] = []
	for action: String in InputMap.get_actions():
		var lower := action.to_lower()
		var is_in_name := func(word: String) -> bool: return word in lower
		if "jump" in lower:
			named.append(action)
		elif not lower.begins_with("ui_") and not RISKY_WORDS.any(is_in_name):
			others.append(action)
	named.sort_custom(func(a: String, b: String) -> bool: return [a.length(), a] < [b.length(), b])
	others.append_array(USUAL_ACTIONS)
	for key: String in USUAL_KEYS:
		others.append(Buttons.RAW_KEY + key)
	return named + others


# Returns, for each script, the bodies that use it: those in their own scenes first, then in the main scene, then
# others.
func _candidates(choice: String) -> Dictionary:
	var parts := choice.trim_prefix("res://").split(":", true, 1)
	var main := SceneFiles.full_path(ProjectSettings.get_setting("application/run/main_scene", ""))
	var groups := {}
	for path: String in [SceneFiles.full_path(parts[0])] if choice else SceneFiles.under("res://"):
		Pulse.beat()
		var scene := SceneFiles.instantiate(path)
		if not scene:
			_broken.append_array([path] if FileAccess.file_exists(path) else [])
			continue
		for node: Node in [scene] + scene.find_children("*", "", true, false):
			_ground.count(node)
			var place := str(scene.get_path_to(node))
			var script := _script_of(node, scene) if Body.can_be_player(node) else ""
			if not script or (parts.size() > 1 and place != parts[1]):
				continue
			var name := path.trim_prefix("res://") + ("" if node == scene else ":" + place)
			var rank := 0 if node == scene else 1 if path == main else 2
			var entry := {"scene": path, "node": place, "name": name, "rank": rank, "script": script}
			entry.mask = node.collision_mask
			groups.get_or_add(script, []).append(entry)
		scene.free()
	for group: Array in groups.values():
		group.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return [a.rank, a.name] < [b.rank, b.name])
	return groups


# Returns the path of the body's script, or "". Its parent's script counts only if the parent is a small scene's root.
func _script_of(body: Node, scene: Node) -> String:
	var script := Body.script_of(body)
	var above := body.get_parent()
	var is_from_above: bool = above and above.get_script() and above.get_script().resource_path == script
	var is_wrapped := above == scene and scene.get_child_count() < 8
	return script if body.get_script() or is_wrapped or not is_from_above else ""


func _first_that_jumps(group: Array, actions: Array, terms: Dictionary) -> Dictionary:
	for whole: bool in [false, true]:
		for place: Dictionary in group.slice(0, MOST_SETTINGS):
			if whole and place.node == "." and not _stage.muted:
				continue
			var player := {"whole": whole, "ground_layers": _ground.likeliest_for(place.mask)}
			player.merge(terms, true)
			player.merge(place)
			if await _jumps_with_one_of(player, actions):
				return player
	return {}


# Returns whether some action makes the player jump. If so, it adds that action and its measurements to `player`.
func _jumps_with_one_of(player: Dictionary, actions: Array) -> bool:
	if await _stage.spawn(player, {}):
		return false
	player.by_contact = _stage.body.senses_floor()
	for action: String in actions:
		if not _stage.is_alive() and await _stage.spawn(player, {}):
			return false
		if not await _rise_with([action]):
			continue
		# An earlier action may have caused the rise, or the body may rise by itself, so check on a fresh player.
		if await _stage.spawn(player, {}) or await _rise_with([]):
			return false
		var jump := {} if await _stage.spawn(player, {}) else await _rise_with([action])
		if jump and await _comes_down([action]):
			player.merge(jump)
			player.merge({"action": action, "muted": ", ".join(_stage.muted)})
			await _describe(player)
			player.keys = _other_keys(player)
			return true
		await _stage.spawn(player, {})
	return false


# Adds to `player` its exported numbers, its size, and the actions that move it left and right.
func _describe(player: Dictionary) -> void:
	var unstarted: Node = load(player.scene).instantiate()
	player.merge(Variables.exported_numbers(unstarted.get_node(player.node)))
	unstarted.free()
	for side: String in SIDE_KEYS:
		for action: String in _likely_to_steer(side):
			if await _stage.spawn(player, {}):
				return
			var size := _stage.body.outline().size
			player.merge({"width": snappedf(size.x, 1e-3), "height": snappedf(size.y, 1e-3)})
			player.is_flat = _stage.body.is_flat
			if _stage.body.node is CharacterBody2D:
				player.constant_on_slopes = _stage.body.node.floor_constant_speed
			var before := _stage.feet().x
			_stage.buttons.update([action], [])
			await _stage.wait(0.4)
			var moved := _stage.feet().x - before if _stage.is_alive() else 0.0
			if moved * (1 if side == "right" else -1) > _stage.metre / 50:
				player[side] = action
				break


# Returns the keys of the game's other actions, except those that share a button with jumping or steering.
func _other_keys(player: Dictionary) -> Array:
	var keys := KeyNames.keys_by_action(player, AIMING_ACTIONS)
	var known: Array = KeyNames.found(player).values()
	var is_other := func(action: String) -> bool: return action in keys and not Buttons.presses_any(action, known)
	var others := Buttons.with_own_buttons((_likely_actions() + AIMING_ACTIONS).filter(is_other))
	return KeyNames.translated(others, keys)


func _likely_to_steer(side: String) -> Array[String]:
	var likely: Array[String] = []
	var actions := _likely_actions().filter(func(action: String) -> bool: return not action.begins_with(Buttons.RAW_KEY))
	likely.append_array(actions.filter(func(action: String) -> bool: return side in action.to_lower()))
	likely.append("ui_" + side)
	for key: String in SIDE_KEYS[side]:
		likely.append(Buttons.RAW_KEY + key)
	return likely


# Holds the actions for a moment and lets go. Returns how the body began to rise, or {} if it did not.
func _rise_with(actions: Array) -> Dictionary:
	for held: Array in [actions, []]:
		_stage.buttons.update(held, [])
		for _frame: int in ceili(0.25 * _stage.fps):
			var before := _stage.feet().y if _stage.is_alive() else 0.0
			await _stage.advance()
			if not _stage.is_alive():
				return {}
			var rise := _stage.body.rise()
			if rise > LEAST_RISE * _stage.metre:
				var moved := _stage.feet().y - before > rise / _stage.fps / 4
				return {"speed": rise, "moves_first": not moved}
	return {}


# Returns whether the body falls again after it rises. A body that only flies or walks up the screen does not.
func _comes_down(actions: Array) -> bool:
	_stage.buttons.update(actions, [])
	await _stage.wait(0.1)
	_stage.buttons.update([], [])
	var highest := 0.0
	for _frame: int in ceili(5 * _stage.fps):
		await _stage.advance()
		if not _stage.is_alive():
			break
		highest = maxf(highest, _stage.feet().y)
		if _stage.feet().y < highest / 2:
			return true
	return false
