// The jump rule and the precede queue together, on presses that have come out of the latency line.
#pragma once

#include <cstddef>

#include "feelsim/core/dash.hpp"
#include "feelsim/core/jump.hpp"
#include "feelsim/core/moves.hpp"
#include "feelsim/core/queue.hpp"

namespace feelsim {

struct RulesConfig {
  JumpConfig jump;
  QueueConfig queue;
  Timing timing;
  DashConfig dash = {};
};

template <std::size_t QueueCapacity, std::size_t Cooldowns = 0>
struct RulesState {
  JumpState jump;
  QueueState<QueueCapacity> queue;
  MoveState<Cooldowns> moves = {};
};

/// Jump never goes through the queue, so its key is free to mean this.
inline constexpr Key noAction = jumpKey;

/// What the character does on a frame.
struct Decision {
  JumpKind jump = JumpKind::none;
  bool busy = false;  ///< By the host's word, or from an earlier action that this frame has not cancelled.
  Key action = noAction;
  bool cancels = false;  ///< The jump or the action came through a cancel window.
  bool repeats = false;  ///< The jump has no press: the button was held.
  bool drops = false;    ///< Through the platform, in place of a jump.
};

template <std::size_t QueueCapacity, class Report, std::size_t Cooldowns>
constexpr void endWaitingPresses(RulesState<QueueCapacity, Cooldowns>& state, Fate fate, DropCause cause,
                                 Report&& report) {
  endJumpPress(state.jump, fate, report, cause);
  const auto every = [](std::size_t /*index*/, const QueuedPress& /*entry*/) { return true; };
  endActionPresses(state.queue, fate, cause, every, report);
}

/// A pause drops the presses that wait. A reset also forgets the last ground, wall, jump and action, and cooldowns.
template <std::size_t QueueCapacity, class Report, std::size_t Cooldowns>
constexpr void interruptRules(RulesState<QueueCapacity, Cooldowns>& state, DropCause cause, Report&& report) {
  endWaitingPresses(state, Fate::dropped, cause, report);
  if (cause != DropCause::reset) return;
  state.jump = {};
  state.queue.busyFor = {};
  state.moves.lastAction = noAction;
  state.moves.coolingCount = 0;
}

namespace detail {

/// The end of a frame on which the host leaves the character free: first the jump, and then one action.
template <class State, class Report>
class Deciding {
 public:
  constexpr Deciding(const RulesConfig& config, State& state, const Situation& frame, Report& report)
      : config_(config), state_(state), frame_(frame), report_(report) {}

  constexpr Decision decide() {
    decision_.busy = busyWithAction(state_.queue, frame_.now, config_.timing.clock);
    if (state_.jump.waiting || state_.queue.size > 0) last_ = findAction(config_.queue, state_.moves.lastAction);
    if (decision_.busy && (last_ == nullptr || last_->cancelCount == 0)) return decision_;
    decideJump();
    if (!decision_.cancels && state_.queue.size > 0) decideAction();
    return decision_;
  }

 private:
  constexpr const CancelConfig* cancelFor(Key into) const {
    return findCancel(last_, state_.queue, into, frame_.now, config_.timing.clock);
  }

  constexpr void decideJump() {
    JumpState& jump = state_.jump;
    const CancelConfig* cancel = jump.waiting ? cancelFor(jumpKey) : nullptr;
    if (decision_.busy && cancel == nullptr) return;
    if (cancel != nullptr && cancel->as) {
      fireJumpPressAs(*cancel->as);
      return;
    }
    if (frame_.drops && jump.waiting && standsOnGround(jump, frame_.now)) {
      endJumpPress(jump, Fate::fired, report_);
      jump.hasGround = false;
      decision_.drops = true;
    } else {
      const bool isPressed = jump.waiting;
      decision_.jump = fireJump(config_.jump, jump, frame_, config_.timing, report_);
      if (decision_.jump == JumpKind::none) return;
      decision_.repeats = !isPressed;
    }
    if (cancel == nullptr || !decision_.busy) return;
    state_.queue.busyFor = {};
    state_.moves.lastAction = noAction;
    decision_.busy = false;
    decision_.cancels = true;
  }

  constexpr void fireJumpPressAs(Key key) {
    const ActionConfig* action = findAction(config_.queue, key);
    if (!mayStart(key, action, state_.jump.heldBy)) return;
    endJumpPress(state_.jump, Fate::fired, report_);
    start(key, action, true);
  }

  struct Firing {
    Key key;
    const ActionConfig* action;
    bool cancels;
  };

  constexpr Firing firingOf(const QueuedPress& entry) const {
    const CancelConfig* cancel = cancelFor(entry.press.key);
    if (cancel != nullptr && cancel->as) return {*cancel->as, findAction(config_.queue, *cancel->as), true};
    return {entry.press.key, actionOf(config_.queue, entry), cancel != nullptr && decision_.busy};
  }

  constexpr void decideAction() {
    const auto mayFire = [this](QueuedPress& entry) {
      const Firing firing = firingOf(entry);
      return (firing.cancels || !decision_.busy) && mayStart(firing.key, firing.action, entry.heldBy);
    };
    if (const std::optional<QueuedPress> fired = takeAction(config_.queue, state_.queue, mayFire, report_)) {
      const Firing firing = firingOf(*fired);
      start(firing.key, firing.action, firing.cancels);
    }
  }

  /// If not, `heldBy` is given the reason.
  constexpr bool mayStart(Key key, const ActionConfig* action, Hold& heldBy) const {
    Hold hold = action != nullptr ? actionHold(*action, state_.moves, frame_.grounded) : Hold::none;
    if (hold == Hold::none && key == config_.dash.action) {
      const bool jumped = decision_.jump != JumpKind::none || decision_.drops;
      hold = dashHold(config_.dash, config_.jump, state_.jump, frame_.grounded, jumped);
    }
    if (hold != Hold::none) heldBy = hold;
    return hold == Hold::none;
  }

  constexpr void start(Key key, const ActionConfig* action, bool cancels) {
    becomeBusy(config_.queue, state_.queue, action, frame_.now);
    noteAction(state_.moves, action, frame_.now);
    if (key == config_.dash.action) spendDash(config_.dash, config_.jump, state_.jump);
    decision_.action = key;
    decision_.busy = false;
    decision_.cancels = cancels;
  }

  const RulesConfig& config_;
  State& state_;
  const Situation& frame_;
  Report& report_;
  const ActionConfig* last_ = nullptr;
  Decision decision_;
};

}  // namespace detail

/// One running frame. `arrivals(f)` must call `f(Press)` for each new press, in order.
template <std::size_t QueueCapacity, class Arrivals, class Report, std::size_t Cooldowns>
constexpr Decision stepRules(const RulesConfig& config, RulesState<QueueCapacity, Cooldowns>& state,
                             const Situation& frame, Arrivals&& arrivals, Report&& report) {
  beginJumpFrame(config.jump, state.jump, frame, config.timing, report);
  expireActions(state.queue, frame.now, config.timing, report);
  if constexpr (Cooldowns > 0) endCooldowns(state.moves, frame.now, config.timing.clock);
  arrivals([&](Press press, Key listedAs = jumpKey) {
    if (press.key == jumpKey) {
      pressJump(state.jump, press.id, frame.now, report);
    } else {
      pressAction(config.queue, state.queue, press, frame.now, report, listedAs);
    }
  });
  if (frame.busy) return {JumpKind::none, true, noAction};
  return detail::Deciding(config, state, frame, report).decide();
}

}  // namespace feelsim
