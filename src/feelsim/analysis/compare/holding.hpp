// Scripts that hold keys for just as long as some settings ask, and for a frame less.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

/// Returns a script for each key that repeats, and a few for each command with a charge or a timed button. They are
/// played on the ground, with the keys and the rate of `blank` and any further keys that they need.
std::vector<Input> holdingScripts(const Input& blank, const Settings& settings);

}  // namespace feelsim::compare
