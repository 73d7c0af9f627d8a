// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include <cstdint>
#include <vector>

#include "feelsim/format/json/json_value.hpp"

namespace feelsim::editor {

/// `data` belongs to `layer` or to one of its chunks, and must hold `count` tile numbers. Throws `Error`.
std::vector<std::uint32_t> readTileData(const JsonValue& layer, const JsonValue& data, std::size_t count);

}  // namespace feelsim::editor
