// The messages of the findings. A message names a cause only where the evidence rules out the others.
#pragma once

#include <string>

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

std::string framesText(int frames);

/// Returns text such as "3 frames before a landing".
std::string ageText(const Window& window, const SampledProbe& press);

/// Returns text such as "after an earlier jump".
std::string historyText(History history);

/// Formats a height or a distance in the game's units, to about three digits.
std::string lengthText(double length);

/// Returns text such as "7 frames (117 ms)" or "5 to 6 frames (83 to 100 ms)".
std::string spanText(FrameRange frames, double fps);

std::string violationMessage(const Violation& violation, const ControllerProfile& profile,
                             std::optional<FrameRange> coyote);
std::string airJumpMessage(const ControllerProfile& profile);
std::string secondJumpMessage(const ControllerProfile& profile);
std::string holeMessage(const Window& window, const SampledProbe& lost);

/// Every window that is passed to the functions below must have a range.
std::string unstableMessage(const Window& window, const ControllerProfile& profile);
std::string ratesMessage(const Window& window, const ControllerProfile& profile, const Window& other,
                         const ControllerProfile& otherProfile, bool countsFrames);
std::string spawnMessage(const Window& usual, const Window& atSpawn, const ControllerProfile& profile);
std::string longCoyoteMessage(const Window& window, const ControllerProfile& profile);
std::string statedMessage(const Window& window, const ControllerProfile& profile, Duration stated);
std::string latencyMessage(const ControllerProfile& profile, int stated);

}  // namespace feelsim::audit
