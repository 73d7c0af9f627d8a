extends Area2D

@export_enum("sting", "bounce", "unlock", "leave") var deed := ""


func _ready() -> void:
	body_entered.connect(_meet)


func _meet(body: Node) -> void:
	if not body is CharacterBody2D:
		return
	match deed:
		"sting":
			await get_tree().create_timer(0.3).timeout
			get_tree().reload_current_scene()
		"bounce":
			body.velocity.y = -520
		"unlock":
			$"../Gate".queue_free()
			queue_free()
		"leave":
			await get_tree().create_timer(0.5).timeout
			get_tree().change_scene_to_file("res://next.tscn")
