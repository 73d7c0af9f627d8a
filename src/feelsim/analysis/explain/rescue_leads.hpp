// Which settings, and which of their values, are worth trying for a lost press. A lead is a guess until a run proves
// it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/explain/facts.hpp"

namespace feelsim {

/// One setting to try at whole values from `first` to `last`, which may count down.
struct RescueLead {
  std::string setting;
  int first = 0;
  int last = 0;
  std::vector<JumpKind> means = {};  ///< The jumps that this setting can take credit for. Empty means any.
  bool whileLostAlike = false;       ///< Give up once the press is lost in another way.
};

/// In the order in which suggestions are given.
std::vector<RescueLead> rescueLeads(const RunTimeline& run, const PressFacts& press);

}  // namespace feelsim
