// Reads a Tiled map, with the tilesets and templates that it names.
#pragma once

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// One sheet. Throws `Error`.
Drawing readTiledMap(const JsonValue& root, const std::string& file);

}  // namespace feelsim::editor
