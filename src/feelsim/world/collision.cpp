#include "feelsim/world/collision.hpp"

#include <cmath>
#include <limits>

namespace feelsim {
namespace {

constexpr double notHit = std::numeric_limits<double>::infinity();

/// The part of a move that is inside all the half-planes seen so far, each pulled in by `skin`.
struct Passage {
  double enters = -notHit;
  double leaves = 1;
  double share = 0;  ///< Where the move meets the true face, which is a little before `enters`.
  Face face = Face::none;
  double slope = 0;

  /// The move starts `gap` outside the half-plane, and closes that by `approach`.
  void clip(double gap, double approach, Face side, double sideSlope = 0) {
    const double depth = gap + skin;
    if (depth >= 0 && approach <= depth) {
      leaves = -notHit;
    } else if (depth >= 0 && depth > enters * approach) {
      *this = {depth / approach, leaves, std::max(0.0, gap / approach), side, sideSlope};
    } else if (depth < 0 && approach < depth) {
      leaves = std::min(leaves, depth / approach);
    }
  }

  bool exists() const { return enters < leaves; }
};

}  // namespace

/// A shape grown by the box, so that the box can be treated as the point at its feet.
struct Collider::Grown {
  Box box;
  double slope = 0;
  double crestX = 0;  ///< Where the slope meets the flat top on which the box's far corner still rests.

  double slopeY(double x) const { return box.top + slope * (x - crestX); }
  double surfaceY(double x) const { return std::min(box.top, slopeY(x)); }

  Passage pass(Point from, Point by) const {
    Passage passage;
    passage.clip(from.y - box.top, -by.y, Face::top);
    if (!passage.exists()) return passage;
    if (slope != 0) passage.clip(from.y - slopeY(from.x), slope * by.x - by.y, Face::top, slope);
    passage.clip(box.left - from.x, by.x, Face::side);
    passage.clip(from.x - box.right, -by.x, Face::side);
    passage.clip(box.bottom - from.y, by.y, Face::bottom);
    return passage;
  }

  /// Puts a point exactly on the face that it hit, so that rounding cannot pile up.
  Point onFace(Point at, Face face, Point by) const {
    if (face == Face::side) return {by.x > 0 ? box.left : box.right, at.y};
    return {at.x, face == Face::top ? surfaceY(at.x) : box.bottom};
  }

  /// The piece of the top that leads from `x` in `direction`.
  Support support(double x, int direction) const {
    const double ahead = x + direction * skin;
    const double edge = direction < 0 ? box.left : box.right;
    const bool meetsCrest = slope != 0 && (crestX - ahead) * direction > 0;
    return {surfaceY(x), slopeY(ahead) < box.top ? slope : 0, meetsCrest ? crestX : edge};
  }
};

Collider::Grown Collider::grow(const Shape& shape) const {
  Grown grown{{shape.left - halfWidth_, shape.bottom - height_, shape.right + halfWidth_,
               std::max(shape.topLeft, shape.topRight)}};
  if (shape.topLeft == shape.topRight) return grown;
  grown.slope = (shape.topRight - shape.topLeft) / (shape.right - shape.left);
  grown.crestX = grown.slope > 0 ? shape.right - halfWidth_ : shape.left + halfWidth_;
  return grown;
}

Box Collider::reach(Point from, Point to) const {
  const double side = halfWidth_ + 2 * skin;
  return {std::min(from.x, to.x) - side, std::min(from.y, to.y) - 2 * skin, std::max(from.x, to.x) + side,
          std::max(from.y, to.y) + height_};
}

Hit Collider::sweep(Point from, Point by) const {
  Hit hit{Face::none, 1, {from.x + by.x, from.y + by.y}};
  double blocked = notHit;
  double hazard = notHit;
  double goal = notHit;
  level_->forEachShape(reach(from, hit.at), [&](const Shape& shape) {
    const Grown grown = grow(shape);
    const Passage passage = grown.pass(from, by);
    if (!passage.exists()) return;
    if (shape.kind == ShapeKind::hazard) hazard = std::min(hazard, passage.enters);
    if (shape.kind == ShapeKind::goal) goal = std::min(goal, passage.enters);
    const bool blocks =
        shape.kind == ShapeKind::solid || (shape.kind == ShapeKind::oneWay && passage.face == Face::top);
    if (!blocks || passage.face == Face::none || passage.enters >= blocked) return;
    blocked = passage.enters;
    const Point at{from.x + by.x * passage.share, from.y + by.y * passage.share};
    hit = {passage.face, passage.share, grown.onFace(at, passage.face, by), passage.slope};
  });
  hit.goal = goal < blocked && goal <= hazard;
  // A hazard level with the floor is only touched, not entered, so it must come strictly first.
  hit.hazard = hazard < blocked;
  if (hit.hazard) {
    const double share = std::max(0.0, hazard);
    hit = {Face::none, share, {from.x + by.x * share, from.y + by.y * share}, 0, true, hit.goal};
  }
  return hit;
}

Contacts Collider::contacts(Point at, int direction) const {
  Contacts found;
  level_->forEachShape(reach(at, at), [&](const Shape& shape) {
    if (shape.kind != ShapeKind::solid && shape.kind != ShapeKind::oneWay) return;
    const Grown grown = grow(shape);
    const double depth = grown.surfaceY(at.x) - at.y;
    const double pastLeft = at.x - grown.box.left;
    const double pastRight = grown.box.right - at.x;
    if (depth > 2 * skin) {
      if (shape.kind == ShapeKind::oneWay || at.y <= grown.box.bottom + skin) return;
      if (std::fabs(pastLeft) <= skin) found.wall = 1;
      if (std::fabs(pastRight) <= skin) found.wall = -1;
      return;
    }
    // An edge holds a box that is about to step onto it, but not one that is leaving it or sliding past.
    if (depth < -2 * skin || pastLeft <= (direction > 0 ? -skin : skin) || pastRight <= (direction < 0 ? -skin : skin))
      return;
    const Support support = grown.support(at.x, direction);
    if (!isWalkable(support.slope)) return;
    // The piece that climbs most is the one that the feet will be on. Of equals, the longest saves a step.
    const double climb = found.ground ? (support.slope - found.ground->slope) * direction : 1;
    if (climb > 0 || (climb == 0 && (support.endX - found.ground->endX) * direction > 0)) found.ground = support;
  });
  return found;
}

std::optional<Shape> Collider::overlap(Point at) const {
  std::optional<Shape> inside;
  level_->forEachShape(reach(at, at), [&](const Shape& shape) {
    if (shape.kind == ShapeKind::solid && grow(shape).pass(at, {}).exists()) inside = shape;
  });
  return inside;
}

}  // namespace feelsim
