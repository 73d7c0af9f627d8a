// One frame of the whole simulation. A script, a keyboard and a search are three sources of input to it.
#pragma once

#include <utility>

#include "feelsim/sim/state.hpp"

namespace feelsim {

/// A sink that ignores what happens during a step. Any other sink needs the same members.
struct IgnoreEvents {
  /// Called once for each press, when its fate is known.
  void pressEnded(const PressReport& /*report*/, Instant /*now*/) const {}

  /// A pause or a reset is about to drop all that waits.
  void interrupted() const {}

  IgnoreMatches matches;
};

struct FrameResult {
  FrameFlags flags = 0;  ///< The flags as the rules saw them: with the body's contacts, and a reset after a hazard.
  Instant now;
  Decision decision;
  BodyEvents body;
  bool dashRefused = false;      ///< A dash that does not wait in the queue was asked for in vain.
  Hold dashHeldBy = Hold::none;  ///< Why the dash was refused, unless the character was busy.

  bool ran() const { return (flags & flag::stopped) == 0; }
};

/// The frame as the controller takes it. `delay` is only asked how many frames have run.
template <class Held, class Delay>
ControllerInput<Held> controllerInput(const SimConfig& config, const Delay& delay, const FrameInput<Held>& input,
                                      FrameFlags flags, Instant now) {
  const auto has = [&](FrameFlags bit) { return (flags & bit) != 0; };
  // A frozen frame draws as the next running one does, so that its presses and its held keys stay together.
  const int lateness = config.jitter.lateness(delay.frame + 1);
  return {now,
          has(flag::grounded),
          has(flag::wall),
          has(flag::busy),
          {input.held, input.presses.data(), input.presses.size(), has(flag::paused), has(flag::frozen),
           has(flag::reset), lateness},
          has(flag::bounce)};
}

namespace detail {

/// The phases of a frame, and the values that they share.
template <class Capacities, class Sink>
class Phases {
 public:
  using Held = typename Capacities::Held;

  Phases(const SimConfig& config, SimState<Capacities>& state, Scratch& scratch, const FrameInput<Held>& input,
         Sink& sink, FrameResult& result)
      : config_(config),
        keys_(*config.keys),
        state_(state),
        scratch_(scratch),
        input_(input),
        sink_(sink),
        result_(result) {}

  void respawn(const Body& body) {
    if (!state_.hitHazard && !state_.hitSpring && !has(flag::reset)) return;
    if (std::exchange(state_.hitHazard, false)) flags_ |= flag::reset;
    if (has(flag::reset)) state_.body = body.spawn();
    if (std::exchange(state_.hitSpring, false) && !has(flag::reset)) flags_ |= flag::bounce;
  }

  void readContacts() {
    const BodyState& body = state_.body;
    flags_ |= (body.isSupported() ? flag::grounded : 0U) | (body.touchesWall() ? flag::wall : 0U);
  }

  bool runs() const { return !has(flag::stopped); }

  void advanceClock() {
    result_.flags = static_cast<FrameFlags>(flags_);
    result_.now = state_.clock.advance(input_.time, runs());
  }

  /// Whether the frame brings nothing but contacts, and finds nothing pending, as most frames do. `coast` does all that
  /// `decide` and `steer` would do on such a frame, under any settings but those named here. A seeded test holds the
  /// two ways equal.
  bool isQuiet() const {
    const auto& controller = state_.controller;
    return (flags_ & ~unsigned{flag::contacts}) == 0 && input_.presses.empty() &&
           input_.held == controller.delay.lastSent && hasNothingPending(controller) &&
           !(Capacities::commands && config_.commands) && !config_.controller.rules.jump.holdToRepeat &&
           !config_.steeringSocd && input_.strength == state_.stick.lastSent && state_.stick.line.empty();
  }

  void coast() {
    const RulesConfig& rules = config_.controller.rules;
    auto& controller = state_.controller;
    ++controller.delay.frame;
    noteContacts(rules.jump, controller.rules.jump, {now(), has(flag::grounded), has(flag::wall)}, rules.timing);
    result_.decision.busy = busyWithAction(controller.rules.queue, now(), rules.timing.clock);
  }

  void decide() {
    if (has(flag::paused | flag::reset)) sink_.interrupted();
    const auto report = [this](const PressReport& ended) {
      dashPressed_ =
          dashPressed_ || (ended.press.key == keys_.dash && ended.fate == Fate::fired && !keys_.marked.has(keys_.dash));
      sink_.pressEnded(ended, result_.now);
    };
    auto buttons = controllerInput(config_, state_.controller.delay, input_, result_.flags, result_.now);
    if (config_.body && config_.body->canDropThrough(state_.body, scratch_)) buttons.dropKey = keys_.directions.down;
    if constexpr (Capacities::commands) {
      if (config_.commands) {
        const CommandInput directions{keys_.directions.in(input_.held), has(flag::facingLeft)};
        result_.decision = stepCommandController(config_.controller, *config_.commands, state_.controller,
                                                 state_.commands, buttons, directions, report, sink_.matches);
        return;
      }
    }
    result_.decision = stepController(config_.controller, state_.controller, buttons, report);
  }

  void steer() {
    const Held& held = state_.controller.delay.held;
    const HeldDirections directions = keys_.directions.in(held);
    const std::optional<SocdRules>& socd = config_.steeringSocd;
    const bool steersUp = directions.up && keys_.steering.has(keys_.directions.up);
    const Lever lever =
        socd ? resolveSocdByAxis(socd->horizontal, socd->vertical, state_.socd, directions, has(flag::facingLeft))
             : Lever{int{directions.right} - int{directions.left}, int{steersUp} - int{directions.down}};
    const SteeringStrength strength = deliverStrength();
    state_.steer = lever.x * (lever.x < 0 ? strength.left : strength.right);
    state_.vertical = static_cast<std::int8_t>(lever.y);
  }

