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
};

}  // namespace feelsim
