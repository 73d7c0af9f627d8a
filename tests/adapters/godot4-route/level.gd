extends Node2D


func _ready() -> void:
	$Hero.position = Vector2(100, 0)


func _process(_delta: float) -> void:
	if Input.is_action_just_pressed("again"):
		get_tree().reload_current_scene()
