# What the copy of a project calls in place of the engine, where the engine's answer would differ from run to run.
extends RefCounted


static func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	generator.seed = randi()
	return generator
