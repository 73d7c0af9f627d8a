// What a `world` can add to any level, whether inline or from a file: goals at places or edges, and walls around it.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "feelsim/world/level.hpp"

namespace feelsim {

enum class MapEdge : std::uint8_t { left, right, top, bottom };

/// In the order of `MapEdge`.
inline constexpr std::array<std::string_view, 4> mapEdgeNames{"edge:left", "edge:right", "edge:top", "edge:bottom"};

/// Goals that are given by where they are, and not by a name.
struct PlacedGoals {
  std::vector<Point> points;
  std::vector<MapEdge> edges;

  bool empty() const { return points.empty() && edges.empty(); }
};

/// Adds the goals to a map that reaches from the origin to `size`. A point becomes a tile-sized box around it, and an
/// edge becomes a thin strip inside the map.
void addPlacedGoals(Level& level, Point size, const PlacedGoals& goals);

/// Puts solids outside the two sides and the top. They are ordinary shapes, so a saved route keeps them.
void addWalls(Level& level, Point size);

/// Whether feet at this point are between the walls of `addWalls` and under their roof.
inline bool isWithinWalls(Point feet, Point size) { return feet.x > 0 && feet.x < size.x && feet.y < size.y; }

}  // namespace feelsim
