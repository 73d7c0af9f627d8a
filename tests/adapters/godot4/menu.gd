# A developer's menu, which meddles with the player on every key.
extends CanvasLayer


func _input(_event: InputEvent) -> void:
	get_parent().set("spare_jumps", 1)
