// Tells the files of Tiled and LDtk from scenarios, and finds the files that one file names.
#pragma once

#include <string>

namespace feelsim {

/// Whether it is a map, tileset, template, project or level. A *.json file is looked into, and any other goes by its
/// name.
bool isEditorFile(const std::string& path);

/// Whether it is a Tiled map or an LDtk project, and not one of the files that those name.
bool isLevelFile(const std::string& path);

/// The path of the `kind` of file that `owner` calls `relative`. Throws `BadValue` unless it is there.
std::string fileBeside(const std::string& owner, const std::string& relative, const std::string& kind);

}  // namespace feelsim
