// Reads a Tiled map, with the tilesets and templates that it names.
#pragma once

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/format/json/json_parser.hpp"

namespace feelsim::editor {

/// Reads a map as a drawing with one sheet. Throws `Error`.
Drawing readTiledMap(const JsonValue& root, const std::string& file);

/// Decodes the cells of a tile layer. `data` belongs to `layer` or to one of its chunks, and must hold `count` tile
/// numbers. Throws `Error`.
std::vector<std::uint32_t> readTileData(const JsonValue& layer, const JsonValue& data, std::size_t count);

/// Parses either of Tiled's syntaxes. They hold the same things, so XML is turned into the tree that the JSON would
/// give. `streams` apply only to JSON. Throws `Error`.
JsonDocument parseXmlOrJson(TextSource& source, const std::vector<JsonStream>& streams = {});

}  // namespace feelsim::editor
