#include "cli/simulation.hpp"

#include "feelsim/io/config_reader.hpp"
#include "feelsim/io/scenario_reader.hpp"
#include "feelsim/sim/retime.hpp"

namespace feelsim::cli {

void SimulationOptions::declare(std::vector<Argument>& arguments) {
  arguments.push_back({"--set", "NAME=VALUE", &sets, "Override a setting; may be repeated."});
  arguments.push_back({"--config", "FILE", &configs, "Override settings from a *.config.json file."});
  arguments.push_back({"--preset", "NAME", &preset, "Start from a preset; `feelsim settings` lists them."});
  arguments.push_back({"--force", "", &force, "Allow work above 1e11 frame steps."});
}

Simulation::Simulation(const SimulationOptions& options) : options_(options) {
  for (const std::string& path : options.configs) {
    for (Assignment& assignment : readConfigFile(path, warnings_)) overrides_.push_back(std::move(assignment));
  }
  if (options.preset) overrides_.push_back(parseAssignment("preset", *options.preset, "--preset", warnings_));
  for (const std::string& argument : options.sets) overrides_.push_back(readOverride(argument, warnings_));
}

Scenario Simulation::read(const std::string& path) { return readScenario(path, warnings_); }

LoadedScenario Simulation::load(const std::string& path) {
  LoadedScenario loaded{read(path), {}};
  const Scenario& scenario = loaded.scenario;
  for (const RunSpec& run : scenario.runs) {
    loaded.settings.push_back(
        checkedSettings(scenario, layerAssignments(scenario, run, overrides_, warnings_), warnings_));
    frameSteps_ += retimedFrameCount(*scenario.script, loaded.settings.back());
  }
  requireAffordable(frameSteps_, options_.force);
  return loaded;
}

}  // namespace feelsim::cli
