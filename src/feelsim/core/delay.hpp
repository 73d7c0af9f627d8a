// The way from the buttons to the rules: input latency, uneven delivery, and presses made during a pause or hit-stop.
// A frame is `admitButtons` and then, if the frame runs, `deliverPresses`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "feelsim/core/press.hpp"

namespace feelsim {

inline constexpr int maxLatency = 120;

/// Items in arrival order, each with the running frame on which it is due.
template <class Item, std::size_t Capacity>
class DelayLine {
 public:
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool full() const { return size_ == Capacity; }

  /// Whether the oldest item is due. The difference is signed, so that the frame counter may wrap.
  constexpr bool hasDue(std::uint32_t frame) const {
    return !empty() && static_cast<std::int32_t>(frame - slots_[first_].due) >= 0;
  }

  /// The line must not be full.
  constexpr void push(const Item& item, std::uint32_t due) { slots_[(first_ + size_++) % Capacity] = {item, due}; }

  /// The line must not be empty.
  constexpr Item pop() {
    const Item item = slots_[first_].item;
    first_ = (first_ + 1) % Capacity;
    --size_;
    return item;
  }

  /// Calls `visit(item, due)` for each item, oldest first.
  template <class Visit>
  constexpr void forEach(Visit&& visit) const {
    for (std::size_t i = 0; i < size_; ++i) {
      const Slot& slot = slots_[(first_ + i) % Capacity];
      visit(slot.item, slot.due);
    }
  }

 private:
  struct Slot {
    Item item{};
    std::uint32_t due = 0;
  };
  std::size_t first_ = 0;
  std::size_t size_ = 0;
  std::array<Slot, Capacity> slots_{};
};

/// The buttons on one frame. `Held` is a `KeySet`, or any plain data with `has(Key)` and `==`.
template <class Held>
struct Buttons {
  Held held{};
  const Press* presses = nullptr;  ///< In the order they were made.
  std::size_t pressCount = 0;
  bool paused = false;  ///< Drops this frame's presses and all presses that wait.
  bool frozen = false;  ///< Hit-stop: this frame's presses go to the next running frame.
  bool reset = false;   ///< Drops all presses that wait; this frame's own presses count.
  int lateness = 0;     ///< How many running frames late this frame's input is. A latency at least as long hides this.
};

/// The latency line. Up to `Presses` presses may be under way at once, and more are dropped. Latency and lateness may
/// be up to `Frames`.
template <class Held, std::size_t Presses, std::size_t Frames>
struct DelayState {
  std::uint32_t frame = 0;        ///< Running frames so far.
  std::uint32_t lastDue = 0;      ///< The frame on which the newest change is due.
  std::uint32_t latePresses = 0;  ///< Presses so far that were held up for longer than the latency.
  Held held{};                    ///< What the rules see as held.
  Held lastSent{};
  DelayLine<Press, Presses> presses;
  DelayLine<Held, Frames + 1> heldChanges;
};

/// Returns the running frame on which a change of input is due. No change overtakes an earlier change.
template <class Held, std::size_t Presses, std::size_t Frames>
constexpr std::uint32_t scheduleChange(DelayState<Held, Presses, Frames>& state, std::uint32_t madeOn, int latency,
                                       int lateness) {
  const std::uint32_t due = madeOn + static_cast<std::uint32_t>(lateness > latency ? lateness : latency);
  // The difference is unsigned, so it is huge if `lastDue` is before `due`.
  if (state.lastDue - due > Frames) state.lastDue = due;
  return state.lastDue;
}

template <class Held, std::size_t Presses, std::size_t Frames, class Report>
constexpr void endDelayedPresses(DelayState<Held, Presses, Frames>& state, Fate fate, DropCause cause,
                                 Report&& report) {
  while (!state.presses.empty()) report(PressReport{state.presses.pop(), fate, cause, JumpKind::none, false, {}});
}

template <class Held, std::size_t Presses, std::size_t Frames, class Report>
constexpr void delayPress(DelayState<Held, Presses, Frames>& state, Press press, std::uint32_t onTime,
                          std::uint32_t due, Report&& report) {
  if (state.presses.full()) {
    report(PressReport{press, Fate::dropped, DropCause::delayFull, JumpKind::none, false, {}});
  } else {
    state.presses.push(press, due);
    if (due != onTime) ++state.latePresses;
  }
}

/// Why a frame drops the presses that wait, or `DropCause::none` if it does not.
template <class Held>
constexpr DropCause dropCause(const Buttons<Held>& buttons) {
  if (buttons.reset) return DropCause::reset;
  return buttons.paused ? DropCause::pause : DropCause::none;
}

/// Deals with pause, reset and hit-stop, and brings `state.held` up to date. Returns whether the frame runs.
template <class Held, std::size_t Presses, std::size_t Frames, class Report>
constexpr bool admitButtons(int latency, DelayState<Held, Presses, Frames>& state, const Buttons<Held>& buttons,
                            Report&& report) {
  if (dropCause(buttons) != DropCause::none) endDelayedPresses(state, Fate::dropped, dropCause(buttons), report);
  if (buttons.paused || buttons.frozen) {
    for (std::size_t i = 0; i < buttons.pressCount; ++i) {
      if (buttons.paused) {
        report(PressReport{buttons.presses[i], Fate::dropped, DropCause::pause, JumpKind::none, false, {}});
      } else {
        const std::uint32_t madeOn = state.frame + 1;
        delayPress(state, buttons.presses[i], madeOn + static_cast<std::uint32_t>(latency),
                   scheduleChange(state, madeOn, latency, buttons.lateness), report);
      }
    }
    return false;
  }
  ++state.frame;
  if (!(buttons.held == state.lastSent) && !state.heldChanges.full()) {
    state.heldChanges.push(buttons.held, scheduleChange(state, state.frame, latency, buttons.lateness));
    state.lastSent = buttons.held;
  }
  while (state.heldChanges.hasDue(state.frame)) state.held = state.heldChanges.pop();
  return true;
}

/// Calls `arrive` for each press that comes out on this running frame, oldest first.
template <class Held, std::size_t Presses, std::size_t Frames, class Arrive, class Report>
constexpr void deliverPresses(int latency, DelayState<Held, Presses, Frames>& state, const Buttons<Held>& buttons,
                              Arrive&& arrive, Report&& report) {
  while (state.presses.hasDue(state.frame)) arrive(state.presses.pop());
  for (std::size_t i = 0; i < buttons.pressCount; ++i) {
    const std::uint32_t due = scheduleChange(state, state.frame, latency, buttons.lateness);
    if (due == state.frame && state.presses.empty()) {
      arrive(buttons.presses[i]);
    } else {
      delayPress(state, buttons.presses[i], state.frame + static_cast<std::uint32_t>(latency), due, report);
    }
  }
}

}  // namespace feelsim
