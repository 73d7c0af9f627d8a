# The connection to feelsim, which carries a line of JSON for each message.
extends RefCounted

const NEWLINE := 10

var _peer := StreamPeerTCP.new()
var _lines: Array = []  # The lines that were received and not yet read, in reverse order.


func open() -> bool:
	if _peer.connect_to_host("127.0.0.1", int(OS.get_environment("FEELSIM_PORT"))) == OK:
		while _peer.poll() == OK and _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
			OS.delay_msec(1)
	if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		printerr("ERROR: cannot reach feelsim")
		return false
	_peer.set_no_delay(true)
	return true


# Waits for the next request and returns it, or {} once feelsim has closed the connection.
func receive() -> Dictionary:
	var bytes := PackedByteArray()
	while _lines.is_empty():
		var result := _peer.get_data(maxi(1, _peer.get_available_bytes()))
		if result[0] != OK:
			return {}
		bytes.append_array(result[1])
		if bytes[-1] == NEWLINE:
			_lines = Array(bytes.get_string_from_utf8().split("\n", false))
			_lines.reverse()
	return JSON.parse_string(_lines.pop_back())


func send(id: int, message: Dictionary) -> void:
	var whole := {"feelsim": 1, "id": id}
	whole.merge(message)
	_peer.put_data((JSON.stringify(whole, "", false) + "\n").to_utf8_buffer())
