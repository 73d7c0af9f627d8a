# Finds and loads the scene files of a project.
extends RefCounted

const MOST_LISTED := 40


static func under(folder: String) -> Array[String]:
	var paths: Array[String] = []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	var listing := DirAccess.open(folder)
	for file: String in listing.get_files():
		if file.get_extension() in ["tscn", "scn"]:
			paths.append(folder.path_join(file))
	# The only links in the copy lead to its own folders, which are listed under their real names.
	for inner: String in listing.get_directories():
		if not listing.is_link(inner):
			paths.append_array(under(folder.path_join(inner)))
	return paths


static func full_path(path: String) -> String:
	if not path.begins_with("uid://"):
		return "res://" + path.trim_prefix("res://").replace("\\", "/").simplify_path()
	var id := ResourceUID.text_to_id(path)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else path


# Returns an instance of the scene, or null if there is no such scene or it does not load.
static func instantiate(path: String) -> Node:
	var packed := load(path) as PackedScene if ResourceLoader.exists(path) else null
	return packed.instantiate() if packed else null


static func why_not(path: String) -> String:
	var known := under("res://")
	if path in known:
		return "%s does not load" % path
	return "there is no scene %s; the project has %s" % [path, listed(known, path)]


# Lists the names for a message, with those most like `wanted` first.
static func listed(names: Array, wanted: String) -> String:
	var sorted := names.map(func(each: String) -> Array: return [-each.to_lower().similarity(wanted.to_lower()), each])
	sorted.sort()
	var shown := sorted.slice(0, MOST_LISTED).map(func(pair: Array) -> String: return pair[1])
	var rest := " and %d more" % (names.size() - MOST_LISTED) if names.size() > MOST_LISTED else ""
	return ", ".join(shown) + rest if names else "none"
