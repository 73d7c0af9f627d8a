# The part of a request that serves a search for a route: tells what the player touches and stands on, saves the level
# now and then, and says when there is no point in playing on.
extends RefCounted

const Live = preload("live.gd")
const Snapshots = preload("snapshots.gd")
const Variables = preload("variables.gd")

const HEALTH_WORDS: Array[String] = ["health", "hp", "lives", "life", "hearts", "hitpoints"]
const LONGEST_WAIT_SECONDS := 1.0  # The longest wait for a loose end to go, or for a pause to end.
const SCENE_CHANGE_FRAMES := 3
const LEAST_FLIGHT_FRAMES := 4

var reply := {"touches": [], "moments": []}
var is_over := false

var _live: Live
var _snapshots: Snapshots
var _every: int
var _lowest: Variant
var _puts := {}  # The places where the request puts the player's feet, by frame.
var _due: int  # The frame of the next moment.
var _saved_on := 0
var _air_frames := 0
var _paused_frames := 0
var _absent_frames := 0
var _touched: Array = []
var _healths: Array = []  # The variables that are named like the player's health, each as [object, property].
var _feet: Vector2


func _init(live: Live, scene: Dictionary) -> void:
	_live = live
	_every = maxi(int(scene.saveEvery), Snapshots.TRAIL_FRAMES)
	_due = _every
	_lowest = scene.get("stopBelow")
	for put: Array in scene.get("put", []):
		_puts[int(put[0])] = Vector2(put[1], put[2])


# Starts to watch for touches and health. Call it on the first frame that has a player.
func begin(snapshots: Snapshots) -> void:
	_snapshots = snapshots
	_due = _live.frame + _every
	_feet = _live.tracker.feet
	_air_frames = 0 if _live.tracker.stands() else LEAST_FLIGHT_FRAMES
	var player := _live.tracker.body.node
	for area: Variant in snapshots.parts.areas:
		if not is_instance_valid(area):
			continue
		if player.is_ancestor_of(area):
			area.area_entered.connect(_note_touch)
			area.body_entered.connect(_note_touch)
			continue
		area.body_entered.connect(_note_entry.bind(area))
		if area.area_entered.get_connections():
			area.area_entered.connect(_note_entry.bind(area))
	for holder: Node in [player] + player.get_children() + _managers_under(player.get_tree().root):
		for property: Dictionary in Variables.of_script(holder):
			var words: PackedStringArray = property.name.to_snake_case().split("_")
			if words[-1] in HEALTH_WORDS and not "max" in words:
				_healths.append([holder, property.name])


# Returns the nodes that may keep the player's lives. Bodies, areas and widgets are skipped, as their lives are their
# own.
static func _managers_under(node: Node) -> Array:
	var managers := []
	for child: Node in node.get_children():
		var is_body := func(each: Node) -> bool: return each is CollisionObject2D
		if node is Window or not (child is Control or is_body.call(child) or (child.get_script() and child.get_children().any(is_body))):
			managers += [child] + _managers_under(child)
	return managers


func has_begun() -> bool:
	return _snapshots != null


func prepare_frame() -> void:
	if _live.frame in _puts and _live.tracker.is_present():
		_live.tracker.put(_puts[_live.frame])


# Adds a moment if one is due, and decides whether to stop. `is_last` says that the request ends with this frame.
func end_frame(is_last: bool) -> void:
	var tracker := _live.tracker
	if not tracker.is_present() or not _snapshots.is_in_level():
		_absent_frames += 1
		is_over = _lowest != null and _absent_frames > SCENE_CHANGE_FRAMES
		return
	var stands := tracker.stands()
	if stands and _air_frames >= LEAST_FLIGHT_FRAMES:
		_due = mini(_due, _live.frame + Snapshots.TRAIL_FRAMES - 1)
	_air_frames = 0 if stands else _air_frames + 1
	_paused_frames = _paused_frames + 1 if _live.get_tree().paused else 0
	if _live.frame > _due - Snapshots.TRAIL_FRAMES:
		_snapshots.note_places()
	if _live.frame >= _due or is_last:
		_add_moment(_live.frame >= _due and _paused_frames == 0)
		_due = _live.frame + _every
	if _lowest != null:
		var is_put_back := _feet.distance_to(tracker.feet) > 4 * tracker.size.y and _snapshots.is_start(tracker.feet)
		var is_stopped := _paused_frames > LONGEST_WAIT_SECONDS * _live.rate and _paused_frames <= _live.frame - _every
		is_over = tracker.feet.y < _lowest or is_put_back or is_stopped
	_feet = tracker.feet


# Reports the level's facts and the player's health and ground, with a saved state if one can be made now.
func _add_moment(may_save: bool) -> void:
	var rows := _snapshots.parts.changed_rows()
	var moment := {"frame": _live.frame, "facts": _snapshots.parts.facts_in(rows), "health": 0.0}
	for health: Array in _healths:
		var value: Variant = health[0].get(health[1]) if is_instance_valid(health[0]) else null
		moment.health += value if value is int or (value is float and is_finite(value)) else 0
	var ground := _live.tracker.body.ground() if _air_frames == 0 else null
	if ground:
		moment.on = _snapshots.parts.path_of(ground)
	var has_waited := _live.frame - _saved_on > LONGEST_WAIT_SECONDS * _live.rate
	if may_save and (has_waited or not _snapshots.loose_ends.has_any(_touched)):
		moment.state = _snapshots.save(rows)
		_saved_on = _live.frame
	reply.moments.append(moment)


func _note_entry(other: Node, area: Node) -> void:
	if _is_player(other):
		_note_touch(area)


func _note_touch(node: Node) -> void:
	if not _is_player(node):
		_touched.append(node)
		reply.touches.append([_live.frame, _snapshots.parts.path_of(node)])


func _is_player(node: Node) -> bool:
	return _live.tracker.is_present() and (node == _live.tracker.body.node or _live.tracker.body.node.is_ancestor_of(node))
