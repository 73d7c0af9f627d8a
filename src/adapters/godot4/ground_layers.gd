# Chooses the collision layers of the test floor. A floor on all 32 layers would also count as water, an enemy and a
# ladder to any sensor that looks for those.
extends RefCounted

const ALL := 0xFFFFFFFF

var _counts := {}  # How much of the project's ground has each combination of layers.


# Counts the node's layers if it is ground. Call it for each node of the project's scenes.
func count(node: Node) -> void:
	if node is StaticBody2D or node is StaticBody3D or node.is_class("GridMap") or node.get("use_collision"):
		_add(node.collision_layer, 1)
	elif node.get("tile_set") is TileSet and node.tile_set.get_physics_layers_count() > 0:
		# A tile map is more of a level than any one body, and its first layer is usually the ground.
		_add(node.tile_set.get_physics_layer_collision_layer(0), 100)


# Returns the commonest layers of the ground that stops a body with this mask, or else the mask's first layer.
func likeliest_for(collision_mask: int) -> int:
	var mask := collision_mask if collision_mask else ALL
	var best := mask & -mask
	for layers: int in _counts:
		if layers & mask and _counts[layers] > _counts.get(best, 0):
			best = layers
	return best


func _add(layers: int, amount: int) -> void:
	_counts[layers] = _counts.get(layers, 0) + amount
