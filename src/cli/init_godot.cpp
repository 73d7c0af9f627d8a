#include "cli/commands.hpp"

#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "feelsim/driver/godot/godot_runner.hpp"
#include "feelsim/report/audit/audit_writer.hpp"
#include "feelsim/report/audit/pins.hpp"
#include "feelsim/report/audit/twin_writer.hpp"

namespace feelsim::cli {
namespace {

/// Writes the scenarios that pin how the game jumps, with their golden files. An existing pin is kept, since it is
/// meant to fail when the game changes.
void addPins(const audit::Report& report, const twin::Twin& twin, Simulation& simulation, ProjectFolder& folder,
             TextSink& log) {
  const GoldenFolder goldens(pathText(folder.pathOf("golden")));
  for (const auto& [name, draft] : pinsOf(twin::rateToCopy(report), twin, simulation.overrides())) {
    const std::string scenario = "scenarios/" + name + ".json";
    const std::filesystem::path golden = pathFromText(name + ".txt");
    const bool isNew = folder.create(scenario, scenarioFile(draft));
    const CheckResult result = checkScenario({pathText(folder.pathOf(scenario)), golden}, simulation, goldens, isNew);
    if (!isNew) {
      if (result.verdict != Verdict::passed)
        log << "        it fails on the game as it is now; if you meant that change, delete it and run this again\n";
      continue;
    }
    if (result.verdict == Verdict::passed) {
      log << "created " << printable(pathText(goldens.pathOf(golden).lexically_normal())) << "\n";
    } else {
      simulation.warnings().add(result.scenario, "the game did not do the same twice: " + result.lines.front());
    }
  }
}

}  // namespace

void makeGodotFolder(const SimulationOptions& options, ProjectFolder& folder, TextSink& log, TextSink& summary) {
  Simulation simulation(options);
  audit::Options plan;
  plan.effort = audit::Effort::quick;
  plan.isEngine = plan.onlyMeasures = true;
  ProgressLine line;
  plan.progress = [&](const std::string& phase) { line.sayPhase("init: " + phase); };
  const Settings settings = resolveSettings(simulation.overrides());
  const audit::Report report = audit::auditController(simulation.runner(), settings, plan);
  const twin::Twin twin = twin::makeTwin(simulation.runner(), settings, report);
  line.clear();
  StringSink picture;
  writeAuditSvg(picture, report, twin);
  // .gdignore keeps Godot's editor from importing the pictures. At the top of a project, it would hide the game.
  if (!std::filesystem::exists(folder.pathOf("project.godot"))) folder.create(".gdignore", "");
  folder.refresh("twin.config.json", twinConfigFile(twin));
  folder.refresh("twin.svg", picture.text);
  addPins(report, twin, simulation, folder, log);
  addGodotRooms(dynamic_cast<GodotRunner&>(simulation.game()), folder, log, simulation.warnings());
  printWarnings(simulation.warnings());
  writeTwinText(summary << "\n", twin);
  summary << "The scenarios pin the game as it is today, with any faults. `feelsim audit` looks for faults.\n";
}

}  // namespace feelsim::cli
