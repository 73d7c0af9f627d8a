// The levels of a Godot project, as its stage has read them.
#pragma once

#include <string>
#include <vector>

namespace feelsim {

struct LevelScene {
  std::string scene;
  std::string map;  ///< A Tiled map in JSON, with a layer for each role.
  double tileSize = 1;
  std::string start;  ///< This and the rest name nodes.
  std::vector<std::string> goals;
  std::vector<std::string> hazards;
  std::vector<std::string> otherAreas;
  std::vector<std::string> movingPlatforms;
  bool isBase = false;  ///< Other scenes inherit from it.
};

/// What tells the scene that a map was made from, or empty. It outlasts the user's own edits, in Tiled too.
inline std::string stampOfMap(const std::string& map) {
  const std::size_t quote = map.find("\"feelsim export ");
  return quote == std::string::npos ? "" : map.substr(quote + 1, map.find('"', quote + 1) - quote - 1);
}

}  // namespace feelsim
