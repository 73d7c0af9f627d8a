# The names that feelsim's scripts have for a game's input actions.
extends RefCounted

const NOT_IN_A_KEY := " *^+,"
const SIDES: Array[String] = ["left", "right"]


static func _plain(action: String) -> String:
	var key := action.to_lower()
	for character: String in NOT_IN_A_KEY:
		key = key.replace(character, "_")
	return key


# Returns the actions that feelsim found for the player's `jump`, `left` and `right`, by key.
static func found(player: Dictionary) -> Dictionary:
	var actions := {"jump": player.action}
	for side: String in SIDES:
		if player.has(side):
			actions[side] = player[side]
	return actions


# Returns the action of every key. `jump`, `left` and `right` map to the actions that feelsim found for the player.
static func actions_by_key(player: Dictionary) -> Dictionary:
	var actions := found(player)
	for action: String in InputMap.get_actions():
		actions.get_or_add(_plain(action), action)
	return actions


static func translated(names: Array, table: Dictionary) -> Array:
	return names.map(func(each: String) -> String: return table[each])


# Returns the key of each action. Godot's `ui_` actions share buttons with the game's, so only those in `wanted` count.
static func keys_by_action(player: Dictionary, wanted: Array) -> Dictionary:
	var keys := {}
	var actions := actions_by_key(player)
	for key: String in actions:
		if not key.begins_with("ui_") or actions[key] in wanted:
			keys.get_or_add(actions[key], key)
	return keys
