// From what an audit saw to its findings: each one shrunk, and put into words.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> drawFindings(Subject& subject, const Witnesses& witnesses, const std::vector<RateReport>& rates,
                                  int shrinkBudget);

}  // namespace feelsim::audit
