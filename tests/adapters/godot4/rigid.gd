extends RigidBody2D


func _integrate_forces(state: PhysicsDirectBodyState2D) -> void:
	var stands := state.get_contact_count() > 0 and state.linear_velocity.y > -10
	if stands and Input.is_action_just_pressed("hop"):
		state.linear_velocity.y = -400
