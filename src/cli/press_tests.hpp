// The part of `explain` that saves lost presses as scenarios.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/replay/press_test.hpp"

namespace feelsim::cli {

class PressTests {
 public:
  /// Throws `Error` if `folder` cannot be a folder. `options` and `simulation` must outlive this object.
  PressTests(const std::string& folder, const SimulationOptions& options, Simulation& simulation);

  /// Saves `test`, and says on standard error what was saved or why nothing was. Throws `Error`.
  void save(const FinishedRun& run, ScriptPress press, const std::string& sentence,
            std::optional<replay::PressTest> test);

  /// Tells the user what to do with the saved tests, or that there are none.
  void finish() const;

 private:
  std::filesystem::path folder_;
  const SimulationOptions& options_;
  Simulation& simulation_;
  std::size_t saved_ = 0;
};

}  // namespace feelsim::cli
