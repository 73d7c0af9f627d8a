// Running a script: feed, step, record.
#pragma once

#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// `script` is already retimed. With an `outcome`, it also records there all that happened.
Metrics runFrames(const Script& script, const Settings& settings, Outcome* outcome = nullptr);

}  // namespace feelsim
