#include "feelsim/analysis/solve/simulator.hpp"

#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim::solve {
namespace {

enum RouteKey : Key { leftKey = 1, rightKey, downKey, upKey, dashKey };

}  // namespace

bool SearchProblem::hasAirMoves() const {
  const RulesConfig& rules = settings.controller.rules;
  return rules.jump.airJumps != 0 || rules.jump.wallJumps != 0 || detail::canEverDash(rules);
}

std::pair<double, double> SearchProblem::bearingOf(int target) const {
  Point middle;
  if (target >= firstGoal()) {
    const Box& goal = goals[static_cast<std::size_t>(target - firstGoal())];
    middle = {(goal.left + goal.right) / 2, goal.bottom};
  } else {
    middle = map->platforms()[static_cast<std::size_t>(target)].middle();
  }
  return {withoutNoise(way * (middle.x - level->start().x)), withoutNoise(middle.y - level->start().y)};
}

const KeyNames& routeKeys() {
  static const KeyNames names{"jump", "left", "right", "down", "up", "dash"};
  return names;
}

KeySet<64> heldKeys(PadState pad) {
  KeySet<64> held;
  held.set(jumpKey, pad.jump);
  held.set(leftKey, pad.steer < 0);
  held.set(rightKey, pad.steer > 0);
  held.set(downKey, pad.vertical < 0);
  held.set(upKey, pad.vertical > 0);
  held.set(dashKey, pad.dash);
  return held;
}

Simulator::Simulator(const SearchProblem& problem)
    : problem_(&problem), config_(compile(problem.settings, routeKeys(), problem.level.get(), problem.fps)) {}

SearchNode Simulator::spawn() const {
  SearchNode node{SimState<SearchCapacities>(config_)};
  if (node.body().grounded) node.place = problem_->map->groundAt(node.body().position);
  node.entering = problem_->ownDoorway;
  return node;
}

// Every call in here is inlined, since a search spends nearly all its time in this function.
[[gnu::flatten]] StepResult Simulator::advance(SearchNode& node, PadState pad) {
  std::array<Press, 2> presses;
  std::size_t count = 0;
  if (pad.jump && !node.pad.jump) presses[count++] = {jumpKey, 0};
  if (pad.dash && !node.pad.dash) presses[count++] = {dashKey, 0};
  const bool wasClimbing = node.body().climbing;
  // The time is worked out as a script's is, so that a replay has the same last bits.
  const FrameResult result = step(config_, node.sim, scratch_,
                                  {node.frame * config_.frameTime, 0, heldKeys(pad), {presses.data(), count}, {}});
  ++node.frame;
  node.pad = pad;
  node.hasSteered = node.hasSteered || pad.steer != 0;
  const BodyState& body = node.body();
  const PlatformMap& map = *problem_->map;
  if (body.climbing) {
    if (!wasClimbing) node.place = map.ladderAt(body.position);
  } else if (!body.grounded) {
    node.place = nowhere;
  } else if (result.body.landing) {
    node.place = map.groundAt(body.position);
  }
  const Point at = body.position;
  const int touched = result.body.goal && !result.body.hazard ? goalAt(at) : nowhere;
  const int goal = touched == node.entering ? nowhere : touched;
  if (node.entering != nowhere &&
      gapTo(problem_->goals[static_cast<std::size_t>(node.entering - problem_->firstGoal())], at) > 0)
    node.entering = nowhere;
  const bool isLost = (at.y < noReturn_ && body.velocity.y < 0) || !contains(map.arena(), {at.x, at.y, at.x, at.y});
  const bool died = result.body.hazard || (goal == nowhere && isLost) || (result.body.dash && node.dashesBlindly(pad));
  return {died, result.decision.jump != JumpKind::none || result.decision.drops, result.body.dash, goal};
}

/// Returns the height below which a falling body is lost: without air moves, it cannot rise to anything it could land
/// on. Following it further would waste states, by an amount that depends on the empty space round the level.
double Simulator::heightOfNoReturn() const {
  const RulesConfig& rules = config_.controller.rules;
  if (problem_->hasAirMoves()) return -limits::length * 2;
  const BodyConfig& body = config_.body->config();
  const double coyote = inSeconds(rules.jump.coyote, problem_->fps) + config_.frameTime;
  return problem_->lowestAim - problem_->map->unit() / 2 -
         body.gravity * std::max(body.fallGravity, 1.0) * coyote * coyote;
}

/// Returns how far the body is from touching a goal, or no more than zero if it does.
double Simulator::gapTo(const Box& goal, Point feet) const {
  const BodyConfig& body = problem_->settings.body;
  return std::max({goal.left - feet.x - body.width / 2, feet.x - body.width / 2 - goal.right,
                   goal.bottom - feet.y - body.height, feet.y - goal.top});
}

int Simulator::goalAt(Point feet) {
  const std::vector<Box>& goals = problem_->goals;
  if (goals.empty()) return nowhere;
  if (gapTo(goals[lastGoal_], feet) > 0) {
    const auto isNearer = [&](const Box& a, const Box& b) { return gapTo(a, feet) < gapTo(b, feet); };
    lastGoal_ = static_cast<std::size_t>(std::min_element(goals.begin(), goals.end(), isNearer) - goals.begin());
  }
  return problem_->firstGoal() + static_cast<int>(lastGoal_);
}

bool Simulator::canStay(const SearchNode& node) {
  const double speed = node.body().velocity.x;
  if (speed == 0 || node.body().climbing) return true;
  // Try both steering back and letting go. A body that turns at once could back off a narrow ledge, and a body that
  // slides needs more than letting go.
  for (const int against : {speed > 0 ? -1 : 1, 0}) {
    SearchNode later = node;
    for (int frame = problem_->framesIn(3); frame > 0; --frame) {
      if (advance(later, {static_cast<std::int8_t>(against)}).died || later.place != node.place) break;
      if (later.body().velocity.x / speed < 0.01) return true;
    }
  }
  return false;
}

}  // namespace feelsim::solve
