// Finds the smallest change to one setting that fires a lost press, by running the script again with it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "feelsim/analysis/explain/facts.hpp"

namespace feelsim {

/// With this one setting changed, the press fired.
struct Suggestion {
  std::string setting;
  std::string value;  ///< As `--set` takes it.
  Frame firedOn = 0;
};

struct Rescue {
  std::vector<Suggestion> suggestions;
  std::vector<std::string> untried;  ///< Settings with values left to try when the re-runs ran out.
};

/// One `Rescue` for each of `presses`. Those that need the same value share its run.
std::vector<Rescue> findRescues(const RunTimeline& run, const std::vector<PressId>& presses, Runner& runner);

}  // namespace feelsim
