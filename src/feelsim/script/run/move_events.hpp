// What cooldowns, cancel windows and dashes did in a run.
#pragma once

#include <map>
#include <vector>

#include "feelsim/script/input/script.hpp"

namespace feelsim {

struct PressOutcome {
  PressReport report;
  Frame endedOn = 0;
};

enum class MoveSpanKind : std::uint8_t { cooldown, cancel, airJumpDelay };

/// The frames from `begin` and before `end` on which something was running or open.
struct MoveSpan {
  MoveSpanKind kind = MoveSpanKind::cooldown;
  Key owner = jumpKey;     ///< The action whose it is, as listed.
  std::size_t cancel = 0;  ///< Which of that action's cancels.
  Key into = jumpKey;
  Frame since = 0;  ///< When the action or the jump fired.
  Frame begin = 0;
  Frame end = 0;
};

struct MoveEvents {
  std::vector<MoveSpan> spans;  ///< In the order of `begin`.
  std::vector<Frame> cancels;
  std::vector<Frame> drops;

  /// The presses of a dash that skips the queue. One that started no dash is `dropped`, or still `pending`.
  std::map<PressId, PressOutcome> unqueuedDashes;
};

}  // namespace feelsim
