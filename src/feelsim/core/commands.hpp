// Motion commands: turns directions, presses and releases into the presses that join the queue.
// A running frame is `begin`, then `direction`, `press` and `release` in the order they happened, then `end`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "feelsim/core/motion.hpp"
#include "feelsim/core/press.hpp"

namespace feelsim {

inline constexpr std::size_t maxCommands = 64;
inline constexpr std::size_t maxCommandButtons = 4;

/// What ends a command: its buttons going down, its button going up, its last direction, or its button having been down
/// for `heldFor`.
enum class Trigger : std::uint8_t { press, release, direction, hold };

struct MotionCommand {
  Key key = 0;       ///< The key that the command fires as.
  Key listedAs = 0;  ///< The queue action whose window, busy time and priority it has.
  Motion motion{};
  Trigger trigger = Trigger::press;
  std::array<Key, maxCommandButtons> buttons{};  ///< Jump may be one of several. A match then takes its press.
  std::size_t buttonCount = 0;
  Duration leeway = Duration::frames(2);  ///< How long the first of several buttons waits for the others.
  /// Keys that must be down when the command ends. Their own presses are left alone.
  std::array<Key, maxCommandButtons> holds{};
  std::size_t holdCount = 0;
  Duration heldFor = {};  ///< For a hold or a release: the age that the button's press must have reached.
  bool isTap = false;     ///< If set, a release must come before `heldFor` instead.

  constexpr bool timesButton() const { return trigger == Trigger::hold || heldFor.amount > 0; }
  constexpr bool watchesRelease() const { return trigger == Trigger::hold || trigger == Trigger::release; }

  /// The button that stands for the command. It is never jump, whose presses have fates of their own.
  constexpr Key leadingButton() const { return buttons[buttons[0] == jumpKey ? 1 : 0]; }

  constexpr bool hasButton(Key button) const {
    for (std::size_t i = 0; i < buttonCount; ++i) {
      if (buttons[i] == button) return true;
    }
    return false;
  }
};

/// A view of commands that the host owns. Where several match, the first wins.
struct CommandList {
  const MotionCommand* items = nullptr;
  std::size_t count = 0;
};

/// The state of a button whose hold time a command measures.
struct HeldButton {
  Instant since;
  PressId id = 0;
  bool isDown = false;  ///< Its press was seen, and neither its release nor the end of a hold has come yet.
};

/// Bit i stands for command i.
using CommandSet = std::uint64_t;
constexpr CommandSet commandBit(std::size_t command) { return CommandSet{1} << command; }

/// A press, release or direction on its way to the queue.
struct OpenInput {
  Trigger trigger = Trigger::press;
  Press press;  ///< A release has only the key, and a direction neither.
  Instant since;
  CommandSet candidates = 0;  ///< The commands that this input could end: their motions were complete when it came.
};

/// The matcher's state. Plain data: a copy is a snapshot. Commands past the first `Commands` are ignored. Up to `Open`
/// inputs can wait for the rest of a command's buttons; one more ends the wait.
template <std::size_t Commands = 16, std::size_t Steps = 8, std::size_t Open = 8>
struct CommandState {
  static_assert(Commands <= maxCommands && Steps > 0 && Open >= maxCommandButtons);
  Direction direction = neutralDirection;
  std::array<MotionProgress<Steps>, Commands> progress{};
  std::size_t openCount = 0;
  std::array<OpenInput, Open> open{};  ///< Oldest first.
  CommandSet holdsMet = 0;             ///< The commands whose `holds` are all down.
  std::array<HeldButton, Commands> buttons{};
};

/// A listener that does nothing, for a host that does not ask why a command matched. Any other listener needs the same
/// members.
struct IgnoreMatches {
  /// The id under which a command with no press behind it is reported.
  static constexpr PressId newPressId(const MotionCommand& /*command*/) { return ~PressId{0}; }

  constexpr void entered(Direction /*direction*/, Instant /*now*/) const {}

  /// Is called when a press arrives, before any command has used it.
  constexpr void pressed(const OpenInput& /*input*/) const {}

  /// The press has waited from `since` until this frame for a command's other buttons.
  constexpr void waited(PressId /*id*/, Instant /*since*/) const {}

  /// `id` joins the queue as command `winner`.
  constexpr void matched(PressId /*id*/, std::size_t /*winner*/, CommandSet /*candidates*/) const {}

  /// `id` was a further button of command `winner`, and is about to be reported as `replaced`.
  constexpr void joined(PressId /*id*/, std::size_t /*winner*/) const {}

