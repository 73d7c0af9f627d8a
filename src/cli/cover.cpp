// `feelsim cover`: which changes of the shared settings the tests would not notice.
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_guard.hpp"
#include "cli/progress.hpp"
#include "cli/suite_files.hpp"
#include "feelsim/analysis/suite/pins.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/suite/cover_writer.hpp"

namespace feelsim::cli {
namespace {

struct CoverArguments {
  std::vector<std::string> paths;
  std::string golden = "golden";
  std::string format = "text";
  std::optional<std::string> output;
  SimulationOptions simulation;
};

/// Saves a scenario under `name`, or under a numbered name if that is taken. It never replaces a file, and writes
/// nothing if a file already holds this text.
void savePin(const std::string& name, const std::string& text, const std::string& title, ProjectFolder& folder) {
  for (int number = 1;; ++number) {
    const std::string file = name + (number > 1 ? '-' + std::to_string(number) : "") + ".json";
    const std::optional<std::string> there = folder.read(file);
    if (there && there != text) continue;
    if (!there) folder.create(file, text);
    printMessage("cover: " + pathText(folder.pathOf(file)) + (there ? " is there already: " : ": ") + title);
    return;
  }
}

void savePins(const suite::Coverage& coverage, const CoverArguments& arguments) {
  StringSink log;
  const std::filesystem::path where = pathFromText(*arguments.output);
  ProjectFolder folder(where, log);
  const std::vector<std::string>& configs = arguments.simulation.configs;
  for (const suite::SharedValue& shared : coverage.values) {
    const std::string extends =
        shared.extends.empty() && configs.size() == 1 && configs.front() != "-" ? configs.front() : shared.extends;
    std::string name = shared.setting->name.substr(shared.setting->name.starts_with("queue.actions.") ? 14 : 0);
    std::replace(name.begin(), name.end(), '.', '-');
    for (ScenarioDraft& draft : suite::pinsFor(shared)) {
      if (!extends.empty()) draft.extends = pathFromFolder(where, extends);
      savePin(plainFileName(name), scenarioFile(draft), draft.title, folder);
    }
  }
}

Exit coverSuite(const CoverArguments& arguments) {
  if (arguments.output) requireFolderName(*arguments.output);
  Simulation simulation(arguments.simulation);
  if (arguments.output && simulation.hasDriver())
    throw Error("-o", "only the built-in rules can be searched for tests; leave out -o, or the game");
  const std::vector<std::string> paths =
      arguments.paths.empty() ? std::vector<std::string>{"scenarios"} : arguments.paths;
  simulation.expectSeveralFiles();
  const suite::Suite tests = readSuite(paths, GoldenFolder(arguments.golden), simulation);
  for (const suite::Test& test : tests) simulation.prepare(test.scenario);
  simulation.finishReading();
  printWarnings(simulation.warnings());
  suite::Coverage coverage;
  {
    ProgressLine line;
    coverage = suite::cover(tests, {simulation.overrides(), simulation.hasDriver() ? &simulation.runner() : nullptr,
                                    arguments.simulation.driver.has_value(), [&](double done) { line.update(done); }});
  }
  if (coverage.values.empty()) {
    throw Error("cover",
                R"(the game has no number to change; export some, or name them under "game" in the settings file)");
  }
  if (arguments.format == "json") {
    standardOutput() << coverageJson(coverage) << "\n";
  } else {
    writeCoverageText(standardOutput(), coverage);
  }
  if (coverage.count(suite::Fallout::missed) == 0) return Exit::fine;
  flushOrEnd();
  if (arguments.output) savePins(coverage, arguments);
  if (!simulation.hasDriver()) {
    printMessage(arguments.output ? "cover: read these, and then `feelsim check --update` writes their golden files"
                                  : "cover: -o DIR writes scenarios that catch the missed changes");
  }
  return Exit::failed;
}

}  // namespace

Command coverCommand() {
  const auto options = std::make_shared<CoverArguments>();
  std::vector<Argument> arguments{
      {"PATH", "", &options->paths, "Scenario files, or folders to search (default: scenarios)."},
      {"--golden", "DIR", &options->golden, "The folder of golden files (default: golden)."},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"-o,--output", "DIR", &options->output, "Write scenarios that catch the missed changes."},
  };
  options->simulation.declare(arguments);
  options->simulation.declareDriver(arguments, "Change the exported numbers of this Godot 4 project's player.");
  options->simulation.solvesScenes = true;
  return {"cover",
          "Change each shared value by one step, and say which changes no test notices.",
          "A shared value is one that the scenarios get from a settings file, a preset or the defaults. A change is "
          "caught if some scenario then fails `feelsim check`, and otherwise missed. \"All pass\" is the range of "
          "values under which every scenario passes. The exit status is 1 if a change is missed.",
          "cover",
          {"feelsim cover scenarios/knight"},
          arguments,
          [options] { return coverSuite(*options); }};
}

}  // namespace feelsim::cli
