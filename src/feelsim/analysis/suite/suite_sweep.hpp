// A sweep whose every cell is a verdict on a whole suite, and the region in which all tests pass.
#pragma once

#include <mutex>

#include "feelsim/analysis/suite/suite.hpp"
#include "feelsim/analysis/sweep/method.hpp"

namespace feelsim::suite {

/// Gathers cells from any number of threads.
class PassingRegion {
 public:
  explicit PassingRegion(const Grid& grid) : grid_(&grid), passingValues_(grid.axes().size()) {}

  /// `failures` has a count for each cell from `first` on.
  void add(std::uint64_t first, const std::vector<std::uint32_t>& failures);

  /// Such as "all pass for buffer 4f to 9f with coyote 3f to 8f", if the region is as simple as that.
  std::string describe() const;

 private:
  const Grid* grid_;
  std::mutex mutex_;
  std::vector<std::vector<bool>> passingValues_;  ///< By axis and value: some cell with it passes.
  std::uint64_t cells_ = 0;
  std::uint64_t passing_ = 0;
  std::uint32_t fewestFailures_ = UINT32_MAX;
};

/// `targets` has the runs of the suite in order, and the cells are reported as those of `shown`. With a `game`, that
/// plays them. All must outlive the method.
std::unique_ptr<SweepMethod> suiteMethod(const Suite& tests, const std::vector<SweepTarget>& targets,
                                         const SweepTarget& shown, Runner* game, PassingRegion& region);

}  // namespace feelsim::suite
