// `feelsim diff`: two settings files against each other, or one against a game.
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/output_guard.hpp"
#include "cli/progress.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/report/compare/diff_writer.hpp"

namespace feelsim::cli {
namespace {

struct DiffOptions {
  std::vector<std::string> files;
  std::optional<std::string> fps;
  std::string format = "text";
  std::string effort = "normal";
  std::optional<std::string> output;
  SimulationOptions simulation;

  double factor() const { return effort == "quick" ? 0.1 : effort == "normal" ? 1 : 5; }
};

/// Returns a settings file's label, such as "before" for "old/before.config.json".
std::string labelOf(const std::string& file) {
  const std::filesystem::path stem = pathFromText(file).stem();
  return printable(pathText(stem.extension() == ".config" ? stem.stem() : stem));
}

DiffSide readSide(const std::string& file, Simulation& simulation) {
  Assignments layers = readConfigFile(file, simulation.warnings());
  layers.insert(layers.end(), simulation.overrides().begin(), simulation.overrides().end());
  return {labelOf(file), std::move(layers)};
}

/// Returns one side's settings, after checking them against a script that has every key which they name.
Settings settingsOf(const DiffSide& side, const std::string& file, double fps, Warnings& warnings) {
  const Settings settings = resolveSettings(side.layers);
  Scenario blank;
  blank.name = file;
  blank.script =
      std::make_shared<const Script>(compare::Input{compare::keysOf({settings, settings}, 0), fps, {{}}}.script());
  return checkedSettings(blank, side.layers, warnings);
}

DiffReport compareFiles(const DiffOptions& options, double fps, Simulation& simulation) {
  std::array sides{readSide(options.files[0], simulation), readSide(options.files[1], simulation)};
  if (sides[0].label == sides[1].label || sides[0].label.empty() || sides[1].label.empty()) {
    sides[0].label = "a";
    sides[1].label = "b";
  }
  const compare::Sides settings{settingsOf(sides[0], options.files[0], fps, simulation.warnings()),
                                settingsOf(sides[1], options.files[1], fps, simulation.warnings())};
  if (options.fps && settings[0].tickRate == settings[1].tickRate && settings[0].rateFor(fps) != fps)
    simulation.warnings().add("--fps", "both files have a tickRate, so they are compared at that");
  printWarnings(simulation.warnings());
  compare::Options search{fps};
  search.budget = static_cast<std::size_t>(static_cast<double>(search.budget) * options.factor());
  return reportComparison(sides, compare::compareSettings(settings, search));
}

DiffReport compareWithGame(const DiffOptions& options, double fps, Simulation& simulation) {
  DiffSide side = readSide(options.files[0], simulation);
  if (side.label == "game" || side.label.empty()) side.label = "rules";
  if (!options.fps) fps = simulation.game().tickRate().value_or(fps);
  const Settings settings = settingsOf(side, options.files[0], fps, simulation.warnings());
  printWarnings(simulation.warnings());
  ProgressLine line;
  const compare::ConformanceOptions plan{fps, options.factor(), options.simulation.godot.has_value(),
                                         [&](double done) { line.update(done); }};
  return reportConformance(side, compare::checkConformance(settings, simulation.runner(), plan));
}

Exit diffSettings(const DiffOptions& options) {
  const bool hasGame = options.simulation.driver || options.simulation.godot;
  if (options.files.size() != (hasGame ? 1 : 2)) {
    throw Error("feelsim diff", "it was given " + counted(options.files.size(), "file") +
                                    "; give two settings files, or one with --driver or --godot");
  }
  const double fps = options.fps ? numberOption("--fps", *options.fps, 1, limits::rate) : 60;
  if (options.output == "-") throw Error("-o", "give a file; --format json prints the scenario");
  if (options.output) requireTitled(*options.output, differenceTitle, "a scenario that diff saved");
  Simulation simulation(options.simulation);
  const DiffReport report = (hasGame ? compareWithGame : compareFiles)(options, fps, simulation);
  if (options.output && report.scenario) {
    AtomicFile file(pathFromText(*options.output), "-o");
    file << scenarioFile(*report.scenario);
    file.commit();
  } else if (options.output) {
    printMessage("diff: there is no input to save, so " + *options.output + " was not written");
  }
  standardOutput() << (options.format == "json" ? report.json + '\n' : report.text);
  return report.verdict == compare::Verdict::different ? Exit::failed : Exit::fine;
}

}  // namespace

Command diffCommand() {
  const auto options = std::make_shared<DiffOptions>();
  std::vector<Argument> arguments{
      {"SETTINGS", "", &options->files, "Two *.config.json files, or one with --driver or --godot.", {}, true},
      {"--fps", "N", &options->fps, "The even frame rate to compare at; 60, or Godot's own, by default."},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"--effort", "", &options->effort, "How much to search; normal by default.", {"quick", "normal", "thorough"}},
      {"-o,--output", "FILE.json", &options->output, "Save the input that shows a difference, as a scenario."},
  };
  options->simulation.declareSettings(arguments);
  options->simulation.declareDriver(arguments);
  options->simulation.gameOnlyConfirms = true;
  return {"diff",
          "Find the shortest input on which two settings files differ, or a file and your game.",
          "Given two files, it prints an input on which their traces differ, or says how far it has proved that there "
          "is none. Given one file and a game, it plays many scripts on both. The exit status is 1 if they differ.",
          "diff",
          {"feelsim diff scenarios/tuning/hero.config.json scenarios/tuning/hero-in-frames.config.json"},
          arguments,
          [options] { return diffSettings(*options); }};
}

}  // namespace feelsim::cli
