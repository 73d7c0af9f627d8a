# Presses input actions as a keyboard or a pad would, so that both `Input` and `_input` see them.
extends RefCounted

# This prefix names a key in place of an action, as in "key:Space", for a game that reads keys itself.
const RAW_KEY := "key:"

var _held: Array[String] = []


static func raw_code(action: String) -> Key:
	return OS.find_keycode_from_string(action.trim_prefix(RAW_KEY))


static func exists(action: String) -> bool:
	if action.begins_with(RAW_KEY):
		return raw_code(action) != KEY_NONE
	return InputMap.has_action(action)


# Keeps only the first of the actions that share a button, since releasing one of them would release the others.
static func with_own_buttons(actions: Array) -> Array:
	var by_button := {}
	for action: String in actions:
		var event := _event(action, true)
		by_button.get_or_add(event.physical_keycode if event is InputEventKey else event.as_text(), action)
	return by_button.values()


# Whether pressing this action would press one of the others too.
static func presses_any(action: String, others: Array) -> bool:
	var event := _event(action, true)
	for other: String in others:
		if event.is_match(_event(other, true)) if other.begins_with(RAW_KEY) else event.is_action(other):
			return true
	return false


# Sends the events for the next frame, which the engine delivers when that frame begins. A held action that is pressed
# again is released first.
func update(held: Array, pressed: Array) -> void:
	for action: String in _held.duplicate():
		if action in pressed or not action in held:
			_held.erase(action)
			Input.parse_input_event(_event(action, false))
	for action: String in pressed + held:
		if not action in _held and exists(action):
			_held.append(action)
			Input.parse_input_event(_event(action, true))


# Makes an event for the action. It uses a bound key or button if it can, since some input buffers ignore an
# InputEventAction.
static func _event(action: String, down: bool) -> InputEvent:
	var event: InputEvent = null
	if action.begins_with(RAW_KEY):
		event = InputEventKey.new()
		event.keycode = raw_code(action)
	else:
		event = _bound_event(action)
	if event is InputEventKey:
		event.keycode = event.keycode if event.keycode != KEY_NONE else event.physical_keycode
		if event.physical_keycode == KEY_NONE:
			event.physical_keycode = event.keycode
	if event.device == -1:
		event.device = 0
	event.pressed = down
	return event


static func _bound_event(action: String) -> InputEvent:
	for kind: String in ["InputEventKey", "InputEventJoypadButton", "InputEventMouseButton"]:
		for event: InputEvent in InputMap.action_get_events(action):
			if event.is_class(kind):
				return event.duplicate()
	var plain := InputEventAction.new()
	plain.action = action
	return plain
