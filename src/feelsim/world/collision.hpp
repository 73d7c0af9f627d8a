// Questions about an upright box in a level. A position is the middle of the box's bottom edge.
#pragma once

#include <array>
#include <optional>

#include "feelsim/world/level.hpp"

namespace feelsim {

/// Nearer than this is touching, and a shape must be entered by more than this to be hit.
/// That is what lets a box slide over the seam between two tiles.
inline constexpr double skin = 1e-7;

/// The side of a shape that was hit.
enum class Face : std::uint8_t { none, top, bottom, side };

struct Hit {
  Face face = Face::none;
  double fraction = 1;  ///< How much of the move was made.
  Point at;
  double slope = 0;  ///< For a top face, its rise for each unit to the right.
  bool hazard = false;
  bool goal = false;
  bool spring = false;  ///< This and the two flags above say what was touched on the way.
};

/// A straight piece of ground under the feet.
struct Support {
  double y = 0;
  double slope = 0;
  double endX = 0;  ///< Where the piece ends, in the direction asked for.
};

struct Walls {
  bool left = false;
  bool right = false;

  /// Returns the wall's side: -1, 1, or 0 for none. Between two walls, it is the side that the body faces.
  int side(int facing) const { return left && right ? facing : int{right} - int{left}; }
};

/// A shape grown by the box, so that the box can be treated as the point at its feet.
struct GrownShape {
  Box box;
  double slope = 0;
  double crestX = 0;  ///< Where the slope meets the flat top on which the box's far corner still rests.
  Role kind = Role::solid;

  double slopeY(double x) const { return box.top + slope * (x - crestX); }
  double surfaceY(double x) const { return slope == 0 ? box.top : std::min(box.top, slopeY(x)); }
};

/// Sweeps a box of one size through one level, and finds the ground and walls that it touches. It caches the shapes
/// near the last question, which is why asking is not `const`. Not thread-safe; give each thread its own.
class Collider {
 public:
  Collider() = default;

  /// Ground is walkable up to a rise of `maxSlope` for each unit across.
  Collider(const Level& level, double width, double height, double maxSlope)
      : level_(&level), halfWidth_(width / 2), height_(height), maxSlope_(maxSlope * (1 + 1e-9)) {}

  bool isWalkable(double slope) const { return slope <= maxSlope_ && slope >= -maxSlope_; }

  /// Returns true only if a sweep would touch nothing. It asks only the cache, so false proves nothing.
  bool isClear(Point from, Point by) const { return contains(clear_, pathOf(from, by)); }

  /// Moves along a straight line until something is in the way, however thin it is and however long the move.
  Hit sweep(Point from, Point by) {
    const Box path = pathOf(from, by);
    if (contains(clear_, path)) return {Face::none, 1, {from.x + by.x, from.y + by.y}};
    // Copy field by field, which keeps the usual result out of memory.
    const Hit hit = sweepShapes(from, by, path);
    return {hit.face, hit.fraction, {hit.at.x, hit.at.y}, hit.slope, hit.hazard, hit.goal, hit.spring};
  }

  /// Returns the ground under the feet. With a `direction` of 1 or -1, only ground that goes on that way counts.
  std::optional<Support> ground(Point at, int direction) {
    if (direction == 0 && contains(clear_, {at.x, at.y - 3 * skin, at.x, at.y + 3 * skin})) return std::nullopt;
    const double ahead = at.x * direction;
    if (at.y == walked_.y && direction == walked_.direction && ahead >= walked_.from && ahead <= walked_.to)
      return walked_.support;
    return findGround(at, direction);
  }

  Walls walls(Point at) {
    const Box beside{at.x - skin, at.y, at.x + skin, at.y};
    return contains(clear_, beside) ? Walls{} : findWalls(at, beside);
  }

  /// Returns true only if there is neither ground nor a wall. It asks only the cache, so false proves nothing.
  bool isInTheOpen(Point at) const { return contains(open_, {at.x, at.y, at.x, at.y}); }

  /// Whether the feet are on a one-way platform, and on nothing solid.
  bool canDropThrough(Point at);

  /// The box around the springs or ladders that the body is in or on.
  std::optional<Box> touched(Role kind, Point at);

  /// A solid shape that the box is inside.
  std::optional<Shape> overlap(Point at) const;

 private:
  static Box pathOf(Point from, Point by) {
    const Point to{from.x + by.x, from.y + by.y};
    return {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x), std::max(from.y, to.y)};
  }

  Hit sweepShapes(Point from, Point by, const Box& path);
  std::optional<Support> findGround(Point at, int direction);
  void rememberGround(Point at, int direction, const Support& support);
  Walls findWalls(Point at, const Box& beside);

  GrownShape grow(const Shape& shape) const;

  /// What the box can touch while its feet are in `feet`.
  Box reach(const Box& feet) const;

  template <class Visit>
  void forEachNear(const Box& feet, const Visit& visit);
  bool rememberAround(const Box& feet);
  void clearAround(const Box& feet);

  const Level* level_ = nullptr;
  double halfWidth_ = 0;
  double height_ = 0;
  double maxSlope_ = 0;

  // A body stays among the same few shapes for many frames, and finding them costs more than testing them.
  Box remembered_{1, 1, 0, 0};
  Box clear_{1, 1, 0, 0};  ///< The feet meet no shape in this box, which answers most questions at once.
  Box open_{1, 1, 0, 0};   ///< In this smaller box, the feet do not even touch a shape.
  /// A flat stretch along which `ground` has one answer. `from` and `to` are x times the direction. It
  /// starts out empty.
  struct {
    double y = 0;
    int direction = 0;
    double from = 1;
    double to = 0;
    Support support;
  } walked_;
  std::size_t nearCount_ = 0;
  std::array<GrownShape, 24> near_;
};

}  // namespace feelsim
