# Follows the player through a running game, and tells from its motion when it jumps.
extends RefCounted

signal player_entered(player: Node)

const Body = preload("body.gd")

# A rise this soon after a press is taken for its jump at any speed, and a later one only at a jump's usual speed.
const PROMPT_SECONDS := 0.25
const WAITING_SECONDS := 1.0
const USUAL_SPEED_SHARE := 0.25

var body: Body  # The player's body, or null while there is no player.
var feet: Vector2  # The place of the player's feet, with y up.
var size: Vector2
var grounded := false
var jumped := false

var _player: Dictionary
var _candidates: Array = []
var _offset: Vector2  # The offset of the feet from the body's origin.
var _is_character := false
var _rise := 0.0
var _is_gaining := false
var _was_launched := false  # The player gained speed between two ticks, as it does from a signal.
var _ends_grounded := false
var _since_press := INF  # The seconds since the last press, or INF once that press has had its jump.
var _was_held := false
var _usual_speed: float
var _speed: float  # This and the next two are copied from `_player`, since every frame needs them.
var _by_contact: bool
var _moves_first: bool


func _init(player: Dictionary) -> void:
	_player = player
	_usual_speed = player.speed
	_speed = player.speed
	_by_contact = player.by_contact
	_moves_first = player.moves_first


# Notes the node if it may be the player. Call it for each node that enters the tree.
func meet(node: Node) -> void:
	if not Body.can_be_player(node) or Body.script_of(node) != _player.script:
		return
	if not node in _candidates:
		_candidates.insert(0 if node.name == _player.node.get_file() else _candidates.size(), node)
	player_entered.emit(node)


func is_present() -> bool:
	return body != null and is_instance_valid(body.node) and body.node.is_inside_tree()


func begin_tick() -> void:
	_was_launched = _is_character and is_present() and _gains(body.rise())


# Forgets the player's motion. Call it after the player was put somewhere, so that the change is not taken for a jump.
func start_afresh() -> void:
	_rise = body.rise()
	_is_gaining = false
	_since_press = INF
	_ends_grounded = stands()


# Puts the player's feet at `place`, at rest.
func put(place: Vector2) -> void:
	body.move_by(place - body.place() - _offset)
	start_afresh()


func stands() -> bool:
	return body.node.is_on_floor() if _by_contact and _is_character else body.has_ground_under()


# Updates the tracking after a frame, given what the jump button did on it. Returns whether there is a player.
func end_frame(pressed: bool, held: bool, seconds: float) -> bool:
	jumped = false
	if not is_present() and not _choose():
		return false
	feet = body.place() + _offset
	_since_press = 0.0 if pressed else _since_press + seconds
	var rise := body.rise()
	var gains := _gains(rise)
	if gains and not _is_gaining and _is_asked_for(rise, pressed, held):
		jumped = true
		_usual_speed = rise if pressed and _ends_grounded else _usual_speed
		_since_press = INF
	var began_grounded := _ends_grounded
	_ends_grounded = stands()
	# A player may land and take off in one tick, even one that otherwise decides before it moves.
	grounded = _ends_grounded if _moves_first else began_grounded or (jumped and _ends_grounded)
	_is_gaining = gains
	_rise = rise
	_was_held = held
	return true


func _choose() -> bool:
	body = null
	_candidates = _candidates.filter(func(node: Variant) -> bool: return is_instance_valid(node))
	for node: Node in _candidates:
		if node.is_inside_tree():
			body = Body.new(node)
			_is_character = not body.is_rigid()
			var outline := body.outline()
			size = outline.size
			_offset = Vector2(outline.get_center().x, -outline.end.y)
			start_afresh()
			return true
	return false


# Whether the rise has gained speed. Gravity only slows a rise, so a gain is a jump, a bounce or a blow.
func _gains(rise: float) -> bool:
	return rise > _speed / 4 and rise > _rise + _speed / 50


func _is_asked_for(rise: float, pressed: bool, held: bool) -> bool:
	var is_release := _was_held and not held and _since_press < INF
	if pressed or is_release:
		return true
	if _was_launched:
		return false
	var is_usual := absf(rise - _usual_speed) <= _usual_speed * USUAL_SPEED_SHARE
	return _since_press <= PROMPT_SECONDS or (is_usual and (_since_press <= WAITING_SECONDS or (held and _ends_grounded)))
