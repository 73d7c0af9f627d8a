# An ordinary player, which knows nothing of feelsim.
extends KinematicBody2D

const GRAVITY = 1200.0
const JUMP_SPEED = 400.0
# Rounding must not decide a press on the very edge of a window.
const SLACK = 0.000001

export var buffer = 0.12
export var coyote = 0.1

var _velocity = Vector2.ZERO
var _since_press = INF
var _since_ground = INF


func _physics_process(delta):
	_since_press = 0.0 if Input.is_action_just_pressed("jump") else _since_press + delta
	_since_ground = 0.0 if is_on_floor() else _since_ground + delta
	_velocity.y += GRAVITY * delta
	if _since_press <= buffer + SLACK and _since_ground <= coyote + SLACK:
		_since_press = INF
		_since_ground = INF
		_velocity.y = -JUMP_SPEED
	_velocity = move_and_slide(_velocity, Vector2.UP)
