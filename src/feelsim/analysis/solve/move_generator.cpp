#include "feelsim/analysis/solve/move_generator.hpp"

namespace feelsim::solve {
namespace {

/// Where each kind of move starts among a cell's bits.
enum FirstBit : unsigned { turnBits = 0, releaseBits = 9, pressBits = 12, dashBits = 18 };

std::uint32_t bitOf(FirstBit first, int steer, int row) {
  return 1U << (first + static_cast<unsigned>(steer + 1 + 3 * row));
}

PadState padOf(int steer, int vertical, bool jump, bool dash = false) {
  return {static_cast<std::int8_t>(steer), static_cast<std::int8_t>(vertical), jump, dash};
}

}  // namespace

MoveGenerator::MoveGenerator(Simulator& simulator, Resolution resolution)
    : simulator_(&simulator), rules_(&simulator.config().controller.rules), frameTime_(simulator.config().frameTime) {
  const SearchProblem& problem = simulator.problem();
  const BodyConfig& body = problem.settings.body;
  const double unit = problem.map->unit();
  grid_ = {resolution.cellsPerUnit / unit, 1 / (resolution.speedCell * unit),
           static_cast<std::uint32_t>(problem.framesIn(std::max(resolution.seconds, 1 / 60.0))),
           1 / resolution.lockoutCell};
  // Keep the grid off the round numbers of a tiled level, where the last bit of a position would decide its cell.
  const Point start = problem.level->start();
  grid_.origin = {start.x + problem.way * 0.0013719 * unit, start.y + 0.0013719 * unit};
  grid_.way = problem.way;
  holdTime_ = std::max(inSeconds(body.holdTime, problem.fps), inSeconds(body.sustainTime, problem.fps));
}

std::uint64_t MoveGenerator::cellOf(const SearchNode& node) const {
  if (node.hasSteered) return stateKey(simulator_->config(), node.sim, grid_);
  SimState<SearchCapacities> turned = node.sim;
  turned.body.facing = grid_.way;
  return stateKey(simulator_->config(), turned, grid_);
}

/// Returns the kind of jump that a press would give, by asking the real rule on a copy of its state.
JumpKind MoveGenerator::jumpOnPress(NextFrame next) const {
  return claimJump(rules_->jump, next.jump, next.now, rules_->timing);
}

bool MoveGenerator::mayJumpFromGround(const SearchNode& node) const {
  const JumpKind kind = jumpOnPress({simulator_->config(), node.sim});
  return kind == JumpKind::ground || kind == JumpKind::coyote;
}

MoveList MoveGenerator::in(const SearchNode& node) const {
  const SearchProblem& problem = simulator_->problem();
  const BodyState& body = node.body();
  const NextFrame next(simulator_->config(), node.sim);
  const bool held = node.pad.jump;
  const int climbs = problem.level->has(Role::ladder) && problem.map->ladderAt(body.position) != nowhere ? 1 : 0;
  const bool jumps = !held && jumpOnPress(next) != JumpKind::none;
  const bool drops = !held && simulator_->canDropThrough(node);
  const bool dashes =
      !node.pad.dash && dashHold(rules_->dash, rules_->jump, next.jump, body.isSupported(), false) == Hold::none;
  const int aims = problem.settings.body.dashAim == DashAim::held ? 1 : 0;
  MoveList list;
  const auto add = [&](PadState pad, std::uint32_t bit) { list.items[list.count++] = {pad, bit}; };
  for (const int steer : {-problem.way, 0, problem.way}) {
    for (int up = -climbs; up <= climbs; ++up) add(padOf(steer, up, held), bitOf(turnBits, steer, up + 1));
    if (held) add(padOf(steer, 0, false), bitOf(releaseBits, steer, 0));
    if (jumps) add(padOf(steer, 0, true), bitOf(pressBits, steer, 0));
    if (drops) add(padOf(steer, -1, true), bitOf(pressBits, steer, 1));
    for (int up = -aims; dashes && up <= aims; ++up) {
      const PadState pad = padOf(steer, up, held, true);
      if (!node.dashesBlindly(pad)) add(pad, bitOf(dashBits, steer, up + 1));
    }
  }
  return list;
}

PadState MoveGenerator::goOn(const SearchNode& node, int age) const {
  const BodyState& body = node.body();
  PadState pad = node.pad;
  pad.dash = false;
  const double jumpAge = node.frame * frameTime_ - body.jump.since.seconds;
  pad.jump = pad.jump && body.jumpStillHeld && (body.velocity.y > 0 || jumpAge <= holdTime_ + 1e-6);
  if (pad.vertical != 0 && !body.climbing && !body.dashing && age * frameTime_ > 0.13) pad.vertical = 0;
  return pad;
}

std::uint32_t MoveGenerator::bitOfGoingOn(PadState pad) { return bitOf(turnBits, pad.steer, pad.vertical + 1); }

}  // namespace feelsim::solve
