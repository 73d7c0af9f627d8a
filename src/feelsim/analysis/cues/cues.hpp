// A script boiled down to the frames on which something can happen, with latency already applied.
// Cues depend on no window, so a sweep builds them once and runs every cell on them.
#pragma once

#include <memory>
#include <vector>

#include "feelsim/script/run/key_roles.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Until the next cue no press arrives, and the situation stays as it is.
struct Cue {
  Situation situation;
  Frame frame = 0;
  std::uint32_t arrivalsBegin = 0;
  std::uint32_t arrivalsEnd = 0;
  std::uint32_t nextWhenIdle = 0;  ///< The next cue that matters while no press waits.
  DropCause interruption = DropCause::none;
  bool running = true;
};

struct Cues {
  std::shared_ptr<const Script> script;
  std::vector<Cue> list;             ///< The first and the last frame are always among them.
  std::vector<RunningClock> clocks;  ///< By cue, to tell the time on the frames after it.
  std::vector<Press> arrivals;
  Metrics undelivered;  ///< The presses that never reach the rules, and the count of late ones.

  std::size_t bytes() const;
};

/// `script` is already retimed.
Cues findCues(std::shared_ptr<const Script> script, const Settings& settings);

/// The same rules as `FrameLoop`, stepped only where they can do something. Keeps its memory between runs.
class CueLoop {
 public:
  /// With `presses`, one for each of the script's, it also notes the fates of those that reach the rules.
  /// `endedOn` is exact for a press that fired; another may be found lost only at the next cue.
  Metrics run(const Cues& cues, const Settings& settings, std::vector<PressOutcome>* presses = nullptr);

 private:
  KeyRoles roles_;
};

}  // namespace feelsim
