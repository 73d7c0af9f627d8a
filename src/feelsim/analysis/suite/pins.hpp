// Short scenarios that catch the changes which a suite missed, each with a title that says what it pins.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::suite {

/// Returns scenarios that catch the missed changes of a value, or just one if one script can show them all. The caller
/// fills in `extends`.
std::vector<ScenarioDraft> pinsFor(const SharedValue& shared);

}  // namespace feelsim::suite
