// How the body gets through the level: along the ground, or through the air and along what it hits.
#include <cmath>

#include "feelsim/world/body_step.hpp"

namespace feelsim {

Hit BodyStep::travel(Point by) {
  const Hit hit = collider_.sweep(state_.position, by);
  state_.position = {hit.at.x, hit.at.y};
  if (hit.hazard) events_.hazard = true;
  if (hit.goal) events_.goal = true;
  if (hit.spring) metSpring_ = true;
  return hit;
}

/// Leaves the ground where it ends, with `dx` still to go. Returns false if the ground ends at a wall or a steep slope.
[[gnu::noinline]] bool BodyStep::walkOffEdge(double dx) {
  if (collider_.sweep(state_.position, {std::copysign(4 * skin, dx), 0}).face != Face::none) return false;
  events_.takeoff = state_.position;
  state_.grounded = false;
  state_.velocity.y = 0;
  // The exact integrator falls for the rest of this frame. The others add gravity from the next frame on.
  if (config_.integrator != Integrator::exact) moveThroughAir({dx, 0});
  return true;
}

/// Follows the ground piece by piece, so that no speed skips a gap or flies off a crest.
/// Returns the share of `dx` that was spent on the ground.
double BodyStep::walk(double dx) {
  const int direction = dx > 0 ? 1 : -1;
  double left = dx;
  // A wedge between a slope and a ceiling gives hit after hit without progress.
  for (int stalls = 0; left * direction > 0 && stalls < 3 && !events_.hazard;) {
    const std::optional<Support> ground = collider_.ground(state_.position, direction);
    if (!ground) {
      // A step that ends on the very edge stays on it, whichever way its last bit was rounded.
      if (left * direction <= skin) break;
      if (walkOffEdge(left)) return 1 - left / dx;
      state_.velocity.x = 0;
      break;
    }
    const bool slides = config_.slopeSpeed == SlopeSpeed::slide && ground->slope * direction > 0;
    const double stretch = slides ? 1 + ground->slope * ground->slope : stretchOf(ground->slope);
    const double stride =
        direction * std::min(left * direction / stretch, (ground->endX - state_.position.x) * direction);
    if (config_.slopeSpeed == SlopeSpeed::along) state_.velocity.x *= stretchOf(state_.groundSlope) / stretch;
    state_.position.y = ground->y;
    state_.groundSlope = ground->slope;
    const Hit hit = travel({stride, stride * ground->slope});
    left -= stride * stretch * hit.fraction;
    stalls = std::fabs(stride * hit.fraction) > skin ? 0 : stalls + 1;
    // The foot of a steep ramp is met as a side, so only a hit without progress ends the walk.
    if (hit.face == Face::none || stalls == 0 || (hit.face == Face::top && collider_.isWalkable(hit.slope))) continue;
    state_.velocity.x = 0;
    break;
  }
  state_.velocity.y = state_.velocity.x * state_.groundSlope;
  return 1;
}

/// Moves the airborne body by `by`. Returns the share of the move that was made before landing.
double BodyStep::moveThroughAir(Point by) {
  Point& at = state_.position;
  if (!collider_.isClear(at, by)) return moveAmongShapes(by);
  at = {at.x + by.x, at.y + by.y};
  return 1;
}

[[gnu::noinline, gnu::flatten]] double BodyStep::moveAmongShapes(Point by) {
  Point& velocity = state_.velocity;
  double left = 1;
  for (int bounce = 0, stalls = 0; stalls < 4; ++bounce) {
    const Hit hit = travel(by);
    if (hit.face == Face::none || bounce == 64) return 1;
    stalls = (std::fabs(by.x) + std::fabs(by.y)) * hit.fraction > 4 * skin ? 0 : stalls + 1;
    left *= 1 - hit.fraction;
    by = {by.x * (1 - hit.fraction), by.y * (1 - hit.fraction)};
    if (hit.face == Face::side) {
      by.x = velocity.x = 0;
    } else if (hit.face == Face::bottom) {
      const int aside = slipPastCorner();
      if (aside == 0) by.y = velocity.y = 0;
      if (by.x * aside < 0) by.x = velocity.x = 0;
    } else if (collider_.isWalkable(hit.slope) && by.y <= 0) {
      // A spring throws the body on as it came, without a landing.
      if (body_.hasSprings_ && collider_.touched(Role::spring, state_.position)) return 1;
      land(hit.slope);
      walk(by.x * config_.landingScale);
      return 1 - left;
    } else if (collider_.isWalkable(hit.slope)) {
      // The body rises more slowly than the hill, so the jump goes on, carried along by the slope.
      by.y = by.x * hit.slope;
    } else {
      slideDown(by, hit.slope);
    }
  }
  // The body is wedged at the bottom of a steep slope. That counts as ground, or it could never jump out.
  velocity = {};
  if (by.y >= 0) return 1;
  land(0);
  return 1 - left;
}

/// Slides the body along a slope that is too steep to stand on. The slope adds no height, so it cannot be climbed.
[[gnu::noinline]] void BodyStep::slideDown(Point& by, double slope) {
  for (Point* motion : {&by, &state_.velocity}) {
    // Below 45 degrees, keeping the whole fall would drive the body sideways faster than it fell.
    if (std::fabs(slope) < 1 - 1e-9 && motion->y < 0) {
      motion->y = (std::min(motion->x * slope, 0.0) + slope * slope * motion->y) / (1 + slope * slope);
    }
    motion->x = motion->y / slope;
  }
}

/// Steps aside from a ceiling whose edge is within `cornerCorrection`, but not back from one that it runs under.
/// Returns which way it stepped, or 0.
[[gnu::noinline]] int BodyStep::slipPastCorner() {
  if (config_.cornerCorrection == 0) return 0;
  const Point at = state_.position;
  const auto slips = [&](int direction) {
    if (state_.velocity.x * direction < -config_.runSpeed / 2) return false;
    const Hit aside = collider_.sweep(at, {direction * (config_.cornerCorrection + skin / 2), 0});
    const Point raised{aside.at.x, at.y + 4 * skin};
    if (aside.hazard || collider_.overlap(raised)) return false;
    // Coming back from the far end finds the ceiling's edge.
    const Hit edge = collider_.sweep(raised, {at.x - raised.x, 0});
    if (edge.face == Face::side) state_.position.x = edge.at.x;
    return edge.face == Face::side;
  };
  if (slips(state_.facing)) return state_.facing;
  return slips(-state_.facing) ? -state_.facing : 0;
}

void BodyStep::land(double slope) {
  state_.grounded = true;
  state_.groundSlope = slope;
  state_.velocity.x *= config_.landingScale;
  state_.velocity.y = state_.velocity.x * slope;
  state_.jumpStillHeld = state_.boosted = state_.dashing = false;
  state_.jump.running = state_.wallJump.running = state_.dash.running = false;
  state_.landing = {true, input_.now};
  events_.landing = state_.position;
}

void BodyStep::feelContacts() {
  state_.walls = {};
  if (collider_.isInTheOpen(state_.position)) return;
  state_.walls = collider_.walls(state_.position);
  if (state_.touchesWall()) state_.lastWall = state_.wall();
  if (state_.grounded || state_.climbing || state_.velocity.y > 0 || events_.takeoff) return;
  // A fall can end exactly on the ground, without hitting it.
  if (const std::optional<Support> ground = collider_.ground(state_.position, 0)) {
    state_.position.y = ground->y;
    land(ground->slope);
  }
}

}  // namespace feelsim
