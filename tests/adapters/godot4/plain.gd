# Decides, then moves. Its waiting press lives in an autoload. Each switch plants a fault.
extends CharacterBody2D

const GRAVITY := 1250.0

@export var buffer := 0.13
@export var coyote := 0.09
@export var jump_speed := 500.0
@export var keeps_coyote := false
@export var cuts_only_on_release := false
@export var reads_in_process := false

var _since_ground := INF
var _may_cut := false
var _seen := false


func _process(_delta: float) -> void:
	_seen = Input.is_action_just_pressed("hop")


func _physics_process(delta: float) -> void:
	var pressed := _seen if reads_in_process else Input.is_action_just_pressed("hop")
	Saves.since_press = 0.0 if pressed else Saves.since_press + delta
	_since_ground = 0.0 if is_on_floor() else _since_ground + delta
	velocity.y += GRAVITY * delta
	var is_up := not Input.is_action_pressed("hop")
	if Input.is_action_just_released("hop") if cuts_only_on_release else is_up and _may_cut:
		velocity.y = maxf(velocity.y, velocity.y / 2)
		_may_cut = false
	if Saves.since_press <= buffer and _since_ground <= coyote:
		velocity.y = -jump_speed
		Saves.since_press = INF
		_may_cut = true
		if not keeps_coyote:
			_since_ground = INF
	move_and_slide()
