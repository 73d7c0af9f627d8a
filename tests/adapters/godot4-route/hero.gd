extends CharacterBody2D

@export var jump_speed := 360.0


func _physics_process(delta: float) -> void:
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = -jump_speed
	elif Input.is_action_just_released("jump") and velocity.y < 0:
		velocity.y /= 2
	velocity.y = minf(velocity.y + 1100 * delta, 500)
	velocity.x = move_toward(velocity.x, 140 * Input.get_axis("west", "east"), 900 * delta)
	move_and_slide()
