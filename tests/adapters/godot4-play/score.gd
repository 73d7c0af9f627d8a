extends Node

var coins := 0


# Tells the test how far the game has come, so that it need not guess how fast the machine is.
func announce(what: String) -> void:
	if OS.has_environment("PLAY_SIGNS"):
		FileAccess.open(OS.get_environment("PLAY_SIGNS").path_join(what), FileAccess.WRITE)


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.keycode == KEY_ESCAPE:
		get_tree().quit()
