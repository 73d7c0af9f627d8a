#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/simulation.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/trace/frame_writer.hpp"
#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim::cli {
namespace {

struct RunOptions {
  std::vector<std::string> files;
  std::string format = "trace";
  std::optional<std::string> legend;
  std::vector<std::string> show;
  SimulationOptions simulation;
};

void addShowLines(Scenario& scenario, const std::vector<std::string>& arguments, bool hasDriver) {
  std::vector<Show>& lines = scenario.show;
  for (const std::string& name : splitLists(arguments)) {
    const Show line = readOption("--show", [&] { return parseShow(name, *scenario.script, hasDriver); });
    if (std::find(lines.begin(), lines.end(), line) == lines.end()) lines.push_back(line);
  }
}

void writeRun(TextSink& out, const FinishedRun& run, const RunOptions& options) {
  const TokenStyle style = useColour() ? TokenStyle{"\x1b[33m", "\x1b[1;36m", "\x1b[0m"} : TokenStyle{};
  if (options.format == "trace") {
    writeTrace(out, run, style);
  } else if (options.format == "report") {
    writeReport(out, run, options.legend ? *options.legend : defaultLegend, style);
  } else if (options.format == "jsonl") {
    writeFramesJson(out, run);
  } else {
    writeFramesTable(out, run);
  }
}

Exit runScenarios(const RunOptions& options) {
  Simulation simulation(options.simulation);
  if (options.files.size() > 1) simulation.expectSeveralFiles();
  std::vector<LoadedScenario> all;
  for (const std::string& path : options.files) {
    all.push_back(simulation.load(path));
    addShowLines(all.back().scenario, options.show, simulation.hasDriver());
  }
  if (options.legend && options.format != "report") {
    simulation.warnings().add("--legend", "only a report has a legend; add --format report");
  }
  if (!options.show.empty() && options.format != "trace") {
    simulation.warnings().add("--show", "only a trace carries further lines; leave out --format");
  }
  simulation.finishReading();
  printWarnings(simulation.warnings());
  Destination out(std::nullopt, simulation.hasDriver());
  for (const LoadedScenario& loaded : all) {
    if (options.format == "report") writeReportTitle(out, loaded.scenario);
    for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
      const Trial trial = loaded.trial(run);
      const Outcome outcome = simulation.runner().run(trial);
      writeRun(out, {loaded.scenario, loaded.scenario.runs[run], trial, outcome}, options);
    }
  }
  out.commit();
  return Exit::fine;
}

}  // namespace

Command runCommand() {
  const auto options = std::make_shared<RunOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->files, "Scenarios to run; - is standard input.", {}, true},
      {"--format", "", &options->format, "What to print; trace by default.", {"trace", "report", "jsonl", "table"}},
      {"--legend", "TEXT", &options->legend, "With --format report, print trace(TEXT) before the trace."},
      {"--show", "LINES", &options->show, "Add lines to the trace: " + listOf(showNames(), "or") + "."},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments);
  return {"run",
          "Run a scenario's frames through the rules, and print the trace.",
          "A scenario is a JSON file with a script of frames and the settings to run it under. In the trace, each "
          "number is a frame, * is a press, and ^ is the jump or the action that it fired.",
          "scenarios",
          {"feelsim run scenarios/latency/two-frames-late.json",
           "feelsim run scenarios/latency/two-frames-late.json --set latency=1 --format table"},
          arguments,
          [options] { return runScenarios(*options); }};
}

}  // namespace feelsim::cli
