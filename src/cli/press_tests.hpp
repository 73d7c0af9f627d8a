// The part of `explain` that saves lost presses as scenarios.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/replay/press_test.hpp"

namespace feelsim::cli {

class PressTests {
 public:
  /// Throws `Error` if `folder` cannot be one. The other two must outlive this.
  PressTests(const std::string& folder, const SimulationOptions& options, Simulation& simulation);

  /// Says on standard error what it saved, or why it saved nothing. Throws `Error`.
  void save(const FinishedRun& run, ScriptPress press, const std::string& sentence,
            std::optional<replay::PressTest> test);

  /// Says how to go on.
  void finish() const;

 private:
  std::filesystem::path folder_;
  const SimulationOptions& options_;
  Simulation& simulation_;
  std::size_t saved_ = 0;
};

}  // namespace feelsim::cli
