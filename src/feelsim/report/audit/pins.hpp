// Scenarios that hold a game to the windows and jumps that it has now.
#pragma once

#include "feelsim/analysis/twin/twin.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim {

struct Pin {
  std::string name;
  ScenarioDraft draft;
};

/// The last press that each window saves and the first that it loses, each kind of jump, and one from a run.
std::vector<Pin> pinsOf(const audit::RateReport& rate, const twin::Twin& twin, const Assignments& config);

}  // namespace feelsim
