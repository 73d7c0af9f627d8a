// A level that is entered by many doorways, as those of an LDtk world are.
#pragma once

#include <memory>
#include <string>

#include "feelsim/script/input/script.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim::test {

/// A shaft of 14 tiles across, with a ledge and a doorway on each side of every floor. The floors are 3 tiles apart,
/// and the doorways are "left 0", "right 0", "left 1" and so on, from the bottom up. With `onlyEntrance`, the other
/// doorways are only ways out.
inline Script doorwayShaft(int floors, const std::string& onlyEntrance = "") {
  constexpr int columns = 14;
  std::vector<Role> tiles;
  for (int row = 0; row <= 3 * floors; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool isLedge = row % 3 == 0 && (column < 4 || column >= columns - 4);
      tiles.push_back(isLedge || row == 0 || row == 3 * floors ? Role::solid : Role::empty);
    }
  }
  std::vector<Doorway> doorways;
  for (int floor = 0; floor < floors; ++floor) {
    const double y = 3 * floor + 1;
    doorways.push_back({"left " + std::to_string(floor), {0, y, 0.05, y + 2}, Point{0.5, y}});
    doorways.push_back(
        {"right " + std::to_string(floor), {columns - 0.05, y, columns, y + 2}, Point{columns - 0.5, y}});
  }
  for (Doorway& doorway : doorways) {
    if (!onlyEntrance.empty() && doorway.name != onlyEntrance) doorway.start.reset();
  }
  Level level;
  level.setTiles(std::move(tiles), columns, 1);
  level.setStart({0.5, 1});
  level.setDoorways(std::move(doorways), false);
  Script script;
  script.level = std::make_shared<const Level>(std::move(level));
  return script;
}

}  // namespace feelsim::test
