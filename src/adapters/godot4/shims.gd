# What the copy of a project calls in place of the engine, where the engine's answer would differ from run to run.
extends RefCounted

const MOST_TIMERS := 256

static var timers: Array = []  # The latest that the game asked the tree for, each with the node that asked.


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = randi()
	return generator


# The tree does not list its timers, and a search must be able to call them off.
static func create_timer(maker: Variant, seconds: float, always := true, in_tick := false, unscaled := false) -> SceneTreeTimer:
	# The game then fails in its own script, as it would have.
	if not maker.get_tree():
		return null
	var timer: SceneTreeTimer = maker.get_tree().create_timer(seconds, always, in_tick, unscaled)
	if maker is Node:
		timers = timers.slice(1 - MOST_TIMERS) + [[timer, maker]]
	return timer
