// Makes a level of one sheet of a drawing: whole cells become tiles, and the rest loose shapes.
#pragma once

#include "feelsim/format/editor/roles.hpp"

namespace feelsim::editor {

struct BuiltLevel {
  Level level;
  Point size;                       ///< In units.
  std::vector<Point> starts;        ///< The bottom middle of each thing with that role.
  std::optional<Point> playerSize;  ///< Of the first of those, if it shows the player.
  bool hasGoal = false;
  bool hasGround = false;
  std::map<std::string, Names> losses;  ///< What could not be kept, and of which things.
};

/// Throws `Error` for a level past a limit.
BuiltLevel buildLevel(const Drawing& drawing, const Sheet& sheet, Roles& roles, double tileSize);

/// Finds where sheet `index` opens into its neighbours: left, right, top and then bottom, each from the origin on.
/// `levels` are by sheet.
std::vector<Neighbour> findNeighbours(const Drawing& drawing, const std::vector<BuiltLevel>& levels, std::size_t index);

}  // namespace feelsim::editor
