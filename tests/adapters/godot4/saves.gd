# State that outlives a player, and a save file.
extends Node

var since_press := INF


func _ready() -> void:
	FileAccess.open("user://progress.save", FileAccess.WRITE).store_string("overwritten")
