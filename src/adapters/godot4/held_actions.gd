# Works out from input events which actions are held and pressed on each frame, as a script's frames would say it.
extends RefCounted

const Buttons = preload("buttons.gd")

var _actions: Array
var _down := {}  # The events that hold each action down, by action and then by button.
var _pressed: Array = []


# The jump must come first in `actions`.
func _init(actions: Array) -> void:
	_actions = actions


static func _button_of(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key %d" % (event.physical_keycode if event.physical_keycode else event.keycode)
	return "%s %d %s" % [event.get_class(), event.device, event.get("axis" if "axis" in event else "button_index")]


static func _is_of(event: InputEvent, action: String) -> bool:
	if not action.begins_with(Buttons.RAW_KEY):
		return InputMap.has_action(action) and event.is_action(action)
	return event is InputEventKey and Buttons.raw_code(action) in [event.keycode, event.physical_keycode]


# Returns the event's actions. A jump button counts as nothing else, so that moving a press leaves no part of it behind.
func actions_of(event: InputEvent) -> Array:
	if not event.is_action_type():
		return []
	if _is_of(event, _actions[0]):
		return [_actions[0]]
	return _actions.filter(func(action: String) -> bool: return _is_of(event, action))


func see(event: InputEvent) -> void:
	for action: String in actions_of(event):
		var buttons: Dictionary = _down.get_or_add(action, {})
		var is_raw := action.begins_with(Buttons.RAW_KEY)
		if event.is_pressed() if is_raw else event.is_action_pressed(action, true):
			if buttons.is_empty() and not action in _pressed:
				_pressed.append(action)
			buttons[_button_of(event)] = event
		else:
			buttons.erase(_button_of(event))


func release_all() -> void:
	_down.clear()


# The events that hold an action down.
func holders_of(action: String) -> Array:
	return _down.get(action, {}).values()


# Ends a frame, and returns its held and pressed actions. A tap that is shorter than a frame is held for that frame.
func take() -> Dictionary:
	var pressed := _pressed
	_pressed = []
	var is_held := func(action: String) -> bool: return action in pressed or not _down.get(action, {}).is_empty()
	return {"held": _actions.filter(is_held), "pressed": pressed}
