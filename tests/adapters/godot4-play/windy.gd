# Pushes the hero by everything that makes a replay hard, so that a miss in any of them moves its path.
extends Node

var _generator := RandomNumberGenerator.new()
var _gust := 0.0


func _ready() -> void:
	randomize()
	_gust = randf() + _generator.randf()
	_generator.randomize()
	_gust += _generator.randf()
	var sound := AudioStreamPlayer.new()
	sound.stream = AudioStreamWAV.new()
	var silence := PackedByteArray()
	silence.resize(12_000)
	sound.stream.data = silence
	add_child(sound)
	sound.play()
	await sound.finished
	_gust += 1
	Score.announce("level")
	FileAccess.open("user://progress.save", FileAccess.WRITE)


func _physics_process(_delta: float) -> void:
	var seen := 1 if $Notifier.is_on_screen() else 0
	$Level/Hero.wind = _gust + seen + Time.get_ticks_msec() % 7 / 7.0
