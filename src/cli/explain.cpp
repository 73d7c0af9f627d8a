#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/simulation.hpp"
#include "feelsim/analysis/explain/aftermath.hpp"
#include "feelsim/report/explain/explain_writer.hpp"

namespace feelsim::cli {
namespace {

struct ExplainOptions {
  std::string file;
  std::string format = "text";
  SimulationOptions simulation;
};

Exit explainScenario(const ExplainOptions& options) {
  Simulation simulation(options.simulation);
  const LoadedScenario loaded = simulation.load(options.file);
  simulation.finishReading();
  printWarnings(simulation.warnings());
  const bool asJson = options.format == "json";
  Destination out(std::nullopt, simulation.hasDriver());
  ExplanationJsonWriter json(out);
  for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
    const Trial trial = loaded.trial(run);
    const Outcome outcome = simulation.runner().run(trial);
    const FinishedRun finished{loaded.scenario, loaded.scenario.runs[run], trial, outcome};
    const std::string mismatch = describeGameMismatch(trial, outcome);
    if (asJson) {
      json.add(finished, simulation.runner());
      if (!mismatch.empty()) simulation.warnings().add(loaded.scenario.name, mismatch);
      printWarnings(simulation.warnings());
    } else {
      writeExplanation(out, finished, simulation.runner());
      const std::optional<std::string>& label = finished.spec.label;
      if (!mismatch.empty()) out << (label ? '[' + *label + "] " : "") << "note: " << mismatch << "\n";
    }
  }
  if (asJson) json.finish();
  out.commit();
  return Exit::fine;
}

}  // namespace

Command explainCommand() {
  const auto options = std::make_shared<ExplainOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->file, "The scenario to explain; - is standard input.", {}, true},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments);
  return {"explain",
          "Say what became of each press, and which setting would have saved a lost one.",
          {"feelsim explain scenarios/buffer/early-press.json",
           "feelsim explain scenarios/coyote/late-press.json --set latency=2 --format json"},
          arguments,
          [options] { return explainScenario(*options); }};
}

}  // namespace feelsim::cli
