// `stepController` for a game with motion commands or auto-repeat, which stand between the latency line and the queue.
#pragma once

#include "feelsim/core/commands.hpp"
#include "feelsim/core/controller.hpp"
#include "feelsim/core/repeat.hpp"

namespace feelsim {

// Changes of direction, releases and holds travel in the latency line under these keys, which the host must leave free.
// That keeps them in order with the presses through hit-stop.
inline constexpr Key directionSignal = 0xFFFE;
inline constexpr Key releaseSignal = 0xFFFD;
inline constexpr Key holdSignal = 0xFFFC;

struct CommandConfig {
  CommandList commands;
  Socd socd = Socd::neutral;
  std::optional<Socd> socdVertical = {};  ///< The rule for up with down. If unset, `socd` applies.
  RepeatList repeats = {};
};

/// The state of commands and repeats, which goes beside a `ControllerState`. Plain data: a copy is a snapshot.
template <class Matching = CommandState<>, std::size_t RepeatingKeys = 4>
struct CommandControllerState {
  SocdState socd;
  Direction lastSent = neutralDirection;
  CommandSet buttonHeld = 0;  ///< The commands that watch for a release, and whose button is down.
  Matching matching;
  CommandSet holdsSent = 0;
  RepeatState<RepeatingKeys> repeats = {};
};

struct CommandInput {
  HeldDirections held;
  bool facingLeft = false;
};

/// Wraps `report` so that it hears only of real presses, and not of signals.
template <class Report>
constexpr auto withoutSignals(Report& report) {
  return [&report](const PressReport& ended) {
    const Key key = ended.press.key;
    if (key != directionSignal && key != releaseSignal && key != holdSignal) report(ended);
  };
}

namespace detail {

/// Sends signals if the set of commands whose `holds` are all down has changed. A signal's id carries 16 bits of the
/// `CommandSet`, with their shift in the bits above.
template <class Held, class Send>
constexpr void findHoldSignals(CommandList commands, CommandSet& sent, const Held& held, Send& send) {
  CommandSet met = 0;
  for (std::size_t i = 0; i < commands.count && i < maxCommands; ++i) {
    const MotionCommand& command = commands.items[i];
    bool isMet = command.holdCount > 0;
    for (std::size_t hold = 0; hold < command.holdCount; ++hold) isMet = isMet && held.has(command.holds[hold]);
    if (isMet) met |= commandBit(i);
  }
  for (PressId shift = 0; met != sent && shift < maxCommands; shift += 16) {
    if ((((met ^ sent) >> shift) & 0xFFFFU) == 0) continue;
    send(Press{holdSignal, (shift << 16U) | static_cast<PressId>((met >> shift) & 0xFFFFU)});
  }
  sent = met;
}

/// Marks the buttons pressed on this frame as down, for the commands that time them. A tap may be over before any frame
/// finds its button down, and without a release it would count as a hold.
template <class Held>
constexpr void expectReleases(CommandList commands, CommandSet& buttonHeld, const Buttons<Held>& buttons) {
  for (std::size_t press = 0; press < buttons.pressCount; ++press) {
    for (std::size_t i = 0; i < commands.count && i < maxCommands; ++i) {
      if (commands.items[i].timesButton() && commands.items[i].hasButton(buttons.presses[press].key))
        buttonHeld |= commandBit(i);
    }
  }
}

constexpr void takeHoldSignal(CommandSet& met, PressId id) {
  const PressId shift = id >> 16U;
  met = (met & ~(CommandSet{0xFFFF} << shift)) | (CommandSet{id & 0xFFFFU} << shift);
}

}  // namespace detail

/// Calls `send(Press)` for a change of holds, a new direction, and each release that may end a command.
template <class Commands, class Held, class Send>
constexpr void findSignals(const CommandConfig& config, Commands& state, const CommandInput& input, const Held& held,
                           Send&& send) {
  detail::findHoldSignals(config.commands, state.holdsSent, held, send);
  const Lever lever = resolveSocdByAxis(config.socd, config.socdVertical.value_or(config.socd), state.socd, input.held,
                                        input.facingLeft);
  const Direction direction = directionOf(lever, input.facingLeft);
  if (direction != state.lastSent) send(Press{directionSignal, direction});
  state.lastSent = direction;
  const MotionCommand* commands = config.commands.items;
  CommandSet heldNow = 0;
  for (std::size_t i = 0; i < config.commands.count && i < maxCommands; ++i) {
    if (!commands[i].watchesRelease()) continue;
    const Key button = commands[i].buttons[0];
    if (held.has(button)) heldNow |= commandBit(i);
    bool released = (state.buttonHeld & ~heldNow & commandBit(i)) != 0;
    for (std::size_t earlier = 0; released && earlier < i; ++earlier) {
      released = (state.buttonHeld & commandBit(earlier)) == 0 || commands[earlier].buttons[0] != button;
    }
    if (released) send(Press{releaseSignal, button});
  }
  state.buttonHeld = heldNow;
}

/// Does the work of `admitButtons`, after putting the frame's signals into the line ahead of its presses.
template <class State, class Commands, class Held, class Report>
constexpr bool admitCommandButtons(int latency, const CommandConfig& config, State& state, Commands& commands,
                                   Buttons<Held> buttons, const CommandInput& input, Report& report) {
  const DropCause interruption = dropCause(buttons);
  if (interruption != DropCause::none) {
    interruptRules(state.rules, interruption, report);
    endCommands(commands.matching, commands.lastSent, Fate::dropped, interruption, report);
    endDelayedPresses(state.delay, Fate::dropped, interruption, report);
    commands.matching.holdsMet = commands.holdsSent;
    commands.repeats = {};
    buttons.reset = false;
  }
  findSignals(config, commands, input, buttons.held, [&](Press signal) {
    if (buttons.paused) return;
    const std::uint32_t due = scheduleChange(state.delay, state.delay.frame + 1, latency, buttons.lateness);
    delayPress(state.delay, signal, due, due, report);  // A signal is never counted as a late press.
  });
  detail::expectReleases(config.commands, commands.buttonHeld, buttons);
  if (buttons.paused) {
    commands.matching.direction = commands.lastSent;
    commands.matching.holdsMet = commands.holdsSent;
  }
  return admitButtons(latency, state.delay, buttons, report);
}

/// Steps one frame, running or not. A matched command is reported with its own key and its press's id. A repeat gets
/// its id from the listener's `newPressId`, as a command without a press does.
template <class State, class Commands, class Report = IgnoreReports, class Listener = IgnoreMatches>
constexpr Decision stepCommandController(const ControllerConfig& config, const CommandConfig& commandConfig,
                                         State& state, Commands& commands,
                                         const ControllerInput<typename State::HeldKeys>& input,
                                         const CommandInput& commandInput, Report&& report = {},
                                         Listener&& listener = {}) {
  auto reportPress = withoutSignals(report);
  if (input.bounce) bounceJump(state.rules.jump);
  if (!admitCommandButtons(config.latency, commandConfig, state, commands, input.buttons, commandInput, reportPress)) {
    return {};
  }
  const Situation frame = detail::situationOf(input, state.delay.held);
  const auto arrivals = [&](auto&& enqueue) {
    CommandMatcher matcher(commandConfig.commands, commands.matching, input.now, config.rules.timing, enqueue,
                           reportPress, listener);
    const auto arrive = [&](Press press) {
      switch (press.key) {
        case directionSignal: matcher.direction(static_cast<Direction>(press.id)); break;
        case releaseSignal: matcher.release(static_cast<Key>(press.id)); break;
        case holdSignal: detail::takeHoldSignal(commands.matching.holdsMet, press.id); break;
        default: startRepeat(commandConfig.repeats, commands.repeats, press.key, input.now); matcher.press(press);
      }
    };
    matcher.begin();
    deliverPresses(config.latency, state.delay, input.buttons, arrive, reportPress);
    matcher.end();
    repeatKeys(commandConfig.repeats, commands.repeats, state.delay.held, input.now, config.rules.timing.clock,
               [&](Key key) {
                 enqueue(Press{key, listener.newPressId(MotionCommand{key, key})});
               });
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
