// Short scenarios that catch the changes which a suite missed, each with a title that says what it pins.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::suite {

/// One for all the missed changes of a value, if one script can show them all. `extends` is left to the caller.
std::vector<ScenarioDraft> pinsFor(const SharedValue& shared);

}  // namespace feelsim::suite
