// Running a script: feed, step, record.
#pragma once

#include "feelsim/script/run/runner.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {

/// `script` is already retimed. With an `outcome`, it also records there all that happened.
Metrics runFrames(const Script& script, const Settings& settings, Outcome* outcome = nullptr);

/// Goes on from a snapshot in which no press is under way. The outcome's instants are by the snapshot's clock.
Outcome runFramesFrom(SimState<> state, const Script& script, const Settings& settings);

}  // namespace feelsim
