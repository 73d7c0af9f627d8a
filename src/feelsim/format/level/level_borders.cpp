#include "feelsim/format/level/level_borders.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"

namespace feelsim {

void addPlacedGoals(Level& level, Point size, const PlacedGoals& goals) {
  for (const Point point : goals.points)
    level.add(shapeOf(Role::goal, widened({point.x, point.y, point.x, point.y}, level.tileSize() / 2)));
  const double depth = std::max(level.tileSize() / 16, 2 * limits::thinnestShape);
  const std::array<Box, 4> strips{{{0, 0, depth, size.y},
                                   {size.x - depth, 0, size.x, size.y},
                                   {0, size.y - depth, size.x, size.y},
                                   {0, 0, size.x, depth}}};
  for (const MapEdge edge : goals.edges) level.add(shapeOf(Role::goal, strips.at(static_cast<std::size_t>(edge))));
}

void addWalls(Level& level, Point size) {
  const double tile = level.tileSize();
  level.setCeiling(size.y);
  level.add(shapeOf(Role::solid, {-tile, 0, 0, size.y}));
  level.add(shapeOf(Role::solid, {size.x, 0, size.x + tile, size.y}));
  level.add(shapeOf(Role::solid, {-tile, size.y, size.x + tile, size.y + tile}));
}

}  // namespace feelsim
