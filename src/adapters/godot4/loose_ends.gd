# Finds and cancels what a game has begun and a save cannot hold: functions that await, the tree's timers and new
# tweens. Left alone, a death that began in one trial would end in the next.
extends RefCounted

const Parts = preload("parts.gd")
const Shims = preload("shims.gd")

const AWAITED := {
	"AnimatedSprite2D": [&"animation_finished", &"animation_looped"],
	"AnimationMixer": [&"animation_finished"],
	"Timer": [&"timeout"],
	"AudioStreamPlayer": [&"finished"],
	"AudioStreamPlayer2D": [&"finished"],
}

var _tree: SceneTree
var _player: Node
# The signals whose awaits are cancelled: the player's, and those that nothing awaited at the start. The others drive
# the level's own loops.
var _signals: Array[Signal] = []
var _players_signals: Array[Signal] = []
var _first_tweens: Array[Tween]
# A timekeeper is a node outside the player that had a timer at the start. This maps its instance id to its part id.
var _timekeepers := {}


func _init(tree: SceneTree, parts: Parts, player: Node) -> void:
	_tree = tree
	_player = player
	_first_tweens = tree.get_processed_tweens()
	var makers := _running_timers().map(func(timer: Array) -> Variant: return timer[1])
	for id: int in parts.paths:
		var node: Node = parts.objects[id]
		var is_players := node == player or player.is_ancestor_of(node)
		if node in makers and not is_players:
			_timekeepers[node.get_instance_id()] = id
		for kind: String in AWAITED:
			for signal_name: StringName in AWAITED[kind] if node.is_class(kind) else []:
				var awaited := Signal(node, signal_name)
				if is_players or not _awaits_of(awaited):
					_signals.append(awaited)
				if is_players:
					_players_signals.append(awaited)


# Whether a save would now lose what the player, the level or something that was `touched` is in the middle of.
func has_any(touched: Array) -> bool:
	for timer: Array in _running_timers():
		var maker: Node = timer[1]
		var is_near := func(node: Variant) -> bool:
			return is_instance_valid(node) and (node == maker or node.owner == maker or node.is_ancestor_of(maker))
		var is_at_top := maker.get_parent() == _tree.root
		if not maker.get_instance_id() in _timekeepers and (is_at_top or ([_player] + touched).any(is_near)):
			return true
	return _players_signals.any(func(awaited: Signal) -> bool: return not _awaits_of(awaited).is_empty())


# Returns the seconds left on each timekeeper's timer, by part id.
func times_left() -> Dictionary:
	var times := {}
	for timer: Array in _running_timers():
		if timer[1].get_instance_id() in _timekeepers:
			times[_timekeepers[timer[1].get_instance_id()]] = timer[0].time_left
	return times


# Cancels the loose ends. A timekeeper's timer that is listed in `times` is set to that time instead.
func cancel(times: Dictionary) -> void:
	for timer: Array in _running_timers():
		var keeper: Variant = _timekeepers.get(timer[1].get_instance_id())
		if keeper in times:
			timer[0].time_left = times[keeper]
		else:
			_disconnect(timer[0].timeout, timer[0].timeout.get_connections())
	for awaited: Signal in _signals:
		_disconnect(awaited, _awaits_of(awaited))
	# New tweens are spared once an original tween has ended, since its successor may be moving a platform.
	if _first_tweens.all(func(tween: Tween) -> bool: return tween.is_valid()):
		for tween: Tween in _tree.get_processed_tweens():
			if not tween in _first_tweens:
				tween.kill()


# Returns the running timers that something listens to, each as [timer, the node that made it].
static func _running_timers() -> Array:
	var is_running := func(timer: Array) -> bool:
		return is_instance_valid(timer[1]) and timer[0].time_left > 0 and not timer[0].timeout.get_connections().is_empty()
	Shims.timers = Shims.timers.filter(is_running)
	return Shims.timers


static func _awaits_of(awaited: Signal) -> Array:
	var connections := awaited.get_connections() if is_instance_id_valid(awaited.get_object_id()) else []
	if connections.is_empty():
		return connections
	# An await is known by its method's name. GDScript would take a call that returns the listener for a missing
	# `await`.
	var is_await := func(connection: Dictionary) -> bool:
		return connection.callable.get_method() == &"_signal_callback"
	return connections.filter(is_await)


static func _disconnect(from: Signal, connections: Array) -> void:
	for connection: Dictionary in connections:
		if from.is_connected(connection.callable):
			from.disconnect(connection.callable)
