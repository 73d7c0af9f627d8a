// What rewrites a script before the rules see it: `bindings`, `shift`, `tickRate`, then keys for commands and chains.
#pragma once

#include <memory>

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

/// The script that the rules run on. It is `script` itself where the settings change nothing.
std::shared_ptr<const Script> retime(std::shared_ptr<const Script> script, const Settings& settings);

/// When each frame of `script` begins by the clock of its ticks, and then when the last one ends.
std::vector<double> frameTimesByTicks(const Script& script, const Settings& settings);

/// How many frames `retime` would give, without building them.
double retimedFrameCount(const Script& script, const Settings& settings);

/// The number of the first tick, at `rate` a second from 0, that sees what happens at `seconds`.
double firstTickAtOrAfter(double seconds, double rate);

/// A script's key names, then the commands' and the chains', so that what fires has a name like any other action.
std::vector<std::string> keyNamesWithActions(std::vector<std::string> names, const Settings& settings);

}  // namespace feelsim
