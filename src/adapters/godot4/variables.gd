# Reads and writes the variables of a game's scripts.
extends RefCounted


# Returns the variables of the object's script, as entries of a property list.
static func of_script(object: Object) -> Array:
	var is_variable := func(property: Dictionary) -> bool: return property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0
	return object.get_script().get_script_property_list().filter(is_variable) if object.get_script() else []


static func _names(object: Object, usage: int) -> Array[String]:
	var names: Array[String] = []
	for property: Dictionary in object.get_property_list():
		if property.usage & usage == usage:
			names.append(property.name)
	return names


static func _copy(value: Variant) -> Variant:
	return value.duplicate(true) if value is Array or value is Dictionary else value


# Returns a copy of the script's variables. Objects are left out: they are the game's structure rather than its state.
static func snapshot(object: Object) -> Dictionary:
	var values := {}
	for name: String in _names(object, PROPERTY_USAGE_SCRIPT_VARIABLE):
		if not typeof(object.get(name)) in [TYPE_OBJECT, TYPE_NIL]:
			values[name] = _copy(object.get(name))
	return values


static func restore(object: Object, values: Dictionary) -> void:
	for name: String in values:
		var value: Variant = object.get(name)
		if typeof(value) != typeof(values[name]) or value != values[name]:
			object.set(name, _copy(values[name]))


# Returns the holder of each exported variable, by name: the player, a node under it, or a resource that they export.
static func _exporters(player: Node) -> Dictionary:
	var exporters := {}
	var holders: Array[Object] = [player]
	holders.append_array(player.find_children("*", "", true, false))
	for holder: Object in holders:
		for name: String in _names(holder, PROPERTY_USAGE_SCRIPT_VARIABLE | PROPERTY_USAGE_EDITOR):
			var value: Variant = holder.get(name)
			if holder is Node and value is Resource and value.get_script():
				# A resource is shared with the next player, which must not get this one's values.
				holder.set(name, value.duplicate())
				holders.append(holder.get(name))
			elif typeof(value) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME]:
				exporters[name] = exporters.get(name, holder)
	return exporters


# Lists the numbers that `assign` can set, in the form of a reply's `about`.
static func exported_numbers(player: Node) -> Dictionary:
	var about := {"exports": {}, "counts": []}
	var exporters := _exporters(player)
	for name: String in exporters:
		var value: Variant = exporters[name].get(name)
		var is_choice := func(property: Dictionary) -> bool:
			return property.name == name and property.hint not in [PROPERTY_HINT_NONE, PROPERTY_HINT_RANGE, PROPERTY_HINT_EXP_EASING]
		if (value is int or (value is float and is_finite(value))) and not of_script(exporters[name]).any(is_choice):
			about.exports[name] = value
			about.counts.append_array([name] if value is int else [])
	return about


# Sets the player's exported variables. Returns what is wrong, or "".
static func assign(player: Node, values: Dictionary) -> String:
	var exporters := _exporters(player) if values else {}
	for name: String in values:
		if not name in exporters:
			var known := "it exports " + ", ".join(exporters.keys()) if exporters else "it exports none"
			return "game.%s: the player has no exported variable of that name; %s" % [name, known]
		var old: Variant = exporters[name].get(name)
		var value: Variant = values[name]
		if old is int and value is float and value == floorf(value):
			value = int(value)
		if typeof(value) != typeof(old) and not (old is StringName and value is String):
			var kind := type_string(typeof(old))
			return "game.%s: the variable is of type %s; give such a value" % [name, kind]
		exporters[name].set(name, value)
	return ""
