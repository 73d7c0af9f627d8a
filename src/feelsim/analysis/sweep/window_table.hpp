// The results for every pair of a buffer and a coyote time, from one walk through the cues.
//
// The whole table starts as one rectangle with one jump state. A rectangle is cut where an age falls between two of its
// windows, each part takes the real rule's step, and parts join again once their states agree. Most presses therefore
// cost a few steps, however many cells there are.
#pragma once

#include <vector>

#include "feelsim/analysis/cues/cues.hpp"
#include "feelsim/analysis/sweep/table_counts.hpp"

namespace feelsim {

class WindowTable {
 public:
  /// Whether the table gives the rules' results for this script and these settings.
  static bool suits(const Script& script, const Settings& settings);

  /// The windows may come in any order, but each list must be all frames or all seconds.
  WindowTable(const Cues& cues, const Settings& settings, const std::vector<Duration>& buffers,
              const std::vector<Duration>& coyotes);

  /// By place in the two lists. Valid until the next call.
  const Metrics& at(std::size_t buffer, std::size_t coyote) {
    counts_.read(bufferRanks_[buffer], coyoteRanks_[coyote], metrics_);
    return metrics_;
  }

 private:
  std::vector<Rank> bufferRanks_;
  std::vector<Rank> coyoteRanks_;
  TableCounts counts_;
  Metrics metrics_;
};

}  // namespace feelsim
