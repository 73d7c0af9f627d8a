// A level: a grid of tiles, and shapes of any size beside it. y points up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/world/geometry.hpp"
#include "feelsim/world/roles.hpp"
#include "feelsim/world/shape_index.hpp"

namespace feelsim {

/// A shape with upright sides, a flat bottom, and a top that may slope.
struct Shape {
  Role kind = Role::solid;  ///< A slope is `solid` here.
  double left = 0;
  double right = 0;
  double bottom = 0;
  double topLeft = 0;
  double topRight = 0;
};

/// The shape of a tile or a box. `role` must not be `empty` or `start`.
constexpr Shape shapeOf(Role role, const Box& box) {
  return {isSlope(role) ? Role::solid : role,
          box.left,
          box.right,
          box.bottom,
          role == Role::slopeUp ? box.bottom : box.top,
          role == Role::slopeDown ? box.bottom : box.top};
}

/// Returns the role that `shapeOf` made the shape from, as `boxOf` returns the box.
constexpr Role roleOf(const Shape& shape) {
  if (shape.topLeft == shape.topRight) return shape.kind;
  return shape.topLeft < shape.topRight ? Role::slopeUp : Role::slopeDown;
}

constexpr Box boxOf(const Shape& shape) {
  return {shape.left, shape.bottom, shape.right, std::max(shape.topLeft, shape.topRight)};
}

/// The height of the top at `x`, or at the end that is nearer to it.
constexpr double topAt(const Shape& shape, double x) {
  const double share = std::clamp((x - shape.left) / (shape.right - shape.left), 0.0, 1.0);
  return shape.topLeft + (shape.topRight - shape.topLeft) * share;
}

/// Returns the one-way platform that tops a spring or a ladder, which stops nothing itself.
constexpr Shape platformOn(Shape shape) {
  shape.kind = Role::oneWay;
  return shape;
}

inline constexpr Shape endlessFloor{Role::solid, -1e30, 1e30, -1e30, 0, 0};

/// Where a neighbouring level opens into this one.
struct Doorway {
  std::string name;
  Box opening;                 ///< A body that touches this box has left by the doorway.
  std::optional<Point> start;  ///< Where a body that came in by the doorway first stands, or falls from.
};

/// A doorway, with the level beyond it.
struct Neighbour {
  Doorway doorway;
  std::string level;
  std::string back;  ///< The doorway's name in that level.
};

/// The things of one name in a level file that got no role. They are drawn, and do nothing to the body.
struct IgnoredThings {
  std::string name;
  std::vector<Box> boxes;  ///< Scenery has none, as it would cover the picture.
  bool areCells = false;   ///< If set, each box is a run of tiles, and not an object.
};

class Level {
 public:
  /// `tiles` go row by row from the bottom left corner, which is at the origin.
  void setTiles(std::vector<Role> tiles, int columns, double tileSize) {
    tiles_ = std::move(tiles);
    columns_ = columns;
    rows_ = static_cast<int>(tiles_.size()) / columns;
    tileSize_ = tileSize;
    tilesPerUnit_ = 1 / tileSize;
    for (const Role role : tiles_) roles_ |= bitOf(role);
  }

  void add(const Shape& shape) {
    addLoose(shape);
    if (hasPlatformOnTop(shape.kind)) addLoose(platformOn(shape));
    roles_ |= bitOf(roleOf(shape));
  }

  void setStart(Point start) { start_ = start; }

  /// Sets the doorways, which are goals and, unless the level `hasOwnStart`, its entrances as well.
  void setDoorways(std::vector<Doorway> doorways, bool hasOwnStart) {
    doorways_ = std::move(doorways);
    hasOwnStart_ = hasOwnStart;
  }
  const std::vector<Doorway>& doorways() const { return doorways_; }
  bool hasOwnStart() const { return hasOwnStart_; }

  /// Sets all the level's openings into other levels, whether or not they are its `doorways`.
  void setNeighbours(std::vector<Neighbour> neighbours) { neighbours_ = std::move(neighbours); }
  const std::vector<Neighbour>& neighbours() const { return neighbours_; }

  /// The height of the ceiling of a level that is walled in. No body gets above it.
  void setCeiling(double height) { ceiling_ = height; }
  std::optional<double> ceiling() const { return ceiling_; }

  void setIgnored(std::vector<IgnoredThings> ignored) { ignored_ = std::move(ignored); }
  const std::vector<IgnoredThings>& ignored() const { return ignored_; }

  /// The tiles go row by row from the bottom. In the shapes, each spring and ladder is followed by its platform.
  const std::vector<Role>& tiles() const { return tiles_; }
  const std::vector<Shape>& shapes() const { return shapes_; }

  /// Returns the shapes without the platforms that `add` put on springs and ladders.
  std::vector<Shape> givenShapes() const {
    std::vector<Shape> given;
    for (std::size_t i = 0; i < shapes_.size(); i += hasPlatformOnTop(shapes_[i].kind) ? 2U : 1U)
      given.push_back(shapes_[i]);
    return given;
  }

  /// Where the middle of the feet begins.
  Point start() const { return start_; }
  bool has(Role role) const { return (roles_ & bitOf(role)) != 0; }
  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double tileSize() const { return tileSize_; }

  /// Calls `visit(const Shape&)` for each shape that may touch `box`. The cost does not depend on the grid's size.
  template <class Visit>
  void forEachShape(const Box& box, Visit&& visit) const {
    index_.forEachTouching(box, [&](std::size_t number) { visit(shapes_[number]); });
    const int firstColumn = tileAt(box.left, 0, columns_);
    const int endColumn = tileAt(box.right, 1, columns_);
    const int endRow = tileAt(box.top, 1, rows_);
    for (int row = tileAt(box.bottom, 0, rows_); row < endRow; ++row) {
      const Role* roles = tiles_.data() + std::ptrdiff_t{row} * columns_;
      for (int column = firstColumn; column < endColumn; ++column) {
        if (roles[column] == Role::empty) continue;
        const Shape shape = shapeOf(
            roles[column], {column * tileSize_, row * tileSize_, (column + 1) * tileSize_, (row + 1) * tileSize_});
        visit(shape);
        if (hasPlatformOnTop(roles[column]) && (row + 1 == rows_ || roles[column + columns_] != roles[column]))
          visit(platformOn(shape));
      }
    }
  }

 private:
  void addLoose(const Shape& shape) {
    shapes_.push_back(shape);
    index_.add(boxOf(shape));
  }

  /// The tile that holds a coordinate, plus `offset`, kept from 0 to `count`.
  int tileAt(double coordinate, int offset, int count) const {
    return static_cast<int>(std::clamp(coordinate * tilesPerUnit_ + offset, 0.0, static_cast<double>(count)));
  }

  std::vector<Role> tiles_;
  int columns_ = 0;
  int rows_ = 0;
  double tileSize_ = 1;
  double tilesPerUnit_ = 1;
  std::vector<Shape> shapes_;
  ShapeIndex index_;
  Point start_;
  std::vector<Doorway> doorways_;
  std::vector<IgnoredThings> ignored_;
  std::vector<Neighbour> neighbours_;
  std::optional<double> ceiling_;
  bool hasOwnStart_ = true;
  RoleSet roles_ = 0;
};

}  // namespace feelsim
