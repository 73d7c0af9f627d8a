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
  double fraction = 0;  ///< Where the move meets the true face, which is a little before `enters`.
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

Passage passThrough(const GrownShape& shape, Point from, Point by) {
  Passage passage;
  passage.clip(from.y - shape.box.top, -by.y, Face::top);
  if (shape.slope != 0) passage.clip(from.y - shape.slopeY(from.x), shape.slope * by.x - by.y, Face::top, shape.slope);
  passage.clip(shape.box.left - from.x, by.x, Face::side);
  passage.clip(from.x - shape.box.right, -by.x, Face::side);
  passage.clip(shape.box.bottom - from.y, by.y, Face::bottom);
  return passage;
}

/// Returns the face that a move hits. At a corner, the face that is approached more slowly is entered later, and so is
/// hit. Where both are approached alike, as with round speeds and slopes of 45 degrees, rounding must not choose.
Face faceMet(const GrownShape& shape, const Passage& passage, Point at, Point by) {
  const Box& box = shape.box;
  const auto isLikeSide = [&](double approach) { return std::fabs(approach - std::fabs(by.x)) <= 1e-6 * approach; };
  const bool atSide = (by.x > 0 ? at.x - box.left : box.right - at.x) <= skin;
  if (passage.slope * by.x > 0 && atSide && isLikeSide(passage.slope * by.x - by.y)) return Face::side;
  if (passage.face != Face::side) return passage.face;
  // Break the tie against the side, so that the seam between two tiles of a floor or a ceiling is no wall.
  if (isLikeSide(by.y) && at.y - box.bottom <= skin) return Face::bottom;
  return isLikeSide(-by.y) && box.top - at.y <= skin ? Face::top : Face::side;
}

/// Puts a point exactly on the face that it hit, so that rounding cannot pile up.
Point onFace(const GrownShape& shape, Point at, Face face, Point by) {
  if (face == Face::side) return {by.x > 0 ? shape.box.left : shape.box.right, at.y};
  return {at.x, face == Face::top ? shape.surfaceY(at.x) : shape.box.bottom};
}

/// The piece of the top that leads from `x` in `direction`.
Support supportOn(const GrownShape& shape, double x, int direction) {
  const double edge = direction < 0 ? shape.box.left : shape.box.right;
  if (shape.slope == 0) return {shape.box.top, 0, edge};
  const double ahead = x + direction * skin;
  return {shape.surfaceY(x), shape.slopeY(ahead) < shape.box.top ? shape.slope : 0,
          (shape.crestX - ahead) * direction > 0 ? shape.crestX : edge};
}

bool isOver(const GrownShape& shape, double x) { return x - shape.box.left > skin && shape.box.right - x > skin; }

}  // namespace

GrownShape Collider::grow(const Shape& shape) const {
  const double top = std::max(shape.topLeft, shape.topRight);
  const double slope =
      shape.topLeft == shape.topRight ? 0 : (shape.topRight - shape.topLeft) / (shape.right - shape.left);
  return {{shape.left - halfWidth_, shape.bottom - height_, shape.right + halfWidth_, top},
          slope,
          slope > 0 ? shape.right - halfWidth_ : shape.left + halfWidth_,
          shape.kind};
}

Box Collider::reach(const Box& feet) const {
  return widened({feet.left - halfWidth_, feet.bottom, feet.right + halfWidth_, feet.top + height_}, skin);
}

/// Caches the shapes around `feet`. Returns false if there are too many to keep.
[[gnu::noinline, gnu::flatten]] bool Collider::rememberAround(const Box& feet) {
  remembered_ = widened(feet, height_);
  std::size_t count = 0;
  level_->forEachShape(reach(remembered_), [&](const Shape& shape) {
    if (count < near_.size()) near_[count] = grow(shape);
    ++count;
  });
  nearCount_ = count;
  return nearCount_ <= near_.size();
}

/// Finds a box around `feet` that no shape overlaps. `feet` must itself be clear, and inside `remembered_`.
[[gnu::noinline]] void Collider::clearAround(const Box& feet) {
  Box clear = remembered_;
  for (std::size_t i = 0; i < nearCount_; ++i) {
    const Box& box = near_[i].box;
    if (!overlaps(box, clear)) continue;
    if (box.top <= feet.bottom) {
      clear.bottom = box.top;
    } else if (box.bottom >= feet.top) {
      clear.top = box.bottom;
    } else if (box.right <= feet.left) {
      clear.left = box.right;
    } else {
      clear.right = box.left;
    }
  }
  clear_ = clear;
  open_ = widened(clear, -3 * skin);
}

template <class Visit>
void Collider::forEachNear(const Box& feet, const Visit& visit) {
  if (contains(remembered_, feet) ? nearCount_ > near_.size() : !rememberAround(feet)) {
    level_->forEachShape(reach(feet), [&](const Shape& shape) {
      if (const GrownShape grown = grow(shape); overlaps(grown.box, feet)) visit(grown);
    });
    return;
  }
  bool isClear = true;
  for (std::size_t i = 0; i < nearCount_; ++i) {
    if (!overlaps(near_[i].box, feet)) continue;
    visit(near_[i]);
    isClear = false;
  }
  if (isClear) clearAround(feet);
}

