# Tells feelsim that the engine is still at work, so that long work is not taken for a script that hangs.
extends RefCounted

const MILLISECONDS_APART := 100

static var _due := 0


static func is_due() -> bool:
	if Time.get_ticks_msec() < _due:
		return false
	_due = Time.get_ticks_msec() + MILLISECONDS_APART
	return true


static func beat() -> void:
	if is_due():
		print("\nfeelsim pulse")
