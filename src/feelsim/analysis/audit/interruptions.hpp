// Tries pauses, hit-stop, respawns and a long frame. A controller that takes no notice of one is not accused for it.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> tryInterruptions(Subject& subject, const RateReport& rate);

}  // namespace feelsim::audit
