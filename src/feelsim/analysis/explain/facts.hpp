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
  joined,   ///< The press was a further button of a command, which another press stands for.
  unknown,  ///< A game lost the press, and does not tell why.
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
  Key listedAs = jumpKey;    ///< The action whose window applies. It is `key`, unless the press made a command.
  bool isUnpressed = false;  ///< This is a repeat, or a command that no press ended. `key` is then that action's key.
  bool isRepeat = false;
  Frame pressedOn = 0;
  /// When the press reached the rules, after latency and hit-stop. If it never did, none of the surroundings are set.
  std::optional<Frame> arrivedOn;
  Frame endedOn = 0;
  Fate fate = Fate::pending;
  JumpKind kind = JumpKind::none;
  std::optional<LossCause> cause;

  /// The span from a contact that no jump had spent to a frame on which the press could act. A lost press has the
  /// shortest such span, and a press that fired has the span up to its jump.
  std::optional<FrameSpan> sinceGround;
  std::optional<FrameSpan> sinceWall;
  /// The span from a jump to the ground of `sinceGround`, if `takeoffGuard` hid that ground.
  std::optional<FrameSpan> guardedGround;

  // The rest is for lost presses. What lies beyond a pause or a reset is left out.
  std::optional<Frame> lastJump;
  std::optional<Frame> landing;  ///< The next landing, for a jump press that arrived in the air.
  bool couldAct = false;         ///< The character was free on some frame while the press waited.
  bool metBusy = false;          ///< The character was busy on some frame while the press waited.
  std::optional<Frame> busyEnd;
  std::size_t actionsAhead = 0;  ///< The actions that fired while the press waited in the queue.
};

PressFacts readPressFacts(const RunTimeline& run, PressId id);

/// The window that an action's press waits under.
struct ActionWindow {
  std::string setting;  ///< "queue.window", or the action's own, such as "queue.actions.dodge.window".
  Duration length;
};
ActionWindow actionWindow(const Trial& trial, Key key);

}  // namespace feelsim
