// A sweep whose every cell is a verdict on a whole suite, and the region in which all tests pass.
#pragma once

#include <mutex>

#include "feelsim/analysis/suite/suite.hpp"
#include "feelsim/analysis/sweep/method.hpp"

namespace feelsim::suite {

/// Records in which cells all tests pass. Any number of threads may add cells.
class PassingRegion {
 public:
  explicit PassingRegion(const Grid& grid) : grid_(&grid), passingValues_(grid.axes().size()) {}

  /// `failures` has a count for each cell from `first` on.
  void add(std::uint64_t first, const std::vector<std::uint32_t>& failures);

  /// Returns text such as "all pass for buffer 4f to 9f with coyote 3f to 8f", or a count if the region is less simple.
  std::string describe() const;

 private:
  const Grid* grid_;
  std::mutex mutex_;
  /// By axis and value, whether all tests pass in some cell with that value.
  std::vector<std::vector<bool>> passingValues_;
  std::uint64_t cells_ = 0;
  std::uint64_t passing_ = 0;
  std::uint32_t fewestFailures_ = UINT32_MAX;
};

/// Returns a method that judges the whole suite in each cell. `targets` has the suite's runs in order, and the cells
/// are reported as those of `shown`. If `game` is not null, it plays the runs. All arguments must outlive the method.
std::unique_ptr<SweepMethod> suiteMethod(const Suite& tests, const std::vector<SweepTarget>& targets,
                                         const SweepTarget& shown, Runner* game, PassingRegion& region);

}  // namespace feelsim::suite
