// A script boiled down to the frames on which something can happen, with latency already applied.
// Cues depend on no window, so a sweep builds them once and runs every cell on them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "feelsim/analysis/cues/scope.hpp"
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

/// What cues and `runCues` understand.
const Scope& cueScope();

/// The results of `runFrames`, from only the frames on which the rules can do something.
/// With `presses`, one for each of the script's, it also notes the fates of those that reach the rules.
/// `endedOn` is exact for a press that fired; another may be found lost only at the next cue.
Metrics runCues(const Cues& cues, const Settings& settings, std::vector<PressOutcome>* presses = nullptr);

/// Takes `rules` through the cues that matter to them, and through the frames after one while they wait for a timer.
template <class Rules>
void walkCues(const Cues& cues, Rules& rules) {
  for (std::size_t index = 0; index < cues.list.size();
       index = rules.waiting() ? index + 1 : cues.list[index].nextWhenIdle) {
    const Cue& cue = cues.list[index];
    if (cue.interruption != DropCause::none) rules.interrupt(cue.frame, cue.interruption);
    if (!cue.running) continue;
    rules.step(cue.frame, cue.situation,
               {cues.arrivals.data() + cue.arrivalsBegin, cue.arrivalsEnd - cue.arrivalsBegin});
    if (!rules.waitsForTimer(cue.situation.now) || cue.situation.busy || &cue == &cues.list.back()) continue;
    RunningClock clock = cues.clocks[index];
    Situation later = cue.situation;
    for (Frame frame = cue.frame + 1; frame < cues.list[index + 1].frame && rules.waitsForTimer(later.now); ++frame) {
      later.now = clock.advance(cues.script->times[frame]);
      rules.step(frame, later, {});
    }
  }
  rules.finish(cues.list.back().frame);
}

}  // namespace feelsim
