// The ways to measure a sweep's cells. They differ in speed and never in result.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "feelsim/analysis/sweep/grid.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

struct CellResult {
  const SweepTarget& target;
  const Coordinates& at;
  const Metrics& metrics;
  std::string_view trace;  ///< Only if it was asked for.
};
using CellVisitor = std::function<void(const CellResult&)>;

/// What a sweep will read from its cells.
struct SweepNeeds {
  std::vector<const Column*> columns;
  bool trace = false;

  bool hasRoomColumn() const;
};

/// Measures the cells of one target.
class SweepMethod {
 public:
  virtual ~SweepMethod() = default;

  /// The work of one cell, in plain frame steps.
  virtual double cellCost() const = 0;

  /// How many cells make a good piece of work for a thread.
  virtual std::uint64_t batchCells() const = 0;

  /// Visits `count` cells from `first`, in order. Several threads may call it at once.
  virtual void measure(std::uint64_t first, std::uint64_t count, const CellVisitor& visit) = 0;
};

/// Hands each cell to `runner`.
std::unique_ptr<SweepMethod> runnerMethod(const SweepTarget& target, const SweepNeeds& needs, Runner& runner);

/// The built-in rules, a whole buffer × coyote table at a time. Null where the target or the needs rule it out.
std::unique_ptr<SweepMethod> windowTableMethod(const SweepTarget& target, const SweepNeeds& needs);

/// The fastest method that gives the built-in rules' results.
std::unique_ptr<SweepMethod> fastestMethod(const SweepTarget& target, const SweepNeeds& needs);

}  // namespace feelsim
