// Notices a script whose `t` was written in frames or milliseconds, which puts its frames seconds apart.
#pragma once

#include "feelsim/script/input/script.hpp"

namespace feelsim {

/// Says what is odd about the times, and what to write instead. Returns an empty text if they look like seconds.
std::string doubtAboutTimes(const Script& script);

}  // namespace feelsim
