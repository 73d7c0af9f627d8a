#include "feelsim/analysis/solve/move_generator.hpp"

namespace feelsim::solve {
namespace {

/// Where each kind of choice starts among a cell's bits.
enum FirstBit : unsigned { turnBits = 0, releaseBits = 9, pressBits = 12, dashBits = 18 };

std::uint32_t bitOf(FirstBit first, int steer, int row) {
  return 1U << (first + static_cast<unsigned>(steer + 1 + 3 * row));
}

PadState padOf(int steer, int vertical, bool jump, bool dash = false) {
  return {static_cast<std::int8_t>(steer), static_cast<std::int8_t>(vertical), jump, dash};
}

}  // namespace

MoveGenerator::MoveGenerator(const Simulator& simulator, Resolution resolution)
    : simulator_(&simulator),
      rules_(&simulator.config().controller.rules),
      body_(&simulator.problem().settings.body),
      frameTime_(simulator.config().frameTime),
      perLength_(resolution.cellsPerUnit / simulator.problem().map->unit()),
      perSpeed_(1 / (resolution.speedCell * simulator.problem().map->unit())),
      perAge_(1 / std::max({resolution.seconds, frameTime_, 1 / 60.0})),
      coyote_(inSeconds(rules_->jump.coyote, 1 / frameTime_)),
      wallCoyote_(inSeconds(rules_->jump.wallCoyote, 1 / frameTime_)),
      holdTime_(std::max(inSeconds(body_->holdTime, 1 / frameTime_), inSeconds(body_->sustainTime, 1 / frameTime_))),
      gripTime_(inSeconds(body_->gripTime, 1 / frameTime_)),
      wallJumpTime_(inSeconds(body_->wallJumpTime, 1 / frameTime_)),
      airJumpDelay_(inSeconds(rules_->jump.airJumpDelay, 1 / frameTime_)),
      hasDashes_((rules_->dash.dashes == fromAirJumps ? rules_->jump.airJumps : rules_->dash.dashes) != 0),
      hasLadders_(simulator.problem().level->has(Role::ladder)) {}

bool MoveGenerator::mayJumpFromGround(const SearchNode& node) const {
  const JumpState& jump = node.sim.controller.rules.jump;
  return node.body().grounded || node.body().climbing ||
         (jump.hasGround && !node.sim.hitSpring && isRecent(node, jump.groundAt, coyote_));
}

bool MoveGenerator::mayJumpFromWall(const SearchNode& node) const {
  const JumpState& jump = node.sim.controller.rules.jump;
  return hasJumpLeft(rules_->jump.wallJumps, jump.wallJumpsUsed) &&
         (node.body().wall() != 0 || (jump.hasWall && isRecent(node, jump.wallAt, wallCoyote_)));
}

bool MoveGenerator::mayDash(const SearchNode& node) const {
  const auto& rules = node.sim.controller.rules;
  if (!hasDashes_ || node.pad.dash || rules.moves.coolingCount > 0) return false;
  if (node.body().grounded || node.body().climbing) return rules_->dash.onGround;
  return node.sim.hitSpring || dashHold(rules_->dash, rules_->jump, rules.jump, false, false) == Hold::none;
}

std::uint64_t MoveGenerator::cellOf(const SearchNode& node) const {
  const BodyState& body = node.body();
  const auto& rules = node.sim.controller.rules;
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t part) {
    hash = (hash ^ part) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 29U;
  };
  // To the nearest, and faster than `llround`: the cast rounds down, since the sum is never negative.
  const auto rounded = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value + 1'000'000'000'000.5));
  };
  const auto ageOfWatch = [&](const Stopwatch& watch, bool matters) {
    return matters ? 1 + static_cast<std::uint64_t>(ageOf(node, watch.since) * perAge_) : 0;
  };
  add(rounded(body.position.x * perLength_));
  add(rounded(body.position.y * perLength_));
  add(rounded(body.velocity.x * perSpeed_) << 24U ^ rounded(body.velocity.y * perSpeed_));
  const bool rests = body.grounded || body.climbing;
  std::uint64_t flags = rests ? 0
                              : rules.jump.airJumpsUsed | static_cast<std::uint64_t>(rules.jump.wallJumpsUsed) << 8U |
                                    static_cast<std::uint64_t>(rules.jump.dashesUsed) << 16U;
  for (const bool flag : {body.grounded, body.climbing, node.pad.jump, mayJumpFromGround(node), mayJumpFromWall(node),
                          hasDashes_ && body.facing > 0, rules.moves.coolingCount > 0, node.sim.hitSpring,
                          body.wallJump.running && ageOf(node, body.wallJump.since) < wallJumpTime_,
                          rules.jump.hasJumped && ageOf(node, rules.jump.jumpedAt) < airJumpDelay_}) {
    flags = flags << 1U | (flag ? 1U : 0U);
  }
  const bool sustains =
      body.jumpStillHeld && body_->sustainTime.amount > 0 && isRecent(node, body.jump.since, holdTime_);
  const bool grips = gripTime_ > 0 && isRecent(node, body.jump.since, gripTime_);
  add(flags ^ ageOfWatch(body.jump, sustains || grips) << 40U ^ ageOfWatch(body.dash, body.dashing) << 52U);
  return hash;
}

MoveList MoveGenerator::in(const SearchNode& node) const {
  const BodyState& body = node.body();
  const bool held = node.pad.jump;
  const int climbs = hasLadders_ && simulator_->problem().map->ladderAt(body.position) != nowhere ? 1 : 0;
  const bool jumps = !held && (mayJumpFromGround(node) || mayJumpFromWall(node) ||
                               hasJumpLeft(rules_->jump.airJumps,
                                           node.sim.hitSpring ? 0 : node.sim.controller.rules.jump.airJumpsUsed));
  const bool drops = !held && simulator_->config().body->canDropThrough(body);
  const bool dashes = mayDash(node);
  const int aims = body_->dashAim == DashAim::held ? 1 : 0;
  MoveList list;
  const auto add = [&](PadState pad, std::uint32_t bit) { list.items[list.count++] = {pad, bit}; };
  for (int steer = -1; steer <= 1; ++steer) {
    for (int up = -climbs; up <= climbs; ++up) add(padOf(steer, up, held), bitOf(turnBits, steer, up + 1));
    if (held) add(padOf(steer, 0, false), bitOf(releaseBits, steer, 0));
    if (jumps) add(padOf(steer, 0, true), bitOf(pressBits, steer, 0));
    if (drops) add(padOf(steer, -1, true), bitOf(pressBits, steer, 1));
    for (int up = -aims; dashes && up <= aims; ++up) add(padOf(steer, up, held, true), bitOf(dashBits, steer, up + 1));
  }
  return list;
}

PadState MoveGenerator::goOn(const SearchNode& node, int age) const {
  const BodyState& body = node.body();
  PadState pad = node.pad;
  pad.dash = false;
  pad.jump = pad.jump && body.jumpStillHeld && (body.velocity.y > 0 || isRecent(node, body.jump.since, holdTime_));
  if (pad.vertical != 0 && !body.climbing && !body.dashing && age * frameTime_ > 0.13) pad.vertical = 0;
  return pad;
}

std::uint32_t MoveGenerator::bitOfGoingOn(PadState pad) { return bitOf(turnBits, pad.steer, pad.vertical + 1); }

}  // namespace feelsim::solve
