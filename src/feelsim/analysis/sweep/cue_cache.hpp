// The cues of a target's cells, built once for each combination of the settings that they depend on.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "feelsim/analysis/cues/cues.hpp"
#include "feelsim/analysis/sweep/grid.hpp"

namespace feelsim {

class CueCache {
 public:
  explicit CueCache(const SweepTarget& target) : target_(&target) {}

  /// `settings` are those of the cell `at`. Several threads may call it at once.
  std::shared_ptr<const Cues> get(const Coordinates& at, const Settings& settings);

 private:
  const SweepTarget* target_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<const Cues>> byVariant_;
  std::size_t bytes_ = 0;
};

}  // namespace feelsim
