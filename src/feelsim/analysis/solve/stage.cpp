#include "feelsim/analysis/solve/stage.hpp"

#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim::solve {
namespace {

enum RouteKey : Key { leftKey = 1, rightKey, downKey, upKey, dashKey };

}  // namespace

const KeyNames& routeKeys() {
  static const KeyNames names{"jump", "left", "right", "down", "up", "dash"};
  return names;
}

KeySet<64> heldKeys(Pad pad) {
  KeySet<64> held;
  held.set(jumpKey, pad.jump);
  held.set(leftKey, pad.steer < 0);
  held.set(rightKey, pad.steer > 0);
  held.set(downKey, pad.vertical < 0);
  held.set(upKey, pad.vertical > 0);
  held.set(dashKey, pad.dash);
  return held;
}

Stage::Stage(const Course& course)
    : course_(&course), config_(compile(course.settings, routeKeys(), course.level.get(), course.fps)) {}

Moment Stage::spawn() const {
  Moment moment{SimState<SearchCapacities>(config_)};
  if (moment.body().grounded) moment.place = course_->terrain->groundAt(moment.body().position);
  return moment;
}

// Flattened, since a search is little else.
[[gnu::flatten]] Happening Stage::advance(Moment& moment, Pad pad) const {
  std::array<Press, 2> presses;
  std::size_t count = 0;
  if (pad.jump && !moment.pad.jump) presses[count++] = {jumpKey, 0};
  if (pad.dash && !moment.pad.dash) presses[count++] = {dashKey, 0};
  const bool wasClimbing = moment.body().climbing;
  // The time is worked out as a script's is, so that a replay has the same last bits.
  const FrameResult result =
      step(config_, moment.sim, {moment.frame * config_.frameTime, 0, heldKeys(pad), {presses.data(), count}, {}});
  ++moment.frame;
  moment.pad = pad;
  const BodyState& body = moment.body();
  const Terrain& terrain = *course_->terrain;
  if (body.climbing) {
    if (!wasClimbing) moment.place = terrain.ladderAt(body.position);
  } else if (!body.grounded) {
    moment.place = nowhere;
  } else if (result.body.landing) {
    moment.place = terrain.groundAt(body.position);
  }
  const Point at = body.position;
  const int goal = result.body.goal && !result.body.hazard ? goalAt(at) : nowhere;
  const bool died = result.body.hazard || (goal == nowhere && !contains(terrain.arena(), {at.x, at.y, at.x, at.y}));
  return {died, result.decision.jump != JumpKind::none || result.decision.drops, result.body.dash, goal};
}

int Stage::goalAt(Point feet) const {
  const BodyConfig& body = course_->settings.body;
  const auto distanceTo = [&](const Box& goal) {
    return std::max({goal.left - feet.x - body.width / 2, feet.x - body.width / 2 - goal.right,
                     goal.bottom - feet.y - body.height, feet.y - goal.top});
  };
  const std::vector<Box>& goals = course_->goals;
  const auto nearest = std::min_element(goals.begin(), goals.end(),
                                        [&](const Box& a, const Box& b) { return distanceTo(a) < distanceTo(b); });
  return nearest == goals.end() ? nowhere : course_->firstGoal() + static_cast<int>(nearest - goals.begin());
}

bool Stage::canStay(const Moment& moment) const {
  const double speed = moment.body().velocity.x;
  if (speed == 0 || moment.body().climbing) return true;
  // A body that turns at once could back off a narrow ledge, and one that slides needs more than letting go.
  for (const int against : {speed > 0 ? -1 : 1, 0}) {
    Moment later = moment;
    for (int frame = course_->framesIn(3); frame > 0; --frame) {
      if (advance(later, {static_cast<std::int8_t>(against)}).died || later.place != moment.place) break;
      if (later.body().velocity.x / speed < 0.01) return true;
    }
  }
  return false;
}

bool Stage::isIdle(const Moment& moment) {
  const BodyState& body = moment.body();
  const auto& rules = moment.sim.controller.rules;
  return (body.grounded || body.climbing) && body.velocity.x == 0 && body.velocity.y == 0 && !body.dashing &&
         !rules.jump.waiting && rules.queue.size == 0 && rules.moves.coolingCount == 0;
}

}  // namespace feelsim::solve
