// Measures the buffer and coyote windows at one rate, over start times and histories.
#pragma once

#include "feelsim/analysis/audit/judge.hpp"

namespace feelsim::audit {

enum class WindowKind { buffer, coyote };

/// What the character did before the press that is measured.
enum class History { spawned, jumped, walkedOff, dropped };

/// One press, made before a landing or after a ledge.
struct Sample {
  int age = 0;
  bool fired = false;

  friend bool operator==(const Sample&, const Sample&) = default;
};

/// Empty where the script does not put the window to a fair test.
std::optional<Sample> readSample(WindowKind kind, const Observation& seen, const Profile& profile);

struct Evidence {
  Sample sample;
  History history = History::spawned;
  Observation seen;
};

struct FrameRange {
  int min = 0;
  int max = 0;

  friend bool operator==(const FrameRange&, const FrameRange&) = default;
};

struct Window {
  WindowKind kind = WindowKind::buffer;
  std::optional<Evidence> oldestFired = {};
  std::optional<Evidence> youngestLost = {};
  bool endless = false;

  /// The largest age that fires, at its least and greatest. Empty if there is none, or if it cannot be told.
  std::optional<FrameRange> range() const;
};

struct Windows {
  Window buffer{WindowKind::buffer};
  Window coyote{WindowKind::coyote};
};

/// Tries each history at `startTimes` times, of which the first is 0 and the second an hour.
Windows measureWindows(Examiner& examiner, int startTimes);

}  // namespace feelsim::audit
