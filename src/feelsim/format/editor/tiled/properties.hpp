// Tiled's custom properties, as the names that a role can call their owner by.
#pragma once

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// Adds the names that `properties` give. That is a list of typed properties, or an object of bare values as Tiled
/// wrote it before 1.2.
void addProperties(Names& names, const JsonValue& properties);

}  // namespace feelsim::editor
