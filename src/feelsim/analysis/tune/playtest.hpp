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
  std::shared_ptr<const Script> script;  ///< After `retime`.
  bool logsJumps = false;                ///< It has a `jumped` column.
};

/// The mean of the steps near the median: hitches stay out of it, and rounded times do not bias it.
double usualFrameSeconds(const std::vector<Take>& takes);

struct JumpWindows {
  Duration buffer;
  Duration coyote;
};

Settings withWindows(Settings settings, JumpWindows windows);

/// By take, then by `PressId`.
using Fates = std::vector<std::vector<PressOutcome>>;

class Playtest {
 public:
  Playtest(std::vector<Take> takes, Settings settings);

  const std::vector<Take>& takes() const { return takes_; }

  /// With the latest latency and wall jumps.
  const Settings& settings() const { return settings_; }
  bool isGiven(std::string_view setting) const;

  /// The usual time from one frame to the next.
  double frameSeconds() const { return frameSeconds_; }
  double secondsOf(Duration window) const { return window.amount * (window.inFrames ? frameSeconds_ : 1); }

  void setLatency(int latency);
  void setWallJumps(int count, Duration coyote);

  /// Valid until the next call.
  const Fates& run(JumpWindows windows);

 private:
  std::vector<Take> takes_;
  Settings settings_;
  double frameSeconds_;
  std::vector<Cues> cues_;
  Fates fates_;
};

inline bool firedJump(const PressOutcome& press) { return press.report.kind != JumpKind::none; }

/// So many frames, or so many milliseconds as the same double that reading "34ms" gives.
inline Duration wholeWindow(int amount, bool inFrames) {
  return inFrames ? Duration::frames(static_cast<std::uint32_t>(amount)) : Duration::seconds(amount / 1000.0);
}

}  // namespace feelsim
