#include "feelsim/analysis/tune/edges.hpp"

#include <algorithm>

namespace feelsim {

Edges::Edges(const RunTimeline& run, bool logsJumps) : run_(&run) {
  const Script& script = run.script();
  std::vector<bool> mayJump(script.frameCount());
  // Without a log of jumps, even a press that the rules lose may have been one.
  for (std::size_t id = 0; !logsJumps && id < script.presses.size(); ++id) {
    const PressOutcome& press = run.outcome.presses[id];
    if (script.presses[id].key != jumpKey || !press.report.arrived) continue;
    mayJump[firedJump(press) ? press.endedOn : run.frameAt(press.report.arrivedAt)] = true;
  }
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const FrameFlags flags = run.outcome.flags[frame];
    if (mayJump[frame] || (flags & flag::jumped) != 0) takeoffs_.add(frame);
    if ((flags & flag::stopped) != 0) continue;
    ((flags & (flag::grounded | flag::busy)) == flag::grounded ? ready_ : unready_).add(frame);
  }
}

std::optional<Instant> Edges::between(Frame from, Frame to) const {
  if (run_->interruptions.anyIn(from + 1, to + 1)) return std::nullopt;
  return gapBetween(run_->times[from], run_->times[to]);
}

std::optional<Instant> Edges::toNext(const FrameSet& frames, Frame frame) const {
  const std::optional<Frame> next = frames.next(frame);
  return next && *next != frame ? between(frame, *next) : std::nullopt;
}

std::optional<Instant> Edges::sinceLanding(Frame frame) const {
  const std::optional<Frame> before = unready_.lastBefore(frame + 1);
  if (!before || *before == frame || run_->interruptions.anyIn(*before, frame + 1)) return std::nullopt;
  return between(ready_.next(*before).value_or(frame), frame);
}

std::optional<Instant> Edges::sinceLedge(Frame frame) const {
  const std::optional<Frame> ledge = run_->ground.lastBefore(frame + 1);
  if (!ledge || *ledge == frame) return std::nullopt;
  const std::optional<Frame> takeoff = takeoffs_.lastBefore(*ledge + 1);
  if (takeoff && isWithin(gapBetween(run_->times[*takeoff], run_->times[*ledge]), longestTakeoffSeconds))
    return std::nullopt;
  return between(*ledge, frame);
}

}  // namespace feelsim
