// The levels of a Godot project, as `levels.gd` reads them from the saved scenes.
#pragma once

#include <string>
#include <vector>

namespace feelsim {

struct LevelScene {
  std::string scene;
  std::string map;  ///< A Tiled map in JSON, with a layer for each role.
  double tileSize = 1;
  std::string start;  ///< The name of the start's node. The lists below hold names of nodes too.
  std::vector<std::string> goals;
  std::vector<std::string> hazards;
  std::vector<std::string> otherAreas;
  std::vector<std::string> movingPlatforms;
  bool isBase = false;  ///< Other scenes inherit from it.
};

/// Returns the stamp that identifies the scene which a map was made from, or "". It survives edits, in Tiled too.
inline std::string stampOfMap(const std::string& map) {
  const std::size_t quote = map.find("\"feelsim export ");
  return quote == std::string::npos ? "" : map.substr(quote + 1, map.find('"', quote + 1) - quote - 1);
}

}  // namespace feelsim
