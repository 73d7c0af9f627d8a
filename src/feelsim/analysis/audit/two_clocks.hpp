// Games that read input on each drawn frame and decide on a fixed tick. They are measured with a frame for each tick,
// and then tried at other rates for what goes wrong between the two loops.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

/// Finds the rate of a controller's fixed tick. Returns nothing for a controller that decides on every frame.
/// `standing` may have been measured at any rate.
std::optional<double> findTickRate(ControllerUnderTest& controller, const ControllerProfile& standing);

/// Tries presses and windows at `rates`, and a jump's height at `motionRates` too. Unless `keepsTime`, the controller
/// may take each frame for a tick, and then only its presses are tried. Returns a profile for each rate that was tried,
/// or none if the controller does not keep time or loses presses between ticks.
std::vector<ControllerProfile> tryDrawnRates(ControllerUnderTest& controller, const RateReport& atTick,
                                             const std::vector<double>& rates, const std::vector<double>& motionRates,
                                             bool keepsTime, Results& results);

}  // namespace feelsim::audit