  /// Returns whether a dash starts. A dash that waits in the queue has already been claimed by the rules. Any other
  /// dash starts now or never.
  bool claimDash() {
    const Decision& decision = result_.decision;
    if (!dashPressed_ && decision.action != keys_.dash) return false;
    if (keys_.dashWaits) return true;
    const RulesConfig& rules = config_.controller.rules;
    JumpState& jump = state_.controller.rules.jump;
    if (!decision.busy) {
      result_.dashHeldBy = dashHold(rules.dash, rules.jump, jump, has(flag::grounded),
                                    decision.jump != JumpKind::none || decision.drops);
    }
    result_.dashRefused = decision.busy || result_.dashHeldBy != Hold::none;
    if (!result_.dashRefused) spendDash(rules.dash, rules.jump, jump);
    return !result_.dashRefused;
  }

  void move(const Body& body, bool dashes) {
    const Instant now = this->now();
    const double dt = std::exchange(state_.hasMoved, true) ? now.seconds - state_.movedAt : config_.frameTime;
    const bool jumpHeld = state_.controller.delay.held.has(jumpKey);
    state_.movedAt = now.seconds;
    body.step(state_.body, scratch_,
              {now, dt, result_.decision.jump, jumpHeld, dashes, result_.decision.drops, state_.vertical, state_.steer},
              result_.body);
    state_.hitHazard = result_.body.hazard;
    state_.hitSpring = result_.body.spring;
  }

 private:
  /// Copies field by field. Loading the struct whole, just after its fields were stored, stalls the processor.
  Instant now() const { return {result_.now.seconds, result_.now.frame}; }
  bool has(FrameFlags flags) const { return (flags_ & flags) != 0; }

  SteeringStrength deliverStrength() {
    auto& stick = state_.stick;
    auto& delay = state_.controller.delay;
    if (input_.strength != stick.lastSent) {
      stick.lastSent = input_.strength;
      stick.line.push(input_.strength, scheduleChange(delay, delay.frame, config_.controller.latency,
                                                      config_.jitter.lateness(delay.frame)));
    }
    while (stick.line.hasDue(delay.frame)) stick.arrived = stick.line.pop();
    return stick.arrived;
  }

  const SimConfig& config_;
  const KeyRoles& keys_;
  SimState<Capacities>& state_;
  Scratch& scratch_;
  const FrameInput<Held>& input_;
  Sink& sink_;
  FrameResult& result_;
  unsigned flags_ = result_.flags;
  bool dashPressed_ = false;
};

/// Runs the phases that act on input: decide, steer and claim a dash. Returns whether a dash starts.
template <class Capacities, class Sink>
bool takeInput(const SimConfig& config, SimState<Capacities>& state, Scratch& scratch,
               const FrameInput<typename Capacities::Held>& input, Sink& sink, FrameResult& result) {
  Phases frame(config, state, scratch, input, sink, result);
  frame.decide();
  if (!config.body || !frame.runs()) return false;
  frame.steer();
  return frame.claimDash();
}

/// Calls `takeInput` out of line, so that a loop over quiet frames keeps its values in registers. It is not for states
/// with commands, whose matcher takes a long time to compile once it is flattened.
template <class... Arguments>
[[gnu::noinline, gnu::flatten]] bool takeInputOutOfLine(Arguments&... arguments) {
  return takeInput(arguments...);
}

}  // namespace detail

/// Simulates one frame. `state` must have room for `config`, and `scratch` must come from `config`.
template <class Capacities, class Sink = IgnoreEvents>
FrameResult step(const SimConfig& config, SimState<Capacities>& state, Scratch& scratch,
                 const FrameInput<typename Capacities::Held>& input, Sink&& sink = {}) {
  FrameResult result;
  result.flags = input.flags;
  detail::Phases frame(config, state, scratch, input, sink, result);
  if (config.body) {
    frame.respawn(*config.body);
    frame.readContacts();
  }
  frame.advanceClock();
  bool dashes = false;
  if (frame.isQuiet()) [[likely]] {
    frame.coast();
  } else if constexpr (Capacities::commands) {
    dashes = detail::takeInput(config, state, scratch, input, sink, result);
  } else {
    dashes = detail::takeInputOutOfLine(config, state, scratch, input, sink, result);
  }
  if (config.body && frame.runs()) frame.move(*config.body, dashes);
  return result;
}

/// Simulates one frame without a `Scratch`, for a caller that takes too few steps to gain from caches.
template <class Capacities, class Sink = IgnoreEvents>
FrameResult step(const SimConfig& config, SimState<Capacities>& state,
                 const FrameInput<typename Capacities::Held>& input, Sink&& sink = {}) {
  Scratch scratch = config.scratch();
  return step(config, state, scratch, input, sink);
}

/// After the last frame: reports every press that still waits as `pending`.
template <class Capacities, class Sink>
void finish(SimState<Capacities>& state, Sink&& sink) {
  const auto report = [&](const PressReport& ended) { sink.pressEnded(ended, {}); };
  if constexpr (Capacities::commands) {
    finishCommandController(state.controller, state.commands, report);
  } else {
    finishController(state.controller, report);
  }
}

}  // namespace feelsim
