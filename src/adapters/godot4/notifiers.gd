# Drives the 2D on-screen notifiers in place of the renderer, so that a window and a headless replay agree.
extends RefCounted

# The copy of the project reads this metadata in place of `is_on_screen`.
const ON_SCREEN := &"feelsim_on_screen"
const PROCESS_MODES := {
	VisibleOnScreenEnabler2D.ENABLE_MODE_INHERIT: Node.PROCESS_MODE_INHERIT,
	VisibleOnScreenEnabler2D.ENABLE_MODE_ALWAYS: Node.PROCESS_MODE_ALWAYS,
	VisibleOnScreenEnabler2D.ENABLE_MODE_WHEN_PAUSED: Node.PROCESS_MODE_WHEN_PAUSED,
}

var has_any := false

var _rects := {}  # Each notifier's rectangle when it was last taken from the renderer, by instance id.


# Takes over the node if it is a notifier. Call it for each node that enters the tree.
func meet(node: Node) -> void:
	if node is VisibleOnScreenNotifier2D:
		has_any = true
		node.remove_meta(ON_SCREEN)
		_take_over(node)


# Signals the notifiers that entered or left the screen. Call it at the end of a frame, when the renderer would draw.
func update() -> void:
	for id: int in _rects.keys():
		var node := instance_from_id(id) as VisibleOnScreenNotifier2D
		if not node or not node.is_inside_tree():
			_rects.erase(id)
			continue
		# Setting the rectangle hands the notifier back to the renderer.
		if node.rect != _rects[id]:
			_take_over(node)
		var drawn: Rect2 = node.get_global_transform_with_canvas() * node.rect
		var is_seen := node.is_visible_in_tree() and drawn.intersects(node.get_viewport_rect(), true)
		if is_seen != node.has_meta(ON_SCREEN):
			_announce(node, is_seen)


func _take_over(node: VisibleOnScreenNotifier2D) -> void:
	_rects[node.get_instance_id()] = node.rect
	RenderingServer.canvas_item_set_visibility_notifier(node.get_canvas_item(), false, Rect2(), Callable(), Callable())


static func _announce(node: VisibleOnScreenNotifier2D, is_seen: bool) -> void:
	node.set_meta(ON_SCREEN, true if is_seen else null)
	node.emit_signal("screen_entered" if is_seen else "screen_exited")
	var enabled: Node = node.get_node_or_null(node.enable_node_path) if node is VisibleOnScreenEnabler2D else null
	if enabled:
		enabled.process_mode = PROCESS_MODES[node.enable_mode] if is_seen else Node.PROCESS_MODE_DISABLED
