// Every timer of the simulation, listed once. A state's key and whether it has settled are derived from this list, so a
// new timed rule needs a line here and nothing in the searches.
#pragma once

#include "feelsim/sim/state.hpp"

namespace feelsim {

/// What a timer does while it runs. A coarse search uses this to decide how much of the timer's age it must keep.
enum class TimerKind : std::uint8_t {
  window,   ///< Something is allowed until it ends, such as a coyote jump.
  lockout,  ///< Something is not allowed until it ends, so waiting for it can open a way.
  steady,   ///< It suspends a force, so the body's speed does not tell how long it has run.
  gravity,  ///< It only scales gravity, so the body's speed tells how long it has run.
};

/// An age with its limit. Every rule gives the same answer for all ages past the limit.
struct Timer {
  TimerKind kind = TimerKind::window;
  bool started = false;
  Instant since;
  Duration limit;
  Boundary boundary = Boundary::inclusive;  ///< Whether it still runs at an age equal to the limit.
};

/// The rules' state as the next frame will find it, if frames are even. In a world the contacts of that frame are known
/// already, so a landing has given the air jumps back and coyote time starts anew.
struct NextFrame {
  Instant now;
  JumpState jump;
  Clock clock = Clock::exact;

  template <class Capacities>
  NextFrame(const SimConfig& config, const SimState<Capacities>& state)
      : now{state.clock.now().seconds + config.frameTime, state.clock.now().frame + 1},
        jump(state.controller.rules.jump),
        clock(config.controller.rules.timing.clock) {
    if (!config.body) return;
    const RulesConfig& rules = config.controller.rules;
    noteContacts(rules.jump, jump, {now, state.body.isSupported(), state.body.wall() != 0}, rules.timing);
    if (state.hitSpring) bounceJump(jump);
  }

  bool runs(const Timer& timer) const {
    return timer.started && timer.limit.amount > 0 && within(timer.since, now, timer.limit, {timer.boundary, clock});
  }
};

namespace detail {

template <class Visit>
void forEachJumpTimer(const JumpConfig& config, const JumpState& jump, Boundary boundary, const Visit& visit) {
  using enum TimerKind;
  visit(Timer{window, jump.waiting, jump.pressedAt, config.buffer, boundary});
  visit(Timer{window, jump.hasGround, jump.groundAt, config.coyote, boundary});
  visit(Timer{window, jump.hasWall && config.wallJumps != 0, jump.wallAt, config.wallCoyote, boundary});
  visit(Timer{lockout, jump.hasJumped, jump.jumpedAt, config.takeoffGuard});
  visit(Timer{lockout, jump.hasJumped, jump.jumpedAt, config.airJumpDelay, Boundary::exclusive});
}

template <class Rules, class Visit>
void forEachActionTimer(const RulesConfig& config, const Rules& rules, const Visit& visit) {
  using enum TimerKind;
  const auto& queue = rules.queue;
  for (std::size_t i = 0; i < queue.size; ++i)
    visit(Timer{window, true, queue.waiting[i].since, queue.waiting[i].window, config.timing.boundary});
  visit(Timer{lockout, true, queue.actedAt, queue.busyFor, Boundary::exclusive});
  const ActionConfig* last = findAction(config.queue, rules.moves.lastAction);
  for (std::size_t i = 0; last != nullptr && i < last->cancelCount; ++i) {
    const CancelConfig& cancel = last->cancels[i];
    visit(Timer{lockout, true, queue.actedAt, cancel.from, Boundary::exclusive});
    visit(Timer{window, true, queue.actedAt, cancel.to.value_or(queue.busyFor)});
  }
  for (std::size_t i = 0; i < rules.moves.coolingCount; ++i)
    visit(Timer{lockout, true, rules.moves.cooling[i].since, rules.moves.cooling[i].length, Boundary::exclusive});
}

template <class Visit>
void forEachCommandTimer(const CommandConfig& config, const Commands& commands, const Visit& visit) {
  using enum TimerKind;
  const auto& matching = commands.matching;
  for (std::size_t i = 0; i < config.commands.count; ++i) {
    const MotionCommand& command = config.commands.items[i];
    const auto& progress = matching.progress[i];
    for (std::size_t step = 0; step < progress.reached; ++step)
      visit(Timer{window, true, progress.startedAt[step], command.motion.within});
    visit(Timer{lockout, progress.charging, progress.chargeFrom, command.motion.charge, Boundary::exclusive});
    for (std::size_t step = 1; step < command.motion.chargeCount(); ++step) {
      const LaterCharge& charge = progress.later[step - 1];
      visit(Timer{lockout, charge.charging, charge.from, command.motion.chargeOf(step), Boundary::exclusive});
    }
    visit(Timer{lockout, matching.buttons[i].isDown, matching.buttons[i].since, command.heldFor, Boundary::exclusive});
    for (std::size_t place = 0; place < matching.openCount; ++place)
      visit(Timer{window, true, matching.open[place].since, command.leeway});
  }
  for (std::size_t i = 0; i < config.repeats.count; ++i) {
    const RepeatTimer& timer = commands.repeats.timers[i];
    visit(Timer{lockout, timer.isDown, timer.since, timer.wait(config.repeats.items[i]), Boundary::exclusive});
  }
}

/// Visits the body's timers. `landTime` is left out, since it only names the animation and decides nothing.
template <class Visit>
void forEachBodyTimer(const BodyConfig& config, const BodyState& body, const Visit& visit) {
  using enum TimerKind;
  const bool isHeld = body.jump.running && body.jumpStillHeld;
  visit(Timer{gravity, isHeld, body.jump.since, config.holdTime});
  visit(Timer{steady, isHeld, body.jump.since, config.sustainTime});
  visit(Timer{steady, body.jump.running && !body.inAirJump, body.jump.since, config.gripTime});
  visit(Timer{steady, body.dashing, body.dash.since, config.dashTime});
  visit(Timer{lockout, body.wallJump.running, body.wallJump.since, config.wallJumpTime});
}

}  // namespace detail

/// Calls `visit(const Timer&)` for each timer, whether it runs or not. The order depends only on the config and on the
/// counts in the state.
template <class Capacities, class Visit>
void forEachTimer(const SimConfig& config, const SimState<Capacities>& state, const NextFrame& next,
                  const Visit& visit) {
  const RulesConfig& rules = config.controller.rules;
  detail::forEachJumpTimer(rules.jump, next.jump, rules.timing.boundary, visit);
  detail::forEachActionTimer(rules, state.controller.rules, visit);
  if constexpr (Capacities::commands) {
    if (config.commands) detail::forEachCommandTimer(*config.commands, state.commands, visit);
  }
  if (config.body) detail::forEachBodyTimer(config.body->config(), state.body, visit);
}

}  // namespace feelsim
