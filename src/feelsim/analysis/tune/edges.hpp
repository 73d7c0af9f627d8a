// The moments of a take at which a player aims: landings, ledges and the ends of busy time.
#pragma once

#include <optional>
#include <vector>

#include "feelsim/analysis/explain/timeline.hpp"
#include "feelsim/analysis/tune/playtest.hpp"

namespace feelsim {

/// A crouch before the jump, or a slow sensor, may keep `grounded` true for this long after a jump.
inline constexpr double longestTakeoffSeconds = 0.2;

inline Instant gapBetween(Instant then, Instant now) { return {now.seconds - then.seconds, now.frame - then.frame}; }

inline bool isWithin(Instant gap, double seconds) { return toMicroseconds(gap.seconds) <= toMicroseconds(seconds); }

/// Each gap is from a running frame to an edge with no pause or reset between.
class Edges {
 public:
  Edges(const RunTimeline& run, bool logsJumps);

  /// To the next frame on which a jump from the ground is possible, if it is not now.
  std::optional<Instant> toLanding(Frame frame) const { return toNext(ready_, frame); }
  std::optional<Instant> toEndOfBusy(Frame frame) const { return toNext(run_->idle, frame); }

  /// From the first of the frames on which such a jump has been possible up to now.
  std::optional<Instant> sinceLanding(Frame frame) const;

  /// From the last frame on the ground, if that was not left by a jump.
  std::optional<Instant> sinceLedge(Frame frame) const;

 private:
  std::optional<Instant> toNext(const FrameSet& frames, Frame frame) const;
  std::optional<Instant> between(Frame from, Frame to) const;

  const RunTimeline* run_;
  FrameSet ready_;
  FrameSet unready_;
  FrameSet takeoffs_;
};

}  // namespace feelsim
