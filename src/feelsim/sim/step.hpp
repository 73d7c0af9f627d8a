// One frame of the whole simulation. A script, a keyboard and a search are three sources of input to it.
#pragma once

#include <utility>

#include "feelsim/sim/state.hpp"

namespace feelsim {

/// Hears what happens during a step. Another sink has the same members.
struct IgnoreEvents {
  /// Called once for each press, when its fate is known.
  void pressEnded(const PressReport& /*report*/, Instant /*now*/) const {}

  /// A pause or a reset is about to drop all that waits.
  void interrupted() const {}

  IgnoreMatches matches;
};

struct FrameResult {
  FrameFlags flags = 0;  ///< As the rules saw them: with the body's contacts, and a reset after a hazard.
  Instant now;
  Decision decision;
  BodyEvents body;
  bool dashRefused = false;      ///< A dash that does not wait in the queue was asked for in vain.
  Hold dashHeldBy = Hold::none;  ///< Why, unless the character was busy.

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

/// The phases of a frame, and the scratch that they share.
template <class Capacities, class Sink>
class Phases {
 public:
  using Held = typename Capacities::Held;

  Phases(const SimConfig& config, SimState<Capacities>& state, const FrameInput<Held>& input, Sink& sink,
         FrameResult& result)
      : config_(config), keys_(*config.keys), state_(state), input_(input), sink_(sink), result_(result) {}

  void respawn(const Body& body) {
    if (std::exchange(state_.hitHazard, false)) result_.flags |= flag::reset;
    if (has(flag::reset)) state_.body = body.spawn();
    if (std::exchange(state_.hitSpring, false) && !has(flag::reset)) result_.flags |= flag::bounce;
  }

  /// To the rules, a ladder is ground.
  void readContacts(const Body& body) {
    if (state_.body.grounded || state_.body.climbing) result_.flags |= flag::grounded;
    if (body.canDropThrough(state_.body)) dropKey_ = keys_.directions.down;
    if (state_.body.wall() != 0) result_.flags |= flag::wall;
  }

  void advanceClock() { result_.now = state_.clock.advance(input_.time, result_.ran()); }

  void decide() {
    if (has(flag::paused | flag::reset)) sink_.interrupted();
    const auto report = [this](const PressReport& ended) {
      dashPressed_ =
          dashPressed_ || (ended.press.key == keys_.dash && ended.fate == Fate::fired && !keys_.marked.has(keys_.dash));
      sink_.pressEnded(ended, result_.now);
    };
    auto buttons = controllerInput(config_, state_.controller.delay, input_, result_.flags, result_.now);
    buttons.dropKey = dropKey_;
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
    vertical_ = lever.y;
  }

  /// A dash that waits in the queue has been claimed by the rules. Any other starts now or never.
  void claimDash() {
    const Decision& decision = result_.decision;
    if (!dashPressed_ && decision.action != keys_.dash) return;
    dashes_ = keys_.dashWaits;
    if (dashes_) return;
    const RulesConfig& rules = config_.controller.rules;
    JumpState& jump = state_.controller.rules.jump;
    if (!decision.busy) {
      result_.dashHeldBy = dashHold(rules.dash, rules.jump, jump, has(flag::grounded),
                                    decision.jump != JumpKind::none || decision.drops);
    }
    result_.dashRefused = decision.busy || result_.dashHeldBy != Hold::none;
    dashes_ = !result_.dashRefused;
    if (dashes_) spendDash(rules.dash, rules.jump, jump);
  }

  void move(const Body& body) {
    const Instant now = result_.now;
    const double dt = std::exchange(state_.hasMoved, true) ? now.seconds - state_.movedAt : config_.frameTime;
    const bool jumpHeld = state_.controller.delay.held.has(jumpKey);
    state_.movedAt = now.seconds;
    body.step(state_.body,
              {now, dt, result_.decision.jump, jumpHeld, dashes_, result_.decision.drops, vertical_, state_.steer},
              result_.body);
    state_.hitHazard = result_.body.hazard;
    state_.hitSpring = result_.body.spring;
  }

 private:
  bool has(FrameFlags flags) const { return (result_.flags & flags) != 0; }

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
  const FrameInput<Held>& input_;
  Sink& sink_;
  FrameResult& result_;
  bool dashPressed_ = false;
  bool dashes_ = false;
  int vertical_ = 0;
  Key dropKey_ = jumpKey;
};

}  // namespace detail

/// `state` must have room for `config`.
template <class Capacities, class Sink = IgnoreEvents>
FrameResult step(const SimConfig& config, SimState<Capacities>& state,
                 const FrameInput<typename Capacities::Held>& input, Sink&& sink = {}) {
  FrameResult result;
  result.flags = input.flags;
  detail::Phases frame(config, state, input, sink, result);
  if (config.body) {
    frame.respawn(*config.body);
    frame.readContacts(*config.body);
  }
  frame.advanceClock();
  frame.decide();
  if (config.body && result.ran()) {
    frame.steer();
    frame.claimDash();
    frame.move(*config.body);
  }
  return result;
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
