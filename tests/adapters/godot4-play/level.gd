# The floor is at y = 150, from x = 0 to 400. The hero starts at x = 40 and runs 2 px a tick.
extends Node2D

@onready var hero: CharacterBody2D = $Hero
@onready var start := hero.position


func _ready() -> void:
	$Net.body_entered.connect(_on_net)
	$Coin.body_entered.connect(_on_coin)


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() == 20 and DisplayServer.get_name() != "headless":
		Score.announce("window")
	if hero.position.y > 300:
		hero.position = start
		hero.velocity = Vector2.ZERO


func _on_net(body: Node) -> void:
	if body == hero:
		hero.stun = 90
		Score.announce("stunned")


func _on_coin(body: Node) -> void:
	if body == hero:
		Score.coins += 1
		$Coin.queue_free()
