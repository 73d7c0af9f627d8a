// Reads an LDtk project, and the files of its levels if it keeps them apart.
#pragma once

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// A sheet for each level, and at least one. Throws `Error`.
Drawing readLdtk(const JsonValue& root, const std::string& file);

}  // namespace feelsim::editor
