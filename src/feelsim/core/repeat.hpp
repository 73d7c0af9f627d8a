// Auto-repeat: a key that stays down is pressed again and again, as a piece moves sideways in a falling-block game.
// A running frame is `startRepeat` for each press, and then `repeatKeys`.
#pragma once

#include <array>
#include <cstddef>

#include "feelsim/core/press.hpp"

namespace feelsim {

struct RepeatConfig {
  Key key = 0;
  Duration after;  ///< The time from the key's press to its first repeat.
  Duration every;  ///< The time between repeats. A frame has at most one repeat.
};

/// A view of repeat settings that the host owns.
struct RepeatList {
  const RepeatConfig* items = nullptr;
  std::size_t count = 0;
};

struct RepeatTimer {
  Instant since;
  bool isDown = false;
  bool hasRepeated = false;

  constexpr Duration wait(const RepeatConfig& config) const { return hasRepeated ? config.every : config.after; }
};

/// The repeat timers. Plain data: a copy is a snapshot, and `state = {}` stops every repeat. Keys past the first `Keys`
/// never repeat.
template <std::size_t Keys>
struct RepeatState {
  std::array<RepeatTimer, Keys> timers{};
};

template <std::size_t Keys>
constexpr void startRepeat(RepeatList repeats, RepeatState<Keys>& state, Key pressed, Instant now) {
  for (std::size_t i = 0; i < repeats.count && i < Keys; ++i) {
    if (repeats.items[i].key == pressed) state.timers[i] = {now, true, false};
  }
}

/// Calls `press(Key)` for each key that is still `held`, and whose time has come.
template <std::size_t Keys, class Held, class PressAgain>
constexpr void repeatKeys(RepeatList repeats, RepeatState<Keys>& state, const Held& held, Instant now, Clock clock,
                          PressAgain&& press) {
  for (std::size_t i = 0; i < repeats.count && i < Keys; ++i) {
    const RepeatConfig& repeat = repeats.items[i];
    RepeatTimer& timer = state.timers[i];
    timer.isDown = timer.isDown && held.has(repeat.key);
    if (!timer.isDown || timer.since.frame == now.frame || compareAge(timer.since, now, timer.wait(repeat), clock) < 0)
      continue;
    timer = {now, true, true};
    press(repeat.key);
  }
}

}  // namespace feelsim
