# Ends sounds on known frames. The mixer runs by the wall clock, and games wait for `finished` to go on.
extends RefCounted

# A sound is known by the order in which its node first entered the tree.
signal ended(number: int)

# A playback speed so slow that no sound ends by itself.
const STANDSTILL := 1e-6

var _nodes := {}  # Each sound's node, by its number.
var _numbers := {}  # Each sound's number, by its node's instance id.
var _playing := {}  # Each playing sound's playback and remaining seconds, by its number.


static func hold_all() -> void:
	AudioServer.playback_speed_scale = STANDSTILL


# Numbers the node if it plays sound. Call it for each node that enters the tree.
func meet(node: Node) -> void:
	var is_sound := node is AudioStreamPlayer or node is AudioStreamPlayer2D or node is AudioStreamPlayer3D
	if not is_sound or node.get_instance_id() in _numbers:
		return
	var number := _numbers.size()
	_numbers[node.get_instance_id()] = number
	_nodes[number] = node
	node.finished.connect(func() -> void: ended.emit(number))


func node_of(number: int) -> Node:
	return _nodes[number] if is_instance_valid(_nodes.get(number)) else null


func end(number: int) -> void:
	var node := node_of(number)
	if node and node.is_inside_tree():
		node.stop()
		node.finished.emit()


# Ends each sound once it has played for its length. This is for runs with no recording to say when the sounds ended.
func advance(seconds: float) -> void:
	if _nodes.is_empty():
		return
	for number: int in _nodes.keys():
		var node := node_of(number)
		if not node:
			_nodes.erase(number)
		elif node.has_stream_playback() and not node.stream_paused:
			var playback: AudioStreamPlayback = node.get_stream_playback()
			if _playing.get(number, [null])[0] != playback:
				_playing[number] = [playback, _length_of(node.stream)]
			_playing[number][1] -= seconds * node.pitch_scale
			if _playing[number][1] <= 0:
				_playing.erase(number)
				end(number)


static func _length_of(stream: AudioStream) -> float:
	var loops: bool = stream.get("loop") or stream.get("loop_mode")
	return INF if loops or stream.get_length() <= 0 else stream.get_length()
