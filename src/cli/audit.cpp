#include <algorithm>
#include <filesystem>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/option_values.hpp"
#include "cli/output_guard.hpp"
#include "cli/progress.hpp"
#include "cli/simulation.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/report/audit/audit_writer.hpp"
#include "feelsim/report/audit/twin_writer.hpp"

namespace feelsim::cli {
namespace {

struct AuditOptions {
  std::vector<std::string> rates;
  std::string groundLag = "0";
  std::string effort = "normal";
  std::string seed = "1";
  std::string format = "text";
  std::optional<std::string> output;
  std::optional<std::string> plot;
  std::optional<std::string> twin;
  std::vector<std::string> accepted;
  std::vector<std::string> keys;
  bool strict = false;
  SimulationOptions simulation;
};

audit::Options readAuditPlan(const AuditOptions& options) {
  audit::Options plan;
  // Try only the rates that the user names, since the game may be made for no others.
  if (!options.rates.empty()) plan.rates = plan.motionRates = {};
  for (const std::string& text : splitLists(options.rates)) {
    const double rate = numberOption("--fps", text, 1, limits::rate);
    if (std::find(plan.rates.begin(), plan.rates.end(), rate) == plan.rates.end()) plan.rates.push_back(rate);
  }
  plan.groundLag = static_cast<int>(wholeOption("--ground-lag", options.groundLag, 0, maxLatency));
  plan.seed = static_cast<std::uint64_t>(wholeOption("--seed", options.seed, 0, 4'294'967'295.0));
  if (options.effort == "quick") plan.effort = audit::Effort::quick;
  if (options.effort == "thorough") plan.effort = audit::Effort::thorough;
  plan.isEngine = options.simulation.godot.has_value();
  plan.isGame = plan.isEngine || options.simulation.driver;
  for (const std::string& key : splitLists(options.keys)) {
    plan.keys.push_back(readOption("--with", [&] { return normalKeyName(key); }));
    if (plan.keys.back() == "jump") throw Error("--with", "jump is pressed anyway; name another key, such as dash");
  }
  plan.accepted = splitLists(options.accepted);
  const std::vector<std::string> names = audit::findingNames();
  for (const std::string& name : plan.accepted) {
    const auto isIt = [&](const std::string& known) {
      return name == known ||
             ((known.ends_with("-action") || known.ends_with("-stated")) && name.starts_with(known + '-'));
    };
    if (std::any_of(names.begin(), names.end(), isIt)) continue;
    const std::string nearest = nearestName(name, names);
    throw Error("--accept", "no finding is called " + inQuotes(name) + "; " +
                                (nearest.empty() ? "give a name that audit prints, such as double-fire"
                                                 : "did you mean " + inQuotes(nearest) + '?'));
  }
  return plan;
}

void requireAuditable(const Assignment& given, const audit::Options& plan) {
  const std::string& name = given.setting->name;
  if (name == "shift" || name == "tickRate") {
    if (std::get<double>(given.value) == 0) return;
    throw Error(given.origin, "an audit places every press and frame itself, so " + name +
                                  " cannot apply; leave it out, and give the game's tick rate with --fps");
  }
  if (name == "jitter" && std::get<double>(given.value) != 0) {
    throw Error(given.origin, "jitter would make every window look unstable; leave it out of an audit");
  }
  if (name != "buffer" && name != "coyote" && name != "takeoffGuard") return;
  const auto window = std::get<Duration>(given.value);
  const double slowest = *std::min_element(plan.rates.begin(), plan.rates.end());
  if (window.amount <= (window.inFrames ? std::max(10 * slowest, 60.0) : 10)) return;
  throw Error(given.origin, formatDuration(window) + " is above an audit's limit of 10 s; use a shorter " + name);
}

Settings auditSettings(Simulation& simulation, const audit::Options& plan) {
  for (const Setting& setting : settingTable()) {
    if (const Assignment* given = findAssignment(simulation.overrides(), setting)) requireAuditable(*given, plan);
  }
  // Check the settings now, so that no finding's scenario is refused for them later.
  Settings settings;
  for (const double fps : plan.rates) {
    Scenario scenario;
    scenario.name = "the audit";
    scenario.script = std::make_shared<const Script>(audit::Probe{fps}.ground(1).script());
    settings = checkedSettings(scenario, simulation.overrides(), simulation.warnings());
  }
  return settings;
}

void requireAuditFolder(const std::string& folder) {
  std::error_code failure;
  const std::filesystem::file_status status = std::filesystem::status(pathFromText(folder), failure);
  if (!folder.empty() && (!std::filesystem::exists(status) || std::filesystem::is_directory(status))) return;
  throw Error("-o", inQuotes(folder) + " is not a folder; name one for the findings, such as scenarios/audit");
}

void requireTwinPossible(const std::string& path, const Simulation& simulation) {
  if (!simulation.hasDriver()) throw Error("--save-config", "a twin is made of a game; add --godot or --driver");
  if (!path.ends_with(".config.json"))
    throw Error("--save-config", inQuotes(path) + " would be taken for a scenario; end its name in .config.json");
  requireSettingsReplaceable(path, "--save-config");
}

Exit runAudit(const AuditOptions& options) {
  audit::Options plan = readAuditPlan(options);
  if (options.output) requireAuditFolder(*options.output);
  requirePlotName(options.plot, std::nullopt);
  // Open the file first, so that a bad path is found before the work and not after it.
  std::optional<AtomicFile> plot;
  if (options.plot) plot.emplace(pathFromText(*options.plot), "--plot");
  Simulation simulation(options.simulation);
  std::optional<AtomicFile> twinFile;
  if (options.twin) {
    requireTwinPossible(*options.twin, simulation);
    twinFile.emplace(pathFromText(*options.twin), "--save-config");
  }
  for (const Assignment& given : simulation.overrides()) {
    if (!simulation.hasDriver()) simulation.warnIfUnused(given);
  }
  const Settings settings = auditSettings(simulation, plan);
  for (const NamedAction& action : settings.actions ? *settings.actions : std::vector<NamedAction>{})
    plan.keys.push_back(action.key);
  ProgressLine line;
  plan.progress = [&](const std::string& phase) { line.sayPhase("audit: " + phase); };
  const audit::Report report = audit::auditController(simulation.runner(), settings, plan);
  std::optional<twin::Twin> twin;
  if (twinFile) {
    twin = twin::makeTwin(simulation.runner(), settings, report);
    *twinFile << twinConfigFile(*twin);
    twinFile->commit();
  }
  line.clear();
  std::vector<std::filesystem::path> saved;
  if (options.output)
    saved = saveFindings(pathFromText(*options.output), report, simulation.overrides(), options.strict);
  if (plot) {
    writeAuditSvg(*plot, report, twin);
    plot->commit();
  }
  printWarnings(simulation.warnings());
  if (options.format == "json") {
    writeAuditJson(standardOutput(), report, simulation.overrides(), twin);
  } else {
    writeAuditText(standardOutput(), report);
    if (twin && options.twin) {
      writeTwinText(standardOutput() << "\n", *twin);
      saved.push_back(pathFromText(*options.twin));
    }
    for (const std::filesystem::path& path : saved) standardOutput() << "Saved " << printable(pathText(path)) << "\n";
  }
  return report.findings.empty() && (!options.strict || report.notes.empty()) ? Exit::fine : Exit::failed;
}

}  // namespace

Command auditCommand() {
  const auto options = std::make_shared<AuditOptions>();
  std::vector<Argument> arguments{
      {"--fps", "LIST", &options->rates,
       "The frame rates to try; 30,60,144 by default, and then 360 for heights and distances."},
      {"--with", "KEY", &options->keys, "Also press this key during jumps, such as attack; may be repeated."},
      {"--ground-lag", "N", &options->groundLag,
       "Also try a ground sensor that stays on for up to N frames after a take-off."},
      {"--effort", "", &options->effort, "How much to search; normal by default.", {"quick", "normal", "thorough"}},
      {"--seed", "N", &options->seed, "The seed of the random scripts; 1 by default."},
      {"--format", "", &options->format, "What to print; text by default.", {"text", "json"}},
      {"--accept", "NAME", &options->accepted, "Treat this finding as meant, and print it as a note; may be repeated."},
      {"--strict", "", &options->strict, "Treat notes as findings."},
      {"--plot", "FILE.svg", &options->plot, "Also draw the windows, the arcs and the twin."},
      {"--save-config", "FILE", &options->twin,
       "Save a twin: the settings under which feelsim's body moves as your character does."},
      {"-o,--output", "DIR", &options->output,
       "Save each finding in this folder, as a scenario that fails until it is mended."},
  };
  options->simulation.declareSettings(arguments);
  options->simulation.declareDriver(arguments);
  return {"audit",
          "Measure a controller's real windows, and search for inputs that break it.",
          "The controller is the jump code of your game, given by --godot or --driver, or else the built-in rules. A "
          "window is how long the buffer or coyote time lasts. A finding is a fault, with a script that shows it, and "
          "gives the exit status 1. A note is something that a designer may have meant.",
          "audit",
          {"feelsim audit", "feelsim audit --fps 60 --ground-lag 2 --set takeoffGuard=2f"},
          arguments,
          [options] { return runAudit(*options); }};
}

}  // namespace feelsim::cli
