// Tells the files of Tiled and LDtk from scenarios, and finds the files that one file names.
#pragma once

#include <string>

namespace feelsim {

/// Whether the file is a map, tileset, template, project or level. A *.json file is looked into, and any other file
/// goes by its name.
bool isEditorFile(const std::string& path);

/// Whether the file is a Tiled map or an LDtk project, and not a file that those refer to.
bool isLevelFile(const std::string& path);

/// Returns the path of the file that `owner` refers to as `relative`. Throws `BadValue` if it is missing; the message
/// calls it a `kind`.
std::string fileBeside(const std::string& owner, const std::string& relative, const std::string& kind);

}  // namespace feelsim
