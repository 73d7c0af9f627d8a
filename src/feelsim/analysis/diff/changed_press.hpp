// Finds the presses behind a frame whose token has changed.
#pragma once

#include <string>
#include <vector>

#include "feelsim/analysis/diff/trace_diff.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// Returns the presses of the current run that explain a changed frame, in the order made: a new press, one that fires
/// there now, or one that fired there before. A golden file does not say which press fired, so the last of these is a
/// best guess. Returns none if no press fits.
std::vector<PressId> pressesBehind(const ChangedFrame& change, const Script& script, const Outcome& outcome);

/// Returns the presses that took a column out of its range, or failed to bring it there. `golden` is the run's earlier
/// trace, or empty. Where several presses are equally to blame, it picks those that fired differently then. The outcome
/// must know the presses' fates.
std::vector<PressId> pressesBehind(const Expectation& unmet, std::string_view golden, const Script& script,
                                   const Outcome& outcome);

/// Says how long before `frame` the last jump press and the last ground were, for a run whose fates are not known.
std::string describeSurroundings(Frame frame, const Script& script, const Outcome& outcome);

}  // namespace feelsim
