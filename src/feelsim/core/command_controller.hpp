// `stepController` for a game with motion commands: the matcher stands between the latency line and the queue.
#pragma once

#include "feelsim/core/commands.hpp"
#include "feelsim/core/controller.hpp"

namespace feelsim {

// Changes of direction and releases travel in the latency line under these keys, which the host must leave free. That
// keeps them in order with the presses through hit-stop.
inline constexpr Key directionSignal = 0xFFFE;
inline constexpr Key releaseSignal = 0xFFFD;

struct CommandConfig {
  CommandList commands;
  Socd socd = Socd::neutral;
};

/// Goes beside a `ControllerState`. Plain data: a copy is a snapshot.
template <class Matching = CommandState<>>
struct CommandControllerState {
  SocdState socd;
  Direction lastSent = neutralDirection;
  CommandSet buttonHeld = 0;  ///< The commands that end on a release, and whose button is down.
  Matching matching;
};

struct CommandInput {
  HeldDirections held;
  bool facingLeft = false;
};

/// Passes on the reports of real presses.
template <class Report>
constexpr auto withoutSignals(Report& report) {
  return [&report](const PressReport& ended) {
    if (ended.press.key != directionSignal && ended.press.key != releaseSignal) report(ended);
  };
}

/// Calls `send(Press)` for a new direction, and for each button that a command wants released and that was.
template <class Commands, class Held, class Send>
constexpr void findSignals(const CommandConfig& config, Commands& state, const CommandInput& input, const Held& held,
                           Send&& send) {
  const Lever lever = resolveSocd(config.socd, state.socd, input.held, input.facingLeft);
  const Direction direction = directionOf(lever, input.facingLeft);
  if (direction != state.lastSent) send(Press{directionSignal, direction});
  state.lastSent = direction;
  const MotionCommand* commands = config.commands.items;
  CommandSet heldNow = 0;
  for (std::size_t i = 0; i < config.commands.count && i < maxCommands; ++i) {
    if (commands[i].trigger != Trigger::release) continue;
    const Key button = commands[i].buttons[0];
    if (held.has(button)) heldNow |= commandBit(i);
    bool released = (state.buttonHeld & ~heldNow & commandBit(i)) != 0;
    for (std::size_t earlier = 0; released && earlier < i; ++earlier) {
      released = commands[earlier].trigger != Trigger::release || commands[earlier].buttons[0] != button;
    }
    if (released) send(Press{releaseSignal, button});
  }
  state.buttonHeld = heldNow;
}

/// `admitButtons`, with the frame's signals ahead of its presses.
template <class State, class Commands, class Held, class Report>
constexpr bool admitCommandButtons(int latency, const CommandConfig& config, State& state, Commands& commands,
                                   Buttons<Held> buttons, const CommandInput& input, Report& report) {
  const DropCause interruption = dropCause(buttons);
  if (interruption != DropCause::none) {
    interruptRules(state.rules, interruption, report);
    endCommands(commands.matching, commands.lastSent, Fate::dropped, interruption, report);
    endDelayedPresses(state.delay, Fate::dropped, interruption, report);
    buttons.reset = false;
  }
  findSignals(config, commands, input, buttons.held, [&](Press signal) {
    if (buttons.paused) return;
    const std::uint32_t due = scheduleChange(state.delay, state.delay.frame + 1, latency, buttons.lateness);
    delayPress(state.delay, signal, due, due, report);  // Never counted as a late press.
  });
  if (buttons.paused) commands.matching.direction = commands.lastSent;
  return admitButtons(latency, state.delay, buttons, report);
}

/// One frame, running or not. A matched command is reported with its own key and its press's id.
template <class State, class Commands, class Report = IgnoreReports, class Listener = IgnoreMatches>
constexpr Decision stepCommandController(const ControllerConfig& config, const CommandConfig& commandConfig,
                                         State& state, Commands& commands,
                                         const ControllerInput<typename State::HeldKeys>& input,
                                         const CommandInput& commandInput, Report&& report = {},
                                         Listener&& listener = {}) {
  auto reportPress = withoutSignals(report);
  if (!admitCommandButtons(config.latency, commandConfig, state, commands, input.buttons, commandInput, reportPress)) {
    return {};
  }
  const Situation frame{input.now, input.grounded, input.wall, input.busy, state.delay.held.has(jumpKey)};
  const auto arrivals = [&](auto&& enqueue) {
    CommandMatcher matcher(commandConfig.commands, commands.matching, input.now, config.rules.timing, enqueue,
                           reportPress, listener);
    const auto arrive = [&](Press press) {
      switch (press.key) {
        case jumpKey: enqueue(press); break;
        case directionSignal: matcher.direction(static_cast<Direction>(press.id)); break;
        case releaseSignal: matcher.release(static_cast<Key>(press.id)); break;
        default: matcher.press(press);
      }
    };
    matcher.begin();
    deliverPresses(config.latency, state.delay, input.buttons, arrive, reportPress);
    matcher.end();
  };
  return stepRules(config.rules, state.rules, frame, arrivals, reportPress);
}

/// Reports every press that still waits as `pending`, and forgets it.
template <class State, class Commands, class Report>
constexpr void finishCommandController(State& state, Commands& commands, Report&& report) {
  endCommands(commands.matching, commands.lastSent, Fate::pending, DropCause::none, report);
  finishController(state, withoutSignals(report));
}

}  // namespace feelsim
