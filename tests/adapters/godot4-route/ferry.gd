extends AnimatableBody2D


func _ready() -> void:
	var tween := create_tween().set_loops()
	tween.tween_property(self, "position:x", 440.0, 1.5)
	tween.tween_property(self, "position:x", 290.0, 1.5)
