// Recorded play, ready to be put through the rules many times with different windows.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feelsim/analysis/cues/cues.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct Take {
  std::string name;
  std::shared_ptr<const Script> script;  ///< The recording's frames, after `retime`.
  bool logsJumps = false;                ///< The recording has a `jumped` column.
};

/// Returns the usual time between frames, as the mean of the steps near the median. Hitches stay out of that mean, and
/// rounded times do not bias it.
double usualFrameSeconds(const std::vector<Take>& takes);

struct JumpWindows {
  Duration buffer;
  Duration coyote;
};

Settings withWindows(Settings settings, JumpWindows windows);

/// The outcome of each press, by take and then by `PressId`.
using Fates = std::vector<std::vector<PressOutcome>>;

class Playtest {
 public:
  Playtest(std::vector<Take> takes, Settings settings);

  const std::vector<Take>& takes() const { return takes_; }

  /// Returns the settings, with the latency and wall jumps that were last set.
  const Settings& settings() const { return settings_; }
  bool isGiven(std::string_view setting) const;

  /// The usual time from one frame to the next.
  double frameSeconds() const { return frameSeconds_; }
  double secondsOf(Duration window) const { return window.amount * (window.inFrames ? frameSeconds_ : 1); }

  void setLatency(int latency);
  void setWallJumps(int count, Duration coyote);

  /// Plays every take with these windows. The result is valid until the next call.
  const Fates& run(JumpWindows windows);

 private:
  std::vector<Take> takes_;
  Settings settings_;
  double frameSeconds_;
  std::vector<Cues> cues_;
  Fates fates_;
};

inline bool firedJump(const PressOutcome& press) { return press.report.kind != JumpKind::none; }

/// Returns a window of `amount` frames or milliseconds. Milliseconds give the same double as reading "34ms" does.
inline Duration wholeWindow(int amount, bool inFrames) {
  return inFrames ? Duration::frames(static_cast<std::uint32_t>(amount)) : Duration::seconds(amount / 1000.0);
}

}  // namespace feelsim
