// Scenarios taken together as tests: which of their values are shared, and whether one passes under other settings.
#pragma once

#include <deque>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::suite {

struct Test {
  Scenario scenario;                  ///< A room that expects nothing has been given the expectation of a route.
  std::optional<std::string> golden;  ///< Unset if only `expect` is judged.

  /// Returns the file's name, and the level's if the file has several.
  std::string name() const;
};

/// The tests of a suite. This is a deque because sweeps point into it, so its elements must not move.
using Suite = std::deque<Test>;

Test testOf(Scenario scenario, std::optional<std::string> golden);

/// Whether the run is judged by solving its world, which takes far longer than playing a script.
bool needsSolving(const Scenario& scenario, const RunSpec& run);

/// Whether the test passes as `check` would judge it, with these settings for its runs.
bool passes(const Test& test, const std::vector<Settings>& byRun, Runner& runner);

}  // namespace feelsim::suite
