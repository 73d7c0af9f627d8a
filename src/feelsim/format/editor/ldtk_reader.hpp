// Reads an LDtk project, and the files of its levels if it keeps them apart.
#pragma once

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim::editor {

/// For the parser to drop. Tiles that rules made are most of a project, and only dress its IntGrid values.
std::vector<JsonStream> unreadLdtkLists();

/// A sheet for each level, and at least one. Throws `Error`.
Drawing readLdtk(const JsonValue& root, const std::string& file);

}  // namespace feelsim::editor