[[gnu::noinline, gnu::flatten]] Hit Collider::sweepShapes(Point from, Point by, const Box& path) {
  Hit hit{Face::none, 1, {from.x + by.x, from.y + by.y}};
  double blocked = notHit;
  double hazard = notHit;
  double goal = notHit;
  double spring = notHit;
  forEachNear(path, [&](const GrownShape& shape) {
    const Passage passage = passThrough(shape, from, by);
    if (!passage.exists()) return;
    if (shape.kind == Role::hazard) hazard = std::min(hazard, passage.enters);
    if (shape.kind == Role::goal) goal = std::min(goal, passage.enters);
    if (shape.kind == Role::spring) spring = std::min(spring, passage.enters);
    const bool blocks = shape.kind == Role::solid || (shape.kind == Role::oneWay && passage.face == Face::top);
    if (!blocks || passage.face == Face::none || passage.enters >= blocked) return;
    blocked = passage.enters;
    const Point at{from.x + by.x * passage.fraction, from.y + by.y * passage.fraction};
    const Face face = faceMet(shape, passage, at, by);
    hit = {face, passage.fraction, onFace(shape, at, face, by), face == Face::top ? passage.slope : 0};
  });
  hit.goal = goal < blocked && goal <= hazard;
  hit.spring = spring < blocked;
  // A hazard level with the floor is only touched, not entered, so it must come strictly first.
  hit.hazard = hazard < blocked;
  if (hit.hazard) {
    const double share = std::max(0.0, hazard);
    hit = {Face::none, share, {from.x + by.x * share, from.y + by.y * share}, 0, true, hit.goal};
  }
  return hit;
}

[[gnu::noinline, gnu::flatten]] std::optional<Support> Collider::findGround(Point at, int direction) {
  bool isFound = false;
  Support found;
  forEachNear(widened({at.x, at.y, at.x, at.y}, 2 * skin), [&](const GrownShape& shape) {
    if (!isGround(shape.kind)) return;
    if (std::fabs(shape.surfaceY(at.x) - at.y) > 2 * skin) return;
    // An edge holds a box that is about to step onto it, but not one that is leaving it or sliding past.
    if (at.x - shape.box.left <= (direction > 0 ? -skin : skin)) return;
    if (shape.box.right - at.x <= (direction < 0 ? -skin : skin)) return;
    const Support support = supportOn(shape, at.x, direction);
    if (!isWalkable(support.slope)) return;
    // The piece that climbs most is the one that the feet will be on. Of equals, the longest saves a step.
    const double climb = isFound ? (support.slope - found.slope) * direction : 1;
    if (climb > 0 || (climb == 0 && (support.endX - found.endX) * direction > 0)) {
      found = {support.y, support.slope, support.endX};
      isFound = true;
    }
  });
  if (!isFound) return std::nullopt;
  if (direction != 0 && found.slope == 0 && nearCount_ <= near_.size()) rememberGround(at, direction, found);
  return Support{found.y, found.slope, found.endX};
}

/// Caches an answer of `ground`. On flat ground it holds until the feet come to another shape, or to this shape's end.
void Collider::rememberGround(Point at, int direction, const Support& support) {
  const double from = at.x * direction;
  double to = std::min(support.endX * direction, direction > 0 ? remembered_.right : -remembered_.left);
  for (std::size_t i = 0; i < nearCount_; ++i) {
    const Box& box = near_[i].box;
    const double lowestSurface = near_[i].slope == 0 ? box.top : box.bottom;
    if (box.top < at.y - 3 * skin || lowestSurface > at.y + 3 * skin) continue;
    const double begins = direction > 0 ? box.left : -box.right;
    if (begins > from - 3 * skin || near_[i].slope != 0) to = std::min(to, begins);
  }
  walked_ = {at.y, direction, from, std::max(from, to - 3 * skin), support};
}

[[gnu::noinline, gnu::flatten]] Walls Collider::findWalls(Point at, const Box& beside) {
  Walls walls;
  forEachNear(beside, [&](const GrownShape& shape) {
    if (shape.kind != Role::solid || shape.surfaceY(at.x) - at.y <= 2 * skin || at.y <= shape.box.bottom + skin) return;
    if (at.x - shape.box.left <= skin) walls.right = true;
    if (shape.box.right - at.x <= skin) walls.left = true;
  });
  return walls;
}

[[gnu::noinline]] bool Collider::canDropThrough(Point at) {
  bool onPlatform = false;
  bool onSolid = false;
  forEachNear(widened({at.x, at.y, at.x, at.y}, 2 * skin), [&](const GrownShape& shape) {
    if (std::fabs(shape.surfaceY(at.x) - at.y) > 2 * skin || !isOver(shape, at.x)) return;
    onPlatform = onPlatform || shape.kind == Role::oneWay;
    onSolid = onSolid || shape.kind == Role::solid;
  });
  return onPlatform && !onSolid;
}

[[gnu::noinline]] std::optional<Box> Collider::touched(Role kind, Point at) {
  std::optional<Box> all;
  forEachNear(widened({at.x, at.y, at.x, at.y}, 2 * skin), [&](const GrownShape& shape) {
    if (shape.kind != kind || !isOver(shape, at.x) || at.y - shape.box.bottom <= skin) return;
    const Box own{shape.box.left + halfWidth_, shape.box.bottom + height_, shape.box.right - halfWidth_, shape.box.top};
    const Box known = all.value_or(own);
    all = {std::min(known.left, own.left), std::min(known.bottom, own.bottom), std::max(known.right, own.right),
           std::max(known.top, own.top)};
  });
  return all;
}

std::optional<Shape> Collider::overlap(Point at) const {
  std::optional<Shape> inside;
  level_->forEachShape(reach({at.x, at.y, at.x, at.y}), [&](const Shape& shape) {
    if (shape.kind == Role::solid && passThrough(grow(shape), at, {}).exists()) inside = shape;
  });
  return inside;
}

}  // namespace feelsim
