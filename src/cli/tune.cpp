#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/output_guard.hpp"
#include "cli/simulation.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/report/tune/tune_writer.hpp"

namespace feelsim::cli {
namespace {

struct TuneOptions {
  std::vector<std::string> files;
  std::string rescue = "95%";
  std::string near = "250ms";
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::string> plot;
  SimulationOptions simulation;
};

double rescueShare(const std::string& argument) {
  std::string_view text = trim(argument);
  const bool percent = text.ends_with('%');
  if (percent) text.remove_suffix(1);
  const std::optional<double> number = parseNumber(trim(text));
  if (!number || *number <= 0 || *number > 100) {
    throw Error("--rescue", inQuotes(argument) + " is not a share above 0 and up to 100%; write it as 95, 95% or 0.95");
  }
  return percent || *number > 1 ? *number / 100 : *number;
}

double nearSeconds(const std::string& argument, double fps) {
  const Duration near = readOption("--near", [&] { return parseDuration(argument); });
  const double seconds = inSeconds(near, fps);
  if (seconds < 0.001 || seconds > 2) {
    throw Error("--near", inQuotes(argument) + " is out of range; give a time from 1ms to 2s");
  }
  return seconds;
}

void requireSameSettings(const Settings& first, const Settings& settings, const std::string& file) {
  for (const Setting& setting : settingTable()) {
    if (formatSetting(setting, setting.load(first)) == formatSetting(setting, setting.load(settings))) continue;
    throw Error(file, "its " + setting.name + " differs from the first file's; give one value with --set");
  }
}

Exit tuneRecordings(const TuneOptions& options) {
  const double share = rescueShare(options.rescue);
  requirePlotName(options.plot, options.output);
  Simulation simulation(options.simulation);
  std::vector<Take> takes;
  Settings settings;
  for (const std::string& path : options.files) {
    const LoadedScenario loaded = simulation.load(path);
    const Scenario& scenario = loaded.scenario;
    if (scenario.script->level) {
      throw Error(scenario.name,
                  "in a world each jump changes the ground after it, so there are no near misses to "
                  "count; use feelsim sweep with --vary buffer and --vary coyote");
    }
    if (scenario.isPlaytestLog)
      simulation.warnings().note(scenario.name, "this is a log of what the game did; it was not replayed");
    if (takes.empty()) settings = loaded.settings.front();
    requireSameSettings(settings, loaded.settings.front(), scenario.name);
    if (loaded.settings.size() > 1) simulation.warnings().add(scenario.name, "only the first run's settings are used");
    takes.push_back({scenario.name, loaded.trial(0).script, (scenario.script->flagsGiven & flag::jumped) != 0});
  }
  const double fps = 1 / usualFrameSeconds(takes);
  const Tuning tuning = tuneWindows(std::move(takes), settings, {share, nearSeconds(options.near, fps)});
  std::optional<AtomicFile> plot;
  if (options.plot) writeTuningSvg(plot.emplace(pathFromText(*options.plot), "--plot"), tuning);
  if (options.output) {
    StringSink config;
    writeTuningConfig(config, tuning);
    // The saved file holds all that --config gave, so updating such a file in place loses nothing.
    for (const std::string& given : options.simulation.configs) releaseInput(given);
    requireSettingsKept(*options.output, config.text);
    Destination file(options.output);
    file << config.text;
    file.commit();
  }
  if (plot) plot->commit();
  printWarnings(simulation.warnings());
  if (options.format == "json") {
    writeTuningJson(standardOutput(), tuning);
  } else {
    writeTuningText(standardOutput(), tuning);
    if (options.output && options.output != "-")
      standardOutput() << "\nSaved in " << printable(*options.output) << ", which --config reads."
                       << (tuning.buffer.keepsOwn || tuning.coyote.keepsOwn
                               ? " It leaves out each window that the game should keep as it is.\n"
                               : "\n");
  }
  return Exit::fine;
}

}  // namespace

Command tuneCommand() {
  const auto options = std::make_shared<TuneOptions>();
  std::vector<Argument> arguments{
      {"FILE", "", &options->files, "Recordings of one game; - is standard input.", {}, true},
      {"--rescue", "SHARE", &options->rescue, "The share of the mistimed presses to save; 95% by default."},
      {"--near", "TIME", &options->near,
       "How far from a landing or a ledge a press still aims at it; 250ms by default."},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"--plot", "FILE.svg", &options->plot, "Also draw the timing errors, and the windows now and as advised."},
      {"-o,--output", "FILE", &options->output, "Save the windows as a settings file for --config."},
  };
  options->simulation.declare(arguments);
  return {
      "tune",
      "Find the windows that the players in recorded play need.",
      "A recording is a CSV or JSON Lines log with a line for each frame. This command measures how early and how late "
      "the players pressed, and advises the buffer and the coyote time that would have saved most of those presses.",
      "tuning",
      {"feelsim tune scenarios/recordings/playtest.csv",
       "feelsim tune scenarios/recordings/playtest.csv --rescue 90% -o tuned.config.json"},
      arguments,
      [options] { return tuneRecordings(*options); }};
}

}  // namespace feelsim::cli