  /// The button of `command` was let go too soon for it, or too late for a tap. A listener may lack this member.
  constexpr void mistimed(std::size_t /*command*/, const HeldButton& /*button*/, Instant /*now*/) const {}
};

namespace detail {

template <class Listener>
constexpr auto tellMistimed(Listener& listener, std::size_t command, const HeldButton& button, Instant now)
    -> decltype(listener.mistimed(command, button, now)) {
  return listener.mistimed(command, button, now);
}

template <class... Ignored>
constexpr void tellMistimed(const Ignored&... /*arguments*/) {}

}  // namespace detail

/// Drops the presses that wait for other buttons and every half-entered motion or hold, as on a pause or a reset.
/// `held` is the direction to go on from, which does not count as entered.
template <class State, class Report>
constexpr void endCommands(State& state, Direction held, Fate fate, DropCause cause, Report&& report) {
  for (std::size_t i = 0; i < state.openCount; ++i) {
    const OpenInput& input = state.open[i];
    if (input.trigger == Trigger::press) report(PressReport{input.press, fate, cause, JumpKind::none, false, {}});
  }
  state = {};
  state.direction = held;
}

/// Matches commands during one running frame. `enqueue(Press, Key listedAs)` is called for what joins the queue.
template <class State, class Enqueue, class Report, class Listener>
class CommandMatcher {
 public:
  constexpr CommandMatcher(CommandList commands, State& state, Instant now, Timing timing, Enqueue& enqueue,
                           Report& report, Listener& listener)
      : commands_(commands.items),
        count_(commands.count < state.progress.size() ? commands.count : state.progress.size()),
        state_(state),
        now_(now),
        timing_(timing),
        enqueue_(enqueue),
        report_(report),
        listener_(listener) {}

  constexpr void begin() {
    for (std::size_t i = 0; i < count_; ++i) {
      forgetWhatChanged(i);
      holdDirection(commands_[i].motion, state_.progress[i], state_.direction, now_, timing_.clock);
    }
    for (std::size_t i = 0; i < count_; ++i) {
      if (commands_[i].trigger == Trigger::hold && isHeldRight(i)) endHolds(commands_[i].buttons[0]);
    }
  }

  constexpr void direction(Direction entered) {
    if (entered == state_.direction) return;
    state_.direction = entered;
    listener_.entered(entered, now_);
    for (std::size_t i = 0; i < count_; ++i)
      enterDirection(commands_[i].motion, state_.progress[i], entered, now_, timing_);
    add(Trigger::direction, {});
  }

  /// Jump has its own rule, and goes straight on unless it is one of a command's buttons.
  constexpr void press(Press press) {
    bool isButton = false;
    for (std::size_t i = 0; i < count_; ++i) {
      if (!commands_[i].hasButton(press.key)) continue;
      isButton = true;
      if (commands_[i].timesButton()) state_.buttons[i] = {now_, press.id, true};
    }
    if (press.key == jumpKey && !isButton) return enqueue_(press, jumpKey);
    add(Trigger::press, press);
  }

  constexpr void release(Key key) {
    add(Trigger::release, {key, 0});
    for (std::size_t i = 0; i < count_; ++i) {
      if (!state_.buttons[i].isDown || !commands_[i].hasButton(key)) continue;
      if (!isHeldRight(i)) detail::tellMistimed(listener_, i, std::as_const(state_.buttons[i]), now_);
      state_.buttons[i].isDown = false;
    }
  }

  constexpr void end() {
    while (state_.openCount > 0 && settleOldest(Patience::laterFrames)) {
    }
  }

 private:
  /// Which presses may still come to complete a command's buttons.
  enum class Patience : std::uint8_t { none, laterFrames, thisFrameToo };

  static constexpr bool canEnd(const MotionCommand& command, Trigger trigger, Key key) {
    return command.trigger == trigger && (trigger == Trigger::direction || command.hasButton(key));
  }

  /// Whether the command's button has been down for as long as it asks.
  constexpr bool isHeldRight(std::size_t command) const {
    const HeldButton& button = state_.buttons[command];
    return button.isDown &&
           (compareAge(button.since, now_, commands_[command].heldFor, timing_.clock) < 0) == commands_[command].isTap;
  }

  /// Triggers the hold commands of `button` whose time is up, once for each press. If several are due on the same
  /// frame, the first wins.
  constexpr void endHolds(Key button) {
    add(Trigger::hold, {button, 0});
    for (std::size_t i = 0; i < count_; ++i) {
      if (canEnd(commands_[i], Trigger::hold, button) && isHeldRight(i)) state_.buttons[i].isDown = false;
    }
  }

  /// Clears progress that no longer fits, since the host may have replaced this command after the last frame.
  constexpr void forgetWhatChanged(std::size_t command) {
    if (state_.progress[command].reached > commands_[command].motion.stepCount) state_.progress[command].reached = 0;
    if (!commands_[command].timesButton()) state_.buttons[command].isDown = false;
    for (std::size_t place = 0; place < state_.openCount; ++place) {
      OpenInput& input = state_.open[place];
      if (!canEnd(commands_[command], input.trigger, input.press.key)) input.candidates &= ~commandBit(command);
    }
  }

