// What a run's outcome says about one press.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "feelsim/analysis/explain/timeline.hpp"

namespace feelsim {

/// Why a press did not fire.
enum class LossCause {
  airborne,
  busy,
  takeoffGuard,
  otherActions,
  nextPress,
  requireHold,
  pause,
  reset,
  delayFull,
  queueFull,
  consumed,
  scriptEnded,
  joined,   ///< It was a further button of a command, which another press stands for.
  unknown,  ///< A game lost it.
  cooldown,
  when,
  airJumpDelay,
  groundDash,
  jumpFirst,
  noDashLeft,
};
std::string_view nameOf(LossCause cause);

struct PressFacts {
  PressId id = 0;
  Key key = jumpKey;
  Key listedAs = jumpKey;    ///< The action whose window it has: its key, unless it made a command.
  bool isUnpressed = false;  ///< A repeat, or a command that no press ended. `key` is its own.
  bool isRepeat = false;
  Frame pressedOn = 0;
  std::optional<Frame> arrivedOn;  ///< Out of latency and hit-stop. Without it, none of the surroundings are set.
  Frame endedOn = 0;
  Fate fate = Fate::pending;
  JumpKind kind = JumpKind::none;
  std::optional<LossCause> cause;

  /// From a contact that no jump had spent to a frame on which the press could act: the shortest such span for a lost
  /// press, and the one up to its jump for a press that fired.
  std::optional<FrameSpan> sinceGround;
  std::optional<FrameSpan> sinceWall;
  std::optional<FrameSpan> guardedGround;  ///< From a jump to the ground of `sinceGround`, if the guard hid it.

  // The rest is for lost presses. What lies beyond a pause or a reset is left out.
  std::optional<Frame> lastJump;
  std::optional<Frame> landing;  ///< Of a jump press that arrived in the air.
  bool couldAct = false;         ///< The character was not busy on some frame that it waited through.
  bool metBusy = false;          ///< The character was busy on one.
  std::optional<Frame> busyEnd;
  std::size_t actionsAhead = 0;  ///< Actions that fired while it waited in the queue.
};

PressFacts readPressFacts(const RunTimeline& run, PressId id);

/// The window that an action's press waits under.
struct ActionWindow {
  std::string setting;  ///< "queue.window", or the action's own, such as "queue.actions.dodge.window".
  Duration length;
};
ActionWindow actionWindow(const Trial& trial, Key key);

}  // namespace feelsim
