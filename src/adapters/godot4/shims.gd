# What the copy of a project calls in place of the engine, where the engine's answer would differ from run to run.
extends RefCounted

const MOST_TIMERS := 256

static var timers: Array = []  # The latest timers that the game asked the tree for, each with the node that asked.


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = randi()
	return generator


# Creates a timer and remembers it, since the tree does not list its timers and a search must be able to cancel them.
static func create_timer(maker: Variant, seconds: float, always := true, in_tick := false, unscaled := false) -> SceneTreeTimer:
	# Outside the tree, null makes the game fail in its own script, as it would have without this shim.
	if not maker.get_tree():
		return null
	var timer: SceneTreeTimer = maker.get_tree().create_timer(seconds, always, in_tick, unscaled)
	if maker is Node:
		timers = timers.slice(1 - MOST_TIMERS) + [[timer, maker]]
	return timer
