// Finds the presses behind a frame whose token has changed.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/diff/trace_diff.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Presses of today's run, in the order made: a new one, one that fires there now, one that fired there before.
/// A golden file does not say which press fired, so that last is the likeliest. Empty if no press of today's fits.
std::vector<PressId> pressesBehind(const ChangedFrame& change, const Script& script, const Outcome& outcome);

/// The presses that took a column out of its range, or failed to bring it there. `golden` is the run's trace as it
/// was, or empty; where several presses are alike to blame, it tells which did otherwise then. Fates must be known.
std::vector<PressId> pressesBehind(const Expectation& unmet, std::string_view golden, const Script& script,
                                   const Outcome& outcome);

/// For a run whose fates are not known: how long before `frame` the last jump press and the last ground were.
std::string describeSurroundings(Frame frame, const Script& script, const Outcome& outcome);

}  // namespace feelsim
