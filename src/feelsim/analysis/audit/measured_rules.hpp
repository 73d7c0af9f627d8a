// The settings that were measured from a game, and the jumps that the built-in rules make under them.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

/// Returns the measured jump settings. A window that wavers gets the length that a player can count on.
JumpConfig measuredJump(const RateReport& rate);

/// Holds a game to what was measured from it. The rules play the game's script on the ground that the game sensed, once
/// as strictly and once as leniently as the measurements allow, and each with and without the fields that a game may
/// ignore. A sound game's count of jumps lies between theirs.
class MeasuredRules {
 public:
  /// `stated` brings what was not measured, such as an action that keeps the character busy.
  MeasuredRules(const RateReport& rate, const Settings& stated);

  /// The fewest and the most jumps on the frames from `first` up to `end`.
  FrameRange jumpsIn(const ProbeResult& seen, int first, int end, bool mustHeedFields = false) const;

  Settings strict;
  Settings lenient;
};

}  // namespace feelsim::audit
