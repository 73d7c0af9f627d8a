// Reads a Tiled map or an LDtk project. This is the only way into this folder, and to pugixml, zlib and zstd.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/level/level_request.hpp"

namespace feelsim {

struct ImportedLevel {
  std::string name;  ///< Empty for a Tiled map.
  std::shared_ptr<const Level> level;
  std::string noStart;  ///< See `Scenario::noStart`.
  std::optional<Point> playerSize = {};
};

/// Returns every level, or the level that `request` names. Other files are looked for beside `source.name()`. Throws
/// `Error`.
std::vector<ImportedLevel> readLevelFile(TextSource& source, const LevelRequest& request, Warnings& warnings);

}  // namespace feelsim