  constexpr void add(Trigger trigger, Press press) {
    if (state_.openCount == state_.open.size()) settleOldest(Patience::none);
    OpenInput input{trigger, press, now_, 0};
    for (std::size_t i = 0; i < count_; ++i) {
      const MotionCommand& command = commands_[i];
      if (!canEnd(command, trigger, press.key)) continue;
      if (command.holdCount > 0 && (state_.holdsMet & commandBit(i)) == 0) continue;
      if (command.timesButton() && !isHeldRight(i)) continue;
      if (!motionComplete(command.motion, state_.progress[i], now_, timing_)) continue;
      input.candidates |= commandBit(i);
      // A command that ends in a direction, such as a dash, uses up only its own progress, so that its last tap can
      // begin an attack's motion.
      if (trigger == Trigger::direction) state_.progress[i].reached = 0;
    }
    if (trigger != Trigger::press && input.candidates == 0) return;
    if (trigger == Trigger::press) listener_.pressed(input);
    state_.open[state_.openCount++] = input;
    while (state_.openCount > 0 && settleOldest(Patience::thisFrameToo)) {
    }
  }

  /// Sends the oldest input on, unless it has to wait for other buttons.
  constexpr bool settleOldest(Patience patience) {
    const OpenInput input = state_.open[0];
    for (std::size_t i = 0; i < count_; ++i) {
      if ((input.candidates & commandBit(i)) == 0) continue;
      if (hasAllButtons(commands_[i])) {
        noteWait(input);
        match(i);
        return true;
      }
      if (mayWait(commands_[i], patience)) return false;
    }
    noteWait(input);
    remove(0);
    if (input.trigger == Trigger::press) enqueue_(input.press, input.press.key);
    return true;
  }

  constexpr void noteWait(const OpenInput& input) {
    if (input.trigger == Trigger::press && input.since.frame != now_.frame)
      listener_.waited(input.press.id, input.since);
  }

  constexpr bool mayWait(const MotionCommand& command, Patience patience) const {
    const Instant since = state_.open[0].since;
    if (patience == Patience::thisFrameToo) return within(since, now_, command.leeway, timing_);
    return patience == Patience::laterFrames && compareAge(since, now_, command.leeway, timing_.clock) < 0;
  }

  /// Returns the index of an open press of `button` that came within the command's leeway of the oldest input.
  constexpr std::optional<std::size_t> findButton(const MotionCommand& command, Key button) const {
    for (std::size_t i = 0; i < state_.openCount; ++i) {
      const OpenInput& input = state_.open[i];
      if (input.trigger == Trigger::press && input.press.key == button &&
          within(state_.open[0].since, input.since, command.leeway, timing_)) {
        return i;
      }
    }
    return std::nullopt;
  }

  constexpr bool hasAllButtons(const MotionCommand& command) const {
    for (std::size_t i = 0; command.trigger == Trigger::press && i < command.buttonCount; ++i) {
      if (!findButton(command, command.buttons[i])) return false;
    }
    return true;
  }

  constexpr void match(std::size_t winner) {
    const MotionCommand& command = commands_[winner];
    const OpenInput input = state_.open[0];
    const bool isPressed = input.trigger == Trigger::press;
    const Key leader = input.press.key != jumpKey ? input.press.key : command.leadingButton();
    const PressId id =
        isPressed ? state_.open[findButton(command, leader).value_or(0)].press.id : listener_.newPressId(command);
    CommandSet matching = 0;
    for (std::size_t i = winner; i < count_; ++i) {
      if ((input.candidates & commandBit(i)) != 0 && hasAllButtons(commands_[i])) matching |= commandBit(i);
    }
    listener_.matched(id, winner, matching);
    for (std::size_t i = 0; isPressed && i < command.buttonCount; ++i) {
      const std::size_t place = findButton(command, command.buttons[i]).value_or(0);
      const OpenInput further = state_.open[place];
      if (place != 0) remove(place);
      if (further.press.key == leader) continue;
      listener_.joined(further.press.id, winner);
      report_(PressReport{further.press, Fate::replaced, DropCause::none, JumpKind::none, true, further.since});
    }
    remove(0);
    if (command.trigger != Trigger::direction && command.motion.stepCount > 0) spendMotions();
    enqueue_(Press{command.key, id}, command.listedAs);
  }

  /// Resets every command's motion. Otherwise a second press would match another command with the same directions.
  constexpr void spendMotions() {
    for (std::size_t i = 0; i < count_; ++i) {
      state_.progress[i].reached = 0;
      if (commands_[i].motion.stepCount == 0 || commands_[i].trigger == Trigger::direction) continue;
      for (std::size_t place = 0; place < state_.openCount; ++place) state_.open[place].candidates &= ~commandBit(i);
    }
  }

  constexpr void remove(std::size_t place) {
    for (--state_.openCount; place < state_.openCount; ++place) state_.open[place] = state_.open[place + 1];
  }

  const MotionCommand* commands_;
  std::size_t count_;
  State& state_;
  Instant now_;
  Timing timing_;
  Enqueue& enqueue_;
  Report& report_;
  Listener& listener_;
};

}  // namespace feelsim
