// A finished run, indexed so that "when did it next land?" costs the same in ten hours of play as in ten frames.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "feelsim/script/input/time_doubt.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// A set of frames, held as stretches.
class FrameSet {
 public:
  /// Add frames in order.
  void add(Frame frame);

  /// The first member at or after `frame`.
  std::optional<Frame> next(Frame frame) const;

  /// The last member before `frame`.
  std::optional<Frame> lastBefore(Frame frame) const;

  /// Whether a member is at or after `begin` and before `end`.
  bool anyIn(Frame begin, Frame end) const { return next(begin).value_or(end) < end; }
  bool has(Frame frame) const { return next(frame) == frame; }

 private:
  struct Stretch {
    Frame begin;
    Frame end;
  };
  std::vector<Stretch> stretches_;
};

/// What a sentence calls one of a run's frames.
inline std::string frameWord(const Trial& trial) { return trial.settings.tickRate != 0 ? "tick" : "frame"; }

/// From one frame to a later one.
struct FrameSpan {
  Frame from = 0;
  Frame to = 0;
};

/// A run with its frames sorted into sets. Only `resets` and `interruptions` hold paused or frozen frames. The trial
/// and the outcome must outlive the timeline.
struct RunTimeline {
  RunTimeline(const Trial& ofTrial, const Outcome& ofOutcome);

  const Script& script() const { return *trial.script; }
  const RulesConfig& rules() const { return trial.settings.controller.rules; }

  /// Whether this is a game's run, whose jumps are known, but not its windows or its reasons.
  bool isObserved() const { return !outcome.metrics.known.fates; }

  /// Returns the span's length in running frames.
  std::uint32_t age(FrameSpan span) const { return times[span.to].frame - times[span.from].frame; }

  /// The frame of the script that runs at this instant.
  Frame frameAt(Instant instant) const;

  const Trial& trial;
  const Outcome& outcome;
  /// If the script's times look wrong, no window is suggested.
  bool hasDoubtfulTimes = !doubtAboutTimes(script()).empty();
  std::vector<Instant> times;
  FrameSet running;
  FrameSet ground;
  FrameSet wall;
  FrameSet busy;
  FrameSet idle;         ///< The frames on which the character is not busy.
  FrameSet free;         ///< The idle frames on which no action gives way to another through a cancel.
  FrameSet notHeldBack;  ///< The frames that the script does not mark as busy, whatever actions fire.
  FrameSet openings;  ///< Where a waiting jump might fire: idle, and on the ground, at a wall or just done being busy.
  FrameSet jumps;
  FrameSet actions;
  FrameSet groundLosses;  ///< Bounces and drops, which leave no coyote time.
  FrameSet resets;
  FrameSet interruptions;  ///< Pauses and resets, which no press outlives.
};

}  // namespace feelsim
