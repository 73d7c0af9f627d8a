// A surveyed level's ground. It only steers a search and describes a failure: the game decides what can be done.
#pragma once

#include <vector>

#include "feelsim/script/run/scene_events.hpp"

namespace feelsim::route {

/// The box around a level's ground and goals, without its kill zones and endless walls.
Box frameOfLevel(const std::vector<SceneShape>& shapes, Point start);

/// A stretch of ground with nothing solid on it.
struct Ledge {
  std::string node;
  double left = 0;
  double right = 0;
  double top = 0;
};

/// The rough distance from each cell to some target.
using DistanceField = std::vector<float>;

class Terrain {
 public:
  Terrain() = default;

  /// A shape that moves is left out of the ground, and the air along its track counts as easy to cross.
  Terrain(const SceneEvents& survey, Point start, Point bodySize, double cellSize, double jumpHeight);

  /// Marks the box as deadly, so that distances go round it and no walk crosses it.
  void addDanger(const Box& box);

  /// Makes the air up to `height` above the box easy to climb, as for a spring or a ladder.
  void addLift(const Box& box, double height);

  DistanceField distancesTo(const Box& target) const;
  double distanceAt(const DistanceField& field, Point feet) const { return field[cellAt(middleOf(feet))]; }

  bool fits(Point feet) const;
  bool isClearBetween(Point feet, double x) const;

  /// How far a player could walk to that side, up to `most`.
  double runway(Point feet, int side, double most) const;
  bool canWalk(Point from, Point to) const;

  bool moves(const std::string& node) const;
  bool hasMovers() const { return !movers_.empty(); }
  const std::vector<Ledge>& ledges() const { return ledges_; }
  const Box& frame() const { return frame_; }
  double cellSize() const { return cell_; }

 private:
  enum class Filling : std::uint8_t { air, nearGround, danger, solid };

  Point middleOf(Point feet) const { return {feet.x, feet.y + body_.y / 2}; }
  std::size_t cellAt(Point at) const;
  void fill(const Box& box, Filling filling);
  void addLedges(const SceneShape& shape);
  bool hits(const Box& box, Role role) const;
  std::optional<double> groundNear(Point feet, double step) const;
  Point walk(Point feet, double toX) const;

  Level level_;
  Point body_;
  Box frame_;
  Box grid_;
  double cell_ = 1;
  std::size_t columns_ = 1;
  std::vector<Filling> cells_;
  std::vector<std::string> movers_;
  std::vector<Ledge> ledges_;
};

}  // namespace feelsim::route
