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
  double firstStep = 0;           ///< What one frame's movement comes to at take-off.
  std::optional<double> airTime;  ///< Seconds until it is back at the take-off's height.
  std::vector<double> curve;      ///< The height above the take-off after each frame.
  ProbeResult seen;               ///< It is the last jump in this script.

  int riseFrames() const { return static_cast<int>(std::max_element(curve.begin(), curve.end()) - curve.begin()) + 1; }
};

/// Of the first jump from frame `from` on. Empty without positions, or if no jump comes soon.
std::optional<Arc> readArc(const ProbeResult& seen, const ControllerProfile& profile, ArcKind kind, int from);

/// A script in which the character rests, and then makes a jump that is held for `heldFor` frames and flies for
/// `flight`.
Probe standingJumpProbe(const ControllerProfile& profile, int heldFor, int flight);

/// In the order of `ArcKind`, without those that the controller has no window for. Names each that gave no jump.
std::vector<Arc> measureArcs(ControllerUnderTest& controller, const ControllerProfile& profile, const Windows& windows,
                             Results& results);

/// A standing jump for each length of hold, followed to a little past the `rise` of a full one.
std::vector<std::optional<Arc>> measureHolds(ControllerUnderTest& controller, const ControllerProfile& profile,
                                             const std::vector<int>& holds, int rise);

}  // namespace feelsim::audit
