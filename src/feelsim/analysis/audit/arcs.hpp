// Measures how high and how long each kind of jump is, for a controller that tells its positions.
#pragma once

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

enum class ArcKind { standing, tap, coyote, buffered, bufferedTap };
std::string_view nameOf(ArcKind kind);

/// One measured jump, from take-off until the character is back at that height.
struct Arc {
  ArcKind kind = ArcKind::standing;
  double height = 0;              ///< Zero for a jump that never leaves the floor.
  double firstStep = 0;           ///< The most that the jump rose in one of its first frames.
  std::optional<double> airTime;  ///< Seconds until the character is back at the take-off's height.
  std::vector<double> curve;      ///< The height above the take-off after each frame.
  ProbeResult seen;               ///< The script whose last jump is the measured one.

  int riseFrames() const { return static_cast<int>(std::max_element(curve.begin(), curve.end()) - curve.begin()) + 1; }
};

/// Measures the first jump from frame `from` on. Returns nothing if the controller tells no positions, or if no jump
/// comes soon.
std::optional<Arc> readArc(const ProbeResult& seen, const ControllerProfile& profile, ArcKind kind, int from);

/// A script in which the character rests, and then makes a jump that is held for `heldFor` frames and flies for
/// `flight`.
Probe standingJumpProbe(const ControllerProfile& profile, int heldFor, int flight);

/// Measures each kind of jump in the order of `ArcKind`, except those that the controller has no window for. A press
/// that gave no jump is noted in `results.unmeasured`.
std::vector<Arc> measureArcs(ControllerUnderTest& controller, const ControllerProfile& profile, const Windows& windows,
                             Results& results);

/// Measures a standing jump for each length of hold. Each is followed a little past `rise`, the frames that a full jump
/// takes to peak.
std::vector<std::optional<Arc>> measureHolds(ControllerUnderTest& controller, const ControllerProfile& profile,
                                             const std::vector<int>& holds, int rise);

}  // namespace feelsim::audit
