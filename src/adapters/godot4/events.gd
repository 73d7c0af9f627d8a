# Converts input events to and from the plain data in a recording's file.
extends RefCounted

# InputEventAction is left out: no device sends one, so it came from the game, which will send it again.
const CLASSES: Array[String] = [
	"InputEventKey", "InputEventMouseButton", "InputEventMouseMotion", "InputEventJoypadButton",
	"InputEventJoypadMotion", "InputEventScreenTouch", "InputEventScreenDrag", "InputEventPanGesture",
	"InputEventMagnifyGesture",
]
const PREFIX := "InputEvent"
const PLAIN_TYPES: Array[int] = [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2]

static var _defaults := {}


# Returns the default value of each plain property of an event class. A file can set only these properties.
static func _defaults_of(kind: String) -> Dictionary:
	if not kind in _defaults:
		var fresh: InputEvent = ClassDB.instantiate(kind)
		_defaults[kind] = {}
		for property: Dictionary in fresh.get_property_list():
			if property.type in PLAIN_TYPES and not property.name.begins_with("resource_"):
				_defaults[kind][property.name] = fresh.get(property.name)
	return _defaults[kind]


# Returns the event as data, or {} for an event that a replay will make by itself, such as a click made from a touch.
static func to_data(event: InputEvent) -> Dictionary:
	if not event.get_class() in CLASSES or event.device == InputEvent.DEVICE_ID_EMULATION:
		return {}
	var data := {"input": event.get_class().trim_prefix(PREFIX)}
	var defaults := _defaults_of(event.get_class())
	for property: String in defaults:
		var value: Variant = event.get(property)
		if value != defaults[property]:
			data[property] = [value.x, value.y] if value is Vector2 else value
	return data


# Returns the event that the data describes, or null if it is not an input event.
static func from_data(data: Dictionary) -> InputEvent:
	var kind := PREFIX + str(data.get("input"))
	if not kind in CLASSES:
		return null
	var event: InputEvent = ClassDB.instantiate(kind)
	var defaults := _defaults_of(kind)
	for property: String in data:
		var value: Variant = data[property]
		if property in defaults:
			event.set(property, Vector2(value[0], value[1]) if value is Array and value.size() == 2 else value)
	return event


static func released(event: InputEvent) -> InputEvent:
	var up: InputEvent = event.duplicate()
	up.set("axis_value" if up is InputEventJoypadMotion else "pressed", 0)
	up.set("echo", false)
	return up
