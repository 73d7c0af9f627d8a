// Measures the buffer and the coyote times of ledges and walls at one rate, over start times and histories.
#pragma once

#include "feelsim/analysis/audit/properties.hpp"

namespace feelsim::audit {

enum class WindowKind { buffer, coyote, wall };

/// What the character did before the press that is measured. To stumble is to leave a ledge and land again at once.
enum class History { spawned, jumped, walkedOff, dropped, stumbled };

/// The circumstances under which a window is measured. A sound controller has the same window under all of them.
struct Setup {
  History history = History::spawned;
  double start = 0;
  int lead = 0;  ///< Frames added at the start, for a controller that sums `dt` and never reads `t`.
};

/// Scripts that put a window to the test with a press of this age. A buffered press is held for `heldFor` frames, or
/// for as long as is safe.
Probe coyoteProbe(const ControllerProfile& profile, const Setup& setup, int age);
Probe bufferProbe(const ControllerProfile& profile, const Setup& setup, int coyoteFrames, int age,
                  std::optional<int> heldFor = {});
Probe wallProbe(const ControllerProfile& profile, const Setup& setup, int age, int contact = wallContact);

/// One press, made before a landing, or after a ledge or a wall.
struct PressSample {
  int age = 0;
  bool fired = false;

  friend bool operator==(const PressSample&, const PressSample&) = default;
};

/// Reads the measured press from a played script. Returns nothing if the script was no fair test of the window.
std::optional<PressSample> readSample(WindowKind kind, const ProbeResult& seen, const ControllerProfile& profile);

/// A measured press with the probe that it came from, so that a finding can show it.
struct SampledProbe {
  PressSample sample;
  History history = History::spawned;
  ProbeResult seen;
};

struct FrameRange {
  int min = 0;
  int max = 0;

  friend bool operator==(const FrameRange&, const FrameRange&) = default;
};

/// A buffer or coyote window as measured. It lies between the oldest press that fired and the youngest that was lost.
struct Window {
  WindowKind kind = WindowKind::buffer;
  std::optional<SampledProbe> oldestFired = {};
  std::optional<SampledProbe> youngestLost = {};
  bool endless = false;
  std::optional<SampledProbe> hole = {};  ///< A press that is lost, though an older one fires after the same history.

  /// Returns the least and the greatest length of the window, as the largest age that fires. Returns nothing if the
  /// window never ends or its length cannot be told.
  std::optional<FrameRange> range() const;

  /// The same as `range`, with no frames where that is empty.
  FrameRange frames() const { return range().value_or(FrameRange{}); }
};

struct Windows {
  Window buffer{WindowKind::buffer};
  Window coyote{WindowKind::coyote};
  Window bufferAtSpawn{WindowKind::buffer};  ///< The buffer before any ground, which only a spawn in mid-air can reach.
  Window wall{WindowKind::wall};
  bool bufferNeedsHold = false;  ///< A press that is let go before the landing is lost.
};

/// Returns a tap late in the measured buffer that is let go before the landing. The buffer must be 2 frames or more.
Probe bufferedTapProbe(const ControllerProfile& profile, const Windows& windows);

/// Tries each history at `startTimes` times, of which the first is 0 and the second an hour. Every age inside a
/// window is tried after one history, or after each if `scansAll`.
Windows measureWindows(PropertyChecker& checker, int startTimes, bool scansAll);

}  // namespace feelsim::audit
