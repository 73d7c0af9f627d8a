# Has a double jump.
extends CharacterBody3D

var _may_jump_again := false


func _physics_process(delta: float) -> void:
	velocity.y -= 10 * delta
	_may_jump_again = _may_jump_again or is_on_floor()
	if Input.is_action_just_pressed("hop") and _may_jump_again:
		velocity.y = 5
		_may_jump_again = is_on_floor()
	move_and_slide()
