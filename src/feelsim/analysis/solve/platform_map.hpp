// The places in a level where a body can rest: platforms of ground that it can walk along, and ladders.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "feelsim/world/body_config.hpp"
#include "feelsim/world/collision.hpp"

namespace feelsim::solve {

inline constexpr int nowhere = -1;

/// Ground that the body can walk along from end to end without jumping or falling, or a ladder.
struct Platform {
  std::vector<Point> line;  ///< The feet's path from left to right, or a ladder's middle from foot to top.
  bool isLadder = false;
  bool dropsLeft = false;  ///< Whether the left end is a drop, and not a wall or a hazard.
  bool dropsRight = false;

  Point middle() const { return {(line.front().x + line.back().x) / 2, (line.front().y + line.back().y) / 2}; }
};

/// Returns a bounding box for each group of touching shapes of this kind.
std::vector<Box> groupsOf(const Level& level, Role kind);

/// Returns the box round the start, the tiles and every shape. An endless floor adds only its height.
Box boundsOf(const Level& level);

/// All the platforms of a level for one body, found by walking that body along the level's surfaces. It tells the
/// search which platform a landing is on.
class PlatformMap {
 public:
  PlatformMap(const Level& level, const BodyConfig& body);

  const std::vector<Platform>& platforms() const { return platforms_; }

  /// The length that grids are fractions of: a tile, or about the body.
  double unit() const { return unit_; }

  /// Feet outside this have left the level.
  const Box& arena() const { return arena_; }

  /// Whether the level has an endless floor, in which case leaving the arena does not count as a way to die.
  bool hasEndlessFloor() const { return hasEndlessFloor_; }

  int groundAt(Point feet) const;
  int ladderAt(Point feet) const;

 private:
  /// The feet's positions along one straight piece of ground, or within reach of a ladder.
  struct Piece {
    Point from;
    Point to;
    int platform = nowhere;
  };

  void seed(Collider& collider, const Shape& shape, double halfWidth, const std::function<bool(Point)>& isOpen);
  bool walk(Collider& collider, std::vector<Point>& line, int direction) const;
  void index(const Piece& piece);
  const std::vector<Piece>* piecesNear(Point at) const;
  std::int64_t cellOf(double coordinate) const;

  double unit_;
  Box arena_;
  bool hasEndlessFloor_ = false;
  std::vector<Platform> platforms_;
  std::unordered_map<std::int64_t, std::vector<Piece>> pieces_;
};

}  // namespace feelsim::solve
