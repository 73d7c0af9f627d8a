// What a retuning did to a room.
#pragma once

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim::solve {

/// In the order in which a designer should look at them.
enum class Change { broken, unknown, harder, opened, easier, same };
std::string_view nameOf(Change change);

Change changeOf(const GoalResult& before, const GoalResult& now);

/// One room and run, and the same under the old settings if those were asked for.
struct SolvedRoom {
  const Scenario* scenario = nullptr;
  const RunSpec* run = nullptr;
  Solution now;
  std::optional<Solution> before = {};

  Change changeAt(std::size_t pair) const { return changeOf(before->pairs[pair], now.pairs[pair]); }
  Change change() const;

  /// The pair that changed for the worst, or else the most forgiving. There must be one.
  std::size_t tellingPair() const;
};

}  // namespace feelsim::solve
