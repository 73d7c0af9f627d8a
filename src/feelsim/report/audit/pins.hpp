// Scenarios that hold a game to the windows and heights that it has now.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim {

struct Pin {
  std::string name;
  ScenarioDraft draft;
};

/// The last press that each window saves and the first that it loses, and each kind of jump.
std::vector<Pin> pinsOf(const audit::RateReport& rate, const Assignments& config);

}  // namespace feelsim
