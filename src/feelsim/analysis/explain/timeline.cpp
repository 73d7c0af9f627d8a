#include "feelsim/analysis/explain/timeline.hpp"

#include <algorithm>
#include <iterator>

namespace feelsim {

void FrameSet::add(Frame frame) {
  if (stretches_.empty() || stretches_.back().end < frame) stretches_.push_back({frame, frame});
  stretches_.back().end = frame + 1;
}

std::optional<Frame> FrameSet::next(Frame frame) const {
  const auto found =
      std::partition_point(stretches_.begin(), stretches_.end(), [&](const Stretch& s) { return s.end <= frame; });
  if (found == stretches_.end()) return std::nullopt;
  return std::max(found->begin, frame);
}

std::optional<Frame> FrameSet::lastBefore(Frame frame) const {
  const auto after =
      std::partition_point(stretches_.begin(), stretches_.end(), [&](const Stretch& s) { return s.begin < frame; });
  if (after == stretches_.begin()) return std::nullopt;
  return std::min(std::prev(after)->end, frame) - 1;
}

RunTimeline::RunTimeline(const Trial& ofTrial, const Outcome& ofOutcome)
    : trial(ofTrial), outcome(ofOutcome), times(runningTimes(*ofTrial.script)) {
  const FrameFlags footing = rules().jump.wallJumps != 0 ? flag::grounded | flag::wall : flag::grounded;
  for (const ActionEvent& action : outcome.actions) actions.add(action.frame);
  const std::vector<Frame>& cancels = outcome.moves.cancels;
  bool wasBusy = false;
  for (Frame frame = 0; frame < script().frameCount(); ++frame) {
    const auto has = [flags = outcome.flags[frame]](FrameFlags any) { return (flags & any) != 0; };
    if (has(flag::reset)) resets.add(frame);
    if (has(flag::reset | flag::paused)) interruptions.add(frame);
    if (has(flag::bounce) || std::binary_search(outcome.moves.drops.begin(), outcome.moves.drops.end(), frame))
      groundLosses.add(frame);
    if (has(flag::stopped)) continue;
    running.add(frame);
    if (has(flag::grounded)) ground.add(frame);
    if (has(flag::wall)) wall.add(frame);
    (has(flag::busy) ? busy : idle).add(frame);
    if (!has(flag::busy) && !(actions.has(frame) && std::binary_search(cancels.begin(), cancels.end(), frame)))
      free.add(frame);
    if ((script().flags[frame] & flag::busy) == 0) notHeldBack.add(frame);
    if (!has(flag::busy) && (wasBusy || has(footing))) openings.add(frame);
    wasBusy = has(flag::busy);
  }
  for (const JumpEvent& jump : outcome.jumps) jumps.add(jump.frame);
}

Frame RunTimeline::frameAt(Instant instant) const {
  const auto first =
      std::partition_point(times.begin(), times.end(), [&](Instant t) { return t.frame < instant.frame; });
  // Stopped frames at the very start share their instant with the first running one.
  const auto frame = static_cast<Frame>(first - times.begin());
  return running.next(frame).value_or(frame);
}

}  // namespace feelsim
