// Makes a level of one sheet of a drawing: whole cells become tiles, and the rest loose shapes.
#pragma once

#include "feelsim/format/editor/roles.hpp"

namespace feelsim::editor {

struct BuiltLevel {
  Level level;
  Point size;                       ///< The level's size, in units.
  std::vector<Point> starts;        ///< The bottom middle of each thing that has the start role.
  std::optional<Point> playerSize;  ///< The size of the first start, if it shows the player.
  bool hasGoal = false;
  bool hasGround = false;
  std::map<std::string, Names> losses;  ///< Maps each message on what was lost to the things it applies to.
};

/// Throws `Error` for a level past a limit.
BuiltLevel buildLevel(const Drawing& drawing, const Sheet& sheet, Roles& roles, double tileSize);

/// Finds where sheet `index` opens into its neighbours: left, right, top and then bottom, each from the origin on.
/// `levels` are by sheet.
std::vector<Neighbour> findNeighbours(const Drawing& drawing, const std::vector<BuiltLevel>& levels, std::size_t index);

}  // namespace feelsim::editor
