// The jump rule: buffer, coyote time, wall jumps and air jumps. A game that wants only this calls `stepJump`.
#pragma once

#include <cstdint>

#include "feelsim/core/press.hpp"
#include "feelsim/core/time.hpp"

namespace feelsim {

/// The value of `airJumps` or `wallJumps` that sets no limit.
inline constexpr int unlimited = -1;

/// Whether a wall jump or an air jump is taken where both are possible. Ground and coyote jumps come before either.
enum class JumpOrder : std::uint8_t { wallFirst, airFirst };

struct JumpConfig {
  Duration buffer = Duration::seconds(0.12);  ///< How long a press waits for a chance to fire.
  Duration coyote = Duration::seconds(0.1);   ///< How long after the last grounded frame a jump is allowed.
  Duration wallCoyote;                        ///< How long after the last frame on a wall a wall jump is allowed.
  Duration takeoffGuard;                      ///< How long after a jump `grounded` is ignored. Zero is off.
  int airJumps = 0;                           ///< Air jumps between landings: 0 to 255, or `unlimited`.
  int wallJumps = 0;                          ///< Wall jumps between landings, with the same range.
  bool requireHold = false;                   ///< A waiting press is lost once the button is up.
  bool holdToRepeat = false;                  ///< While the button stays down, each landing jumps.
  JumpOrder order = JumpOrder::wallFirst;
  Duration airJumpDelay = {};  ///< No air jump until the last jump's age has reached this.
};

/// The jump rule's state. Plain data: a copy is a snapshot, and `state = {}` is a respawn.
struct JumpState {
  Instant pressedAt;
  Instant groundAt;
  Instant wallAt;
  Instant jumpedAt;
  PressId pressId = 0;
  std::uint8_t airJumpsUsed = 0;
  std::uint8_t wallJumpsUsed = 0;
  bool waiting = false;
  bool hasGround = false;
  bool hasWall = false;
  bool hasJumped = false;
  std::uint8_t dashesUsed = 0;
  Hold heldBy = Hold::none;
  bool awaitsLanding = false;  ///< For `holdToRepeat`: in the air since the last jump, with the button down.
};

/// The character on one running frame.
struct Situation {
  Instant now;
  bool grounded = false;
  bool wall = false;
  bool busy = false;  ///< Nothing fires, and a waiting press goes on ageing.
  bool jumpHeld = false;
  bool bounce = false;  ///< The character is thrown up, as by a spring.
  bool drops = false;   ///< A jump from the ground drops through it instead. Only `stepRules` heeds this.
};

/// Whether `grounded` is being ignored because the last jump is too recent.
constexpr bool takeoffGuarded(const JumpConfig& config, const JumpState& state, Instant now, Timing timing) {
  return config.takeoffGuard.amount > 0 && state.hasJumped &&
         within(state.jumpedAt, now, config.takeoffGuard, {Boundary::inclusive, timing.clock});
}

/// Takes one jump out of an allowance, if one is left.
constexpr bool spendJump(int allowance, std::uint8_t& used) {
  if (allowance == unlimited) return true;
  if (used >= allowance) return false;
  ++used;
  return true;
}

/// Ends the waiting press, if there is one.
template <class Report>
constexpr void endJumpPress(JumpState& state, Fate fate, Report&& report, DropCause cause = DropCause::none,
                            JumpKind kind = JumpKind::none) {
  if (!state.waiting) return;
  state.waiting = false;
  report(PressReport{{jumpKey, state.pressId}, fate, cause, kind, true, state.pressedAt, state.heldBy});
}

/// Applies a bounce, which gives back air jumps and dashes and ends coyote time.
constexpr void bounceJump(JumpState& state) {
  state.airJumpsUsed = 0;
  state.dashesUsed = 0;
  state.hasGround = false;
}

/// Ground restarts coyote time and gives back what was spent in the air. A wall restarts its own coyote time.
constexpr void noteContacts(const JumpConfig& config, JumpState& state, const Situation& frame, Timing timing) {
  // Copy field by field: loading the struct whole, just after its fields were stored, stalls the processor.
  const Instant now{frame.now.seconds, frame.now.frame};
  if (frame.grounded && !takeoffGuarded(config, state, now, timing)) {
    state.groundAt = now;
    state.hasGround = true;
    state.airJumpsUsed = 0;
    state.wallJumpsUsed = 0;
    state.dashesUsed = 0;
  }
  if (frame.wall) {
    state.wallAt = now;
    state.hasWall = true;
  }
}

/// First part of a frame: notes the contacts, and ends a press that has waited too long or was let go.
template <class Report>
constexpr void beginJumpFrame(const JumpConfig& config, JumpState& state, const Situation& frame, Timing timing,
                              Report&& report) {
  noteContacts(config, state, frame, timing);
  if (frame.bounce) bounceJump(state);
  if (config.holdToRepeat) state.awaitsLanding = frame.jumpHeld && (state.awaitsLanding || !frame.grounded);
  if (!state.waiting) return;
  if (!within(state.pressedAt, frame.now, config.buffer, timing)) {
    endJumpPress(state, Fate::expired, report);
  } else if (config.requireHold && !frame.jumpHeld) {
    endJumpPress(state, Fate::released, report);
  }
}

/// Second part of a frame, called for each press: makes it the waiting press, and replaces any other.
template <class Report>
constexpr void pressJump(JumpState& state, PressId id, Instant now, Report&& report) {
  endJumpPress(state, Fate::replaced, report);
  state.waiting = true;
  state.pressId = id;
  state.pressedAt = now;
  state.heldBy = Hold::none;
}

constexpr bool standsOnGround(const JumpState& state, Instant now) {
  return state.hasGround && state.groundAt.frame == now.frame;
}

constexpr bool hasJumpLeft(int allowance, std::uint8_t used) { return allowance == unlimited || used < allowance; }

/// Whether the last jump is too recent for an air jump.
constexpr bool airJumpDelayed(const JumpConfig& config, const JumpState& state, Instant now, Clock clock) {
  return config.airJumpDelay.amount > 0 && state.hasJumped &&
         compareAge(state.jumpedAt, now, config.airJumpDelay, clock) < 0;
}

/// Picks the first kind of jump that is possible now, and spends its allowance.
constexpr JumpKind claimJump(const JumpConfig& config, JumpState& state, Instant now, Timing timing) {
  if (standsOnGround(state, now)) return JumpKind::ground;
  if (state.hasGround && within(state.groundAt, now, config.coyote, timing)) return JumpKind::coyote;
  const auto claimsAirJump = [&] {
    if (!hasJumpLeft(config.airJumps, state.airJumpsUsed)) return false;
    if (!airJumpDelayed(config, state, now, timing.clock)) return spendJump(config.airJumps, state.airJumpsUsed);
    state.heldBy = Hold::airJumpDelay;
    return false;
  };
  if (config.order == JumpOrder::airFirst && claimsAirJump()) return JumpKind::air;
  if (state.hasWall && within(state.wallAt, now, config.wallCoyote, timing) &&
      spendJump(config.wallJumps, state.wallJumpsUsed)) {
    return JumpKind::wall;
  }
  return config.order == JumpOrder::wallFirst && claimsAirJump() ? JumpKind::air : JumpKind::none;
}

/// Last part of a frame: fires the waiting press if it can, or else repeats a held jump.
template <class Report>
constexpr JumpKind fireJump(const JumpConfig& config, JumpState& state, const Situation& frame, Timing timing,
                            Report&& report) {
  const bool repeats = config.holdToRepeat && state.awaitsLanding && standsOnGround(state, frame.now);
  if (!(state.waiting || repeats) || frame.busy) return JumpKind::none;
  const JumpKind kind = claimJump(config, state, frame.now, timing);
  if (kind == JumpKind::none) return kind;
  endJumpPress(state, Fate::fired, report, DropCause::none, kind);
  // Without this, coyote time would allow a second jump straight after the first.
  state.hasGround = false;
  state.hasWall = false;
  state.hasJumped = true;
  state.awaitsLanding = false;
  state.jumpedAt = frame.now;
  return kind;
}

struct JumpInput {
  Situation situation;
  bool pressed = false;  ///< The button went down on this frame.
  PressId id = 0;
};

/// Steps one whole frame of the jump rule. Returns the jump to perform, or `JumpKind::none`.
template <class Report = IgnoreReports>
constexpr JumpKind stepJump(const JumpConfig& config, JumpState& state, const JumpInput& input, Timing timing = {},
                            Report&& report = {}) {
  beginJumpFrame(config, state, input.situation, timing, report);
  if (input.pressed) pressJump(state, input.id, input.situation.now, report);
  // Return early, since most frames have nothing to fire and a compiler may not inline `fireJump`.
  if (!state.waiting && !config.holdToRepeat) return JumpKind::none;
  return fireJump(config, state, input.situation, timing, report);
}

}  // namespace feelsim
