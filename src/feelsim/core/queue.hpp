// The precede queue: presses made while the character is busy wait their turn.
// A frame is `expireActions`, then `pressAction` for each press, then `fireAction`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "feelsim/core/press.hpp"
#include "feelsim/core/time.hpp"

namespace feelsim {

enum class QueueOrder : std::uint8_t { fifo, priority };
enum class QueueConsume : std::uint8_t { first, all };
enum class QueueOverflow : std::uint8_t { dropOldest, dropNewest };

/// Where an action may fire.
enum class When : std::uint8_t { anywhere, ground, air };

/// A window in an action's age, both ends included, in which a press of `into` fires in spite of it, and ends it.
struct CancelConfig {
  Key into = jumpKey;
  Duration from = {};
  std::optional<Duration> to = {};  ///< Unset is the action's busy time.
  std::optional<Key> as = {};       ///< The press fires as this action instead.
};

/// A key that goes through the queue. What it leaves unset comes from the queue's config.
struct ActionConfig {
  Key key = 0;
  std::optional<Duration> window;
  std::optional<Duration> busy;
  // The rest is applied by `stepRules`, and by the steps that call it.
  Duration cooldown = {};  ///< It cannot fire again until its age has reached this.
  When when = When::anywhere;
  const CancelConfig* cancels = nullptr;  ///< Owned by the host. The first that is open to a press is taken.
  std::size_t cancelCount = 0;
};

struct QueueConfig {
  Duration window = Duration::frames(19);      ///< How long a press waits.
  Duration busy;                               ///< The character is busy until an action's age has reached this.
  QueueOrder order = QueueOrder::fifo;         ///< Oldest press first, or the first of `actions` that has a press.
  QueueConsume consume = QueueConsume::first;  ///< `all` also drops the fired key's other presses.
  QueueOverflow overflow = QueueOverflow::dropOldest;
  int capacity = 64;                      ///< At least 1. The state's own capacity caps it.
  const ActionConfig* actions = nullptr;  ///< Owned by the host. Null means every key; other keys skip the queue.
  std::size_t actionCount = 0;
};

struct QueuedPress {
  Instant since;
  Duration window;
  Press press;
  std::size_t rank = 0;    ///< Its place in `QueueConfig::actions`, when that was last looked up.
  Key listedAs = jumpKey;  ///< The action whose settings it has, if not its own key's.
  Hold heldBy = Hold::none;
};

template <std::size_t Capacity>
struct QueueState {
  static_assert(Capacity > 0);
  std::size_t size = 0;
  Instant actedAt;
  Duration busyFor;
  std::array<QueuedPress, Capacity> waiting{};  ///< Oldest first.
};

namespace detail {

/// `actionCount` if it is not listed, and 0 where there is no list.
constexpr std::size_t rankOf(const QueueConfig& config, const QueuedPress& entry) {
  const Key action = entry.listedAs == jumpKey ? entry.press.key : entry.listedAs;
  std::size_t rank = 0;
  while (config.actions != nullptr && rank < config.actionCount && config.actions[rank].key != action) ++rank;
  return rank;
}

}  // namespace detail

/// Whether the last action still keeps the character busy.
template <std::size_t Capacity>
constexpr bool busyWithAction(const QueueState<Capacity>& state, Instant now, Clock clock) {
  return state.busyFor.amount > 0 && compareAge(state.actedAt, now, state.busyFor, clock) < 0;
}

/// Ends every waiting press that `ends` picks, and keeps the rest in order.
template <std::size_t Capacity, class Pick, class Report>
constexpr void endActionPresses(QueueState<Capacity>& state, Fate fate, DropCause cause, Pick&& ends, Report&& report) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < state.size; ++i) {
    const QueuedPress entry = state.waiting[i];
    if (ends(i, entry)) {
      report(PressReport{entry.press, fate, cause, JumpKind::none, true, entry.since, entry.heldBy});
    } else {
      state.waiting[kept++] = entry;
    }
  }
  state.size = kept;
}

