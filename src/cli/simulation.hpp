// What every command that simulates shares: its options, and the road from a file to runs that are ready.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "feelsim/sim/runner.hpp"

namespace feelsim::cli {

struct SimulationOptions {
  std::vector<std::string> sets;
  std::vector<std::string> configs;
  std::optional<std::string> preset;
  bool force = false;

  /// Appends --set, --config, --preset and --force.
  void declare(std::vector<Argument>& arguments);
};

/// A scenario whose runs are all known to work, so that output can start.
struct LoadedScenario {
  Scenario scenario;
  std::vector<Settings> settings;  ///< By run.

  Trial trial(std::size_t run) const { return makeTrial(scenario, settings[run]); }
};

class Simulation {
 public:
  /// Reads --config and --set. Throws `Error`.
  explicit Simulation(const SimulationOptions& options);

  /// Reads a file, and no more. Throws `Error`.
  Scenario read(const std::string& path);

  /// Reads a file and checks each of its runs. Throws `Error`.
  LoadedScenario load(const std::string& path);

  Runner& runner() { return rules_; }
  const Assignments& overrides() const { return overrides_; }

  /// Hand these to `printWarnings` once the input is known to be good.
  Warnings& warnings() { return warnings_; }

 private:
  SimulationOptions options_;
  Warnings warnings_;
  Assignments overrides_;
  RulesRunner rules_;
  double frameSteps_ = 0;
};

}  // namespace feelsim::cli
