# Finds the scenes that are levels, and gives each as a Tiled map. Scenes are read as saved: no script of theirs runs.
extends RefCounted

const Pulse = preload("pulse.gd")
const SceneFiles = preload("scene_files.gd")
const Survey = preload("survey.gd")
const TiledMap = preload("tiled_map.gd")

var _player: Node
var _scene: Node  # The scene that holds the player.


func _init(player: Dictionary) -> void:
	_scene = load(player.scene).instantiate()
	_player = _scene.get_node(player.node)


# Returns the levels: the scenes that have ground, and also a player, a start or tiles. Menus are left out, and so is a
# scene without a player that is part of another level.
func read_all() -> Dictionary:
	var surveys := {}
	var bases := {}  # The scenes that others inherit from.
	for path: String in SceneFiles.under("res://"):
		Pulse.beat()
		var scene := SceneFiles.instantiate(path)
		if not scene:
			continue
		var base: PackedScene = load(path).get_state().get_node_instance(0)
		if base:
			bases[base.resource_path] = true
		var survey := Survey.new(scene, _player)
		if survey.has_ground() and (survey.starts or survey.tile_size > 0) and not (scene is Control and not survey.has_player):
			surveys[path] = survey
		scene.free()
	var levels := []
	for path: String in surveys:
		var is_whole_of_it := func(other: Survey) -> bool:
			return path in other.scenes_inside and not surveys[path].has_player
		if not surveys.values().any(is_whole_of_it):
			levels.append(_level(path, surveys[path]).merged({"isBase": path in bases}))
	_scene.free()
	return {"levels": levels}


static func _level(path: String, survey: Survey) -> Dictionary:
	Pulse.beat()
	var map := TiledMap.new(survey)
	var level := {"scene": path.trim_prefix("res://"), "map": map.text().split("\n"), "tileSize": map.tile_size}
	level.start = survey.starts[0].name if survey.starts else ""
	for role: String in ["goal", "hazard", "other"]:
		level[role] = survey.names_of(role)
	level.moving = survey.moving
	return level