template <std::size_t Capacity, class Report>
constexpr void expireActions(QueueState<Capacity>& state, Instant now, Timing timing, Report&& report) {
  const auto tooOld = [&](std::size_t /*index*/, const QueuedPress& entry) {
    return !within(entry.since, now, entry.window, timing);
  };
  endActionPresses(state, Fate::expired, DropCause::none, tooOld, report);
}

/// Lets a press join the queue. One whose key is not an action is reported as fired at once.
/// With a `listedAs` other than jump, it has that action's window, busy time and priority.
template <std::size_t Capacity, class Report>
constexpr void pressAction(const QueueConfig& config, QueueState<Capacity>& state, Press press, Instant now,
                           Report&& report, Key listedAs = jumpKey) {
  QueuedPress entry{now, config.window, press, 0, listedAs};
  if (config.actions != nullptr) {
    entry.rank = detail::rankOf(config, entry);
    if (entry.rank == config.actionCount) {
      report(PressReport{press, Fate::fired, DropCause::none, JumpKind::none, true, now});
      return;
    }
    entry.window = config.actions[entry.rank].window.value_or(config.window);
  }
  if (state.size == Capacity || static_cast<int>(state.size) >= config.capacity) {
    if (config.overflow == QueueOverflow::dropNewest) {
      report(PressReport{press, Fate::dropped, DropCause::queueFull, JumpKind::none, true, now});
      return;
    }
    const auto oldest = [](std::size_t index, const QueuedPress& /*entry*/) { return index == 0; };
    endActionPresses(state, Fate::dropped, DropCause::queueFull, oldest, report);
  }
  state.waiting[state.size++] = entry;
}

namespace detail {

/// Takes out the next press that `mayFire(QueuedPress&)` accepts, and reports it as fired.
template <std::size_t Capacity, class MayFire, class Report>
constexpr std::optional<QueuedPress> takeAction(const QueueConfig& config, QueueState<Capacity>& state,
                                                MayFire&& mayFire, Report&& report) {
  std::size_t next = state.size;
  for (std::size_t i = 0; i < state.size; ++i) {
    QueuedPress& entry = state.waiting[i];
    // The list may have changed while they waited. A press whose action has gone comes last.
    entry.rank = rankOf(config, entry);
    const bool isAhead =
        next == state.size || (config.order == QueueOrder::priority && entry.rank < state.waiting[next].rank);
    if (mayFire(entry) && isAhead) next = i;
  }
  if (next == state.size) return std::nullopt;
  const QueuedPress fired = state.waiting[next];
  const auto isNext = [&](std::size_t index, const QueuedPress& /*entry*/) { return index == next; };
  endActionPresses(state, Fate::fired, DropCause::none, isNext, report);
  if (config.consume == QueueConsume::all) {
    const auto sameKey = [&](std::size_t /*index*/, const QueuedPress& entry) {
      return entry.press.key == fired.press.key;
    };
    endActionPresses(state, Fate::dropped, DropCause::consumed, sameKey, report);
  }
  return fired;
}

/// Null for a press whose action is not listed.
constexpr const ActionConfig* actionOf(const QueueConfig& config, const QueuedPress& entry) {
  return config.actions != nullptr && entry.rank < config.actionCount ? &config.actions[entry.rank] : nullptr;
}

template <std::size_t Capacity>
constexpr void becomeBusy(const QueueConfig& config, QueueState<Capacity>& state, const ActionConfig* action,
                          Instant now) {
  state.actedAt = now;
  state.busyFor = action != nullptr ? action->busy.value_or(config.busy) : config.busy;
}

}  // namespace detail

/// Fires one waiting press. Call it only when the character is not busy.
template <std::size_t Capacity, class Report>
constexpr std::optional<Key> fireAction(const QueueConfig& config, QueueState<Capacity>& state, Instant now,
                                        Report&& report) {
  const auto any = [](const QueuedPress& /*entry*/) { return true; };
  const std::optional<QueuedPress> fired = detail::takeAction(config, state, any, report);
  if (!fired) return std::nullopt;
  detail::becomeBusy(config, state, detail::actionOf(config, *fired), now);
  return fired->press.key;
}

}  // namespace feelsim
