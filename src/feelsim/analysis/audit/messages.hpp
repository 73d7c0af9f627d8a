// What is wrong, in words. A cause is given only where what was seen tells it from the others.
#pragma once

#include <string>

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

std::string framesText(int frames);

/// A height or a distance in the game's units, to about three digits.
std::string lengthText(double length);

/// "7 frames (117 ms)" or "5 to 6 frames (83 to 100 ms)".
std::string spanText(FrameRange frames, double fps);

std::string violationMessage(const Violation& violation, const ControllerProfile& profile,
                             std::optional<FrameRange> coyote);
std::string airJumpMessage(const ControllerProfile& profile);
std::string secondJumpMessage(const ControllerProfile& profile);
std::string holeMessage(const Window& window, const SampledProbe& lost);

/// Each window must have a range.
std::string unstableMessage(const Window& window, const ControllerProfile& profile);
std::string ratesMessage(const Window& window, const ControllerProfile& profile, const Window& other,
                         const ControllerProfile& otherProfile, bool countsFrames);
std::string spawnMessage(const Window& usual, const Window& atSpawn, const ControllerProfile& profile);
std::string longCoyoteMessage(const Window& window, const ControllerProfile& profile);
std::string statedMessage(const Window& window, const ControllerProfile& profile, Duration stated);
std::string latencyMessage(const ControllerProfile& profile, int stated);

}  // namespace feelsim::audit
