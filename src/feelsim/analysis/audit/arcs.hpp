// Measures how high and how long each kind of jump is, for a controller that tells its positions.
#pragma once

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

enum class ArcKind { standing, tap, coyote, buffered, bufferedTap };
std::string_view nameOf(ArcKind kind);

/// One measured jump, from take-off until the character is back at that height.
struct Arc {
  ArcKind kind = ArcKind::standing;
  double height = 0;
  double firstStep = 0;           ///< What one frame's movement comes to at take-off.
  std::optional<double> airTime;  ///< Seconds until it is back at the take-off's height.
  std::vector<double> curve;      ///< The height above the take-off after each frame.
  ProbeResult seen;               ///< It is the last jump in this script.
};

/// A standing jump with the button held. Empty without positions.
std::optional<Arc> measureStandingArc(ControllerUnderTest& controller, const ControllerProfile& profile);

/// In the order of `ArcKind`, without those that the controller does not have.
std::vector<Arc> measureArcs(ControllerUnderTest& controller, const ControllerProfile& profile, const Windows& windows);

}  // namespace feelsim::audit
