extends CharacterBody2D

@export var jump_speed := 300.0
var stun := 0
var wind := 0.0


func _physics_process(delta: float) -> void:
	stun = maxi(stun - 1, 0)
	velocity.y += 1200 * delta
	velocity.x = 0.0 if stun > 0 else 120 * Input.get_axis("go_left", "go_right") + wind
	if Input.is_action_just_pressed("Hop") and is_on_floor() and stun == 0:
		velocity.y = -jump_speed
		Score.announce("jumped")
	move_and_slide()
