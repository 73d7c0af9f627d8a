# Gives a live game its input. A recording's own events are played wherever they agree with the script's frames.
# Elsewhere, and without a recording, the frames decide, so that a press can be moved or removed by editing them.
extends RefCounted

const Buttons = preload("buttons.gd")
const Events = preload("events.gd")
const HeldActions = preload("held_actions.gd")

const WINDOW_NOTIFICATIONS := {
	"enter": [Node.NOTIFICATION_WM_MOUSE_ENTER],
	"exit": [Node.NOTIFICATION_WM_MOUSE_EXIT],
	"focus": [Node.NOTIFICATION_WM_WINDOW_FOCUS_IN, Node.NOTIFICATION_APPLICATION_FOCUS_IN],
	"blur": [Node.NOTIFICATION_WM_WINDOW_FOCUS_OUT, Node.NOTIFICATION_APPLICATION_FOCUS_OUT],
}

var _window: Window
var _actions: Array
var _buttons := Buttons.new()
var _recorded: HeldActions
var _sent: HeldActions  # Follows only those recorded events that were sent to the game.
# The actions on which the frames disagree with the recorded events. Each stays here until both have released it.
var _edited: Array = []


# The jump must come first in `actions`.
func _init(window: Window, actions: Array) -> void:
	_window = window
	_actions = actions
	_recorded = HeldActions.new(actions)
	_sent = HeldActions.new(actions)


# Sends the input for the next frame. `taped` holds the recording's events for that frame.
func play(held: Array, pressed: Array, taped: Array) -> void:
	var inputs: Array[InputEvent] = []
	for data: Dictionary in taped:
		var event := Events.from_data(data)
		if event:
			inputs.append(event)
			_recorded.see(event)
		else:
			_play_window_event(data)
	var own := _recorded.take()
	for action: String in _actions:
		var agrees: bool = (action in held) == (action in own.held) and (action in pressed) == (action in own.pressed)
		if not agrees and not action in _edited:
			_edited.append(action)
	# Only accumulated events wait for the next frame, as a device's do.
	var accumulates := Input.use_accumulated_input
	Input.use_accumulated_input = true
	for event: InputEvent in inputs:
		if not _recorded.actions_of(event).any(_edited.has):
			_send(event)
	_play_edited(held, pressed)
	Input.use_accumulated_input = accumulates
	_edited = _edited.filter(func(action: String) -> bool: return action in held or action in own.held)


# Whether an action that was pressed on this frame is already released. Only a recorded press can be that short.
func is_tap(action: String) -> bool:
	return not action in _edited and _sent.holders_of(action).is_empty()


func release_all() -> void:
	_edited = _actions.duplicate()
	_play_edited([], [])


func _play_edited(held: Array, pressed: Array) -> void:
	var by_hand := []
	for action: String in _edited:
		if action in pressed or not action in held:
			for event: InputEvent in _sent.holders_of(action):
				_send(Events.released(event))
		if _sent.holders_of(action).is_empty():
			by_hand.append(action)
	_buttons.update(held.filter(by_hand.has), pressed.filter(by_hand.has))


func _send(event: InputEvent) -> void:
	_sent.see(event)
	Input.parse_input_event(event)


func _play_window_event(data: Dictionary) -> void:
	if data.get("size") is Array:
		_window.size = Vector2i(int(data.size[0]), int(data.size[1]))
	var what: String = str(data.get("window"))
	if what == "blur":
		_recorded.release_all()
		_sent.release_all()
		for action: StringName in InputMap.get_actions().filter(Input.is_action_pressed):
			Input.action_release(action)
	for notice: int in WINDOW_NOTIFICATIONS.get(what, []):
		_window.propagate_notification(notice)
