// What a body does with one-way platforms, springs and ladders.
#include <utility>

#include "feelsim/world/body_step.hpp"

namespace feelsim {

/// Takes the body off the ground without a jump.
void BodyStep::leaveGround() {
  state_.grounded = false;
  state_.velocity.y = 0;
  events_.takeoff = state_.position;
}

/// Lowers the body just far enough that a one-way platform's top no longer holds it.
[[gnu::noinline]] void BodyStep::sinkIntoPlatform() { state_.position.y -= 4 * skin; }

/// Throws the body up if it touches a spring, unless it is still rising through the spring that threw it.
[[gnu::noinline]] void BodyStep::feelSpring() {
  const bool touches = collider_.touched(Role::spring, state_.position).has_value();
  const bool wasOnSpring = std::exchange(state_.onSpring, touches);
  if (!(touches || metSpring_) || events_.hazard || (wasOnSpring && !state_.grounded && state_.velocity.y > 0)) return;
  leaveGround();
  state_.velocity.y = config_.springSpeed;
  state_.jump.running = state_.dash.running = false;
  state_.jumpStillHeld = state_.dashing = state_.climbing = false;
  events_.spring = true;
}

/// Grabs a ladder if up or down is held. It does not while the body rises: a jump with up held would end on its first
/// frame.
[[gnu::noinline]] void BodyStep::grabLadder() {
  const bool isRising = !state_.grounded && state_.velocity.y > 0;
  if (state_.climbing || input_.vertical == 0 || isRising || goesOnDashing() || events_.takeoff) return;
  const std::optional<Box> ladder = collider_.touched(Role::ladder, state_.position);
  if (!ladder) return;
  const double room = input_.vertical > 0 ? ladder->top - state_.position.y : state_.position.y - ladder->bottom;
  if (room <= 2 * skin) return;
  state_.climbing = true;
  state_.groundSlope = 0;
  state_.grounded = state_.jumpStillHeld = state_.boosted = false;
  state_.jump.running = state_.wallJump.running = state_.dash.running = false;
}

[[gnu::noinline]] double BodyStep::climb(double dt) {
  const double reach = config_.climbSpeed * dt;
  Point& at = state_.position;
  state_.velocity = {input_.steer * config_.climbSpeed, input_.vertical * config_.climbSpeed};
  if (travel({input_.steer * reach, 0}).face != Face::none) state_.velocity.x = 0;
  const std::optional<Box> ladder = collider_.touched(Role::ladder, at);
  if (ladder && input_.vertical != 0 && !events_.hazard) {
    const bool goesOnBelow = at.y - ladder->bottom > 2 * skin;
    if (input_.vertical < 0 && goesOnBelow && collider_.canDropThrough(at)) sinkIntoPlatform();
    const Hit hit = travel({0, std::min(input_.vertical * reach, ladder->top - at.y)});
    if (hit.face != Face::none) {
      // The body may be caught on the rim of the hole that the ladder goes through, so ease it towards the middle.
      const double middle = (ladder->left + ladder->right) / 2;
      const double slack = std::max(0.0, (ladder->right - ladder->left - config_.width) / 2);
      const double aside = std::clamp(at.x, middle - slack, middle + slack) - at.x;
      const bool isAtFoot = input_.vertical < 0 && at.y - ladder->bottom <= 2 * skin;
      const double from = at.x;
      if (!isAtFoot) travel({std::clamp(aside, -reach, reach), 0});
      state_.velocity.x += (at.x - from) / dt;
      state_.velocity.y = 0;
      state_.climbing = input_.vertical > 0 || !(isAtFoot || (aside == 0 && !collider_.canDropThrough(at)));
    }
  }
  const std::optional<Box> held = collider_.touched(Role::ladder, at);
  if (!held || (input_.vertical >= 0 && held->top - at.y <= 2 * skin)) state_.climbing = false;
  if (!state_.climbing) state_.velocity.y = 0;
  return dt;
}

}  // namespace feelsim
