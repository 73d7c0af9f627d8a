// What is wrong and its usual cause, in words.
#pragma once

#include <string>

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

/// "7 frames (117 ms)" or "5 to 6 frames (83 to 100 ms)".
std::string spanText(FrameRange frames, double fps);

std::string violationMessage(const Violation& violation, const Profile& profile);

/// Each window must have a range.
std::string unstableMessage(const Window& window, const Profile& profile);
std::string ratesMessage(const Window& window, const Profile& profile, const Window& other,
                         const Profile& otherProfile);
std::string statedMessage(const Window& window, const Profile& profile, Duration stated);
std::string latencyMessage(const Profile& profile, int stated);

}  // namespace feelsim::audit
