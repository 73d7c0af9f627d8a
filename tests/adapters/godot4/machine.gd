# A state machine in a level. It buffers events by the wall clock, and jumps on the tick of a landing.
extends CharacterBody2D

enum State { ASLEEP, GROUND, AIR }

var spare_jumps := 0

var _state := State.ASLEEP
var _pressed_at := -1_000_000

@onready var _coyote: Timer = $Coyote
@onready var _rules: Node = $"../Rules"


func _ready() -> void:
	await get_tree().current_scene.ready
	_state = State.AIR


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("hop"):
		_pressed_at = Time.get_ticks_msec()


func _physics_process(delta: float) -> void:
	if _state == State.ASLEEP:
		return
	velocity.y += float(_rules.get_meta("gravity")) * delta
	if _state == State.GROUND or not _coyote.is_stopped() or spare_jumps > 0:
		_try_jump()
	move_and_slide()
	if _state == State.GROUND and not is_on_floor():
		_state = State.AIR
		_coyote.start()
	elif _state == State.AIR and is_on_floor():
		_state = State.GROUND
		_try_jump()


func _try_jump() -> void:
	if Time.get_ticks_msec() - _pressed_at <= 110:
		velocity.y = -400
		_pressed_at = -1_000_000
		_state = State.AIR
		_coyote.stop()
