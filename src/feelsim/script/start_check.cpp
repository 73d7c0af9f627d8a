#include "feelsim/script/settings_check.hpp"

#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/world/collision.hpp"

namespace feelsim {

namespace {

/// Names the tile at a point by row and column, counted from 1 at the top left as the tiles are written.
std::string describeTileAt(const Level& level, Point point) {
  // Half a thousandth of a tile, so that a point on an edge is not rounded into the tile before.
  const auto tile = [&](double coordinate) { return std::floor(coordinate / level.tileSize() + 5e-4); };
  return "row " + formatNumber(level.rows() - tile(point.y)) + ", column " + formatNumber(tile(point.x) + 1);
}

}  // namespace

std::optional<std::string> findObstacleAtStart(const Level& level, const BodyConfig& body) {
  const std::optional<Shape> solid = Collider(level, body.width, body.height, 0).overlap(level.start());
  if (!solid) return std::nullopt;
  const std::string from = level.rows() > 0 ? ", from its start at " + describeTileAt(level, level.start()) : "";
  if (solid->left == endlessFloor.left) return "the floor" + from;
  return "the solid at x " + formatRounded(solid->left, 6) + ", y " + formatRounded(solid->bottom, 6) + from;
}

}  // namespace feelsim
