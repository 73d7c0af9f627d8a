#include "cli/commands.hpp"

#include <set>

#include "cli/console.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/godot/godot_runner.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/report/audit/audit_writer.hpp"
#include "feelsim/report/audit/pins.hpp"
#include "feelsim/report/audit/twin_writer.hpp"

namespace feelsim::cli {
namespace {

/// A pin that is there stays, since it is meant to fail when the game changes.
void addPins(const audit::Report& report, const twin::Twin& twin, Simulation& simulation, ProjectFolder& folder,
             TextSink& log) {
  const GoldenFolder goldens(pathText(folder.pathOf("golden")));
  for (const auto& [name, draft] : pinsOf(twin::rateToCopy(report), twin, simulation.overrides())) {
    const std::string scenario = "scenarios/" + name + ".json";
    const std::filesystem::path golden = pathFromText(name + ".txt");
    if (const std::string text = scenarioFile(draft); !folder.create(scenario, text)) {
      if (folder.read(scenario) != text)
        log << "        it is not as the game is now; to pin that instead, delete it and run this again\n";
      continue;
    }
    const CheckResult result = checkScenario({pathText(folder.pathOf(scenario)), golden}, simulation, goldens, true);
    if (result.verdict == Verdict::passed) {
      log << "created " << printable(pathText(goldens.pathOf(golden).lexically_normal())) << "\n";
    } else {
      simulation.warnings().add(result.scenario, "the game did not do the same twice: " + result.lines.front());
    }
  }
}

/// The scene's own name, or its whole path where two share that.
std::string roomNameOf(const LevelScene& level, const std::vector<LevelScene>& levels) {
  const auto stemOf = [](const LevelScene& each) { return asciiLower(pathText(pathFromText(each.scene).stem())); };
  const bool isShared = std::count_if(levels.begin(), levels.end(),
                                      [&](const LevelScene& other) { return stemOf(other) == stemOf(level); }) > 1;
  std::string name =
      pathText(isShared ? pathFromText(level.scene).replace_extension() : pathFromText(level.scene).stem());
  std::replace(name.begin(), name.end(), '/', '-');
  return name;
}

std::string roomFile(const LevelScene& level, const std::string& map) {
  JsonObject world;
  world.text("file", "../" + map).number("tileSize", level.tileSize);
  for (const char* role : {"solid", "oneWay", "hazard", "goal", "start"}) world.text(role, role);
  world.raw("spring", "[]").raw("ladder", "[]");
  return "{\n  \"title\": " + jsonString(level.scene) +
         ",\n  \"extends\": \"../twin.config.json\",\n  \"world\": " + world.str() + "\n}\n";
}

void showGuesses(const LevelScene& level, TextSink& log) {
  const auto show = [&](const char* label, const std::vector<std::string>& names, const char* without) {
    if (!names.empty() || *without != '\0')
      log << "        " << label << (names.empty() ? without : printable(join(names, ", "))) << "\n";
  };
  show("start: ", level.start.empty() ? std::vector<std::string>{} : std::vector{level.start},
       R"(none found; give the room a "start": [x, y])");
  show("goals: ", level.goals, R"(none found; name an area as the room's "goal", or see what can be reached)");
  show("hazards: ", level.hazards, "none found");
  show("other areas: ", level.otherAreas, "");
  show("held still where they are saved: ", level.movingPlatforms, "");
}

void addRooms(const std::vector<LevelScene>& levels, ProjectFolder& folder, TextSink& log, Warnings& warnings) {
  std::set<std::filesystem::path> maps;
  for (const LevelScene& level : levels) {
    const std::string name = roomNameOf(level, levels);
    const std::string map = "levels/" + name + ".tmj";
    maps.insert(folder.pathOf(map));
    folder.refresh(map, level.map);
    folder.refresh("rooms/" + name + ".json", roomFile(level, map));
    showGuesses(level, log);
  }
  if (levels.empty())
    warnings.add("--godot", "no 2D scene has ground and a player, a start or tiles, so there are no rooms");
  std::error_code none;
  for (const auto& entry : std::filesystem::directory_iterator(folder.pathOf("levels"), none)) {
    if (entry.path().extension() == ".tmj" && !maps.contains(entry.path()))
      warnings.add(printable(pathText(entry.path())), "the game has no such level now; delete it and its room");
  }
}

}  // namespace

void makeGodotFolder(const SimulationOptions& options, ProjectFolder& folder, TextSink& log, TextSink& summary) {
  Simulation simulation(options);
  audit::Options plan;
  plan.effort = audit::Effort::quick;
  plan.isEngine = true;
  const Settings settings = resolveSettings(simulation.overrides());
  const audit::Report report = audit::auditController(simulation.runner(), settings, plan);
  const twin::Twin twin = twin::makeTwin(simulation.runner(), settings, report);
  const std::vector<LevelScene>& levels = dynamic_cast<GodotRunner&>(simulation.game()).levels();
  StringSink picture;
  writeAuditSvg(picture, report, twin);
  // Inside a project, this keeps the editor from importing the pictures. At its top, it would hide the game.
  if (!std::filesystem::exists(folder.pathOf("project.godot"))) folder.create(".gdignore", "");
  folder.refresh("twin.config.json", twinConfigFile(twin));
  folder.refresh("twin.svg", picture.text);
  addPins(report, twin, simulation, folder, log);
  addRooms(levels, folder, log, simulation.warnings());
  printWarnings(simulation.warnings());
  writeTwinText(summary << "\n", twin);
  if (!report.findings.empty())
    summary << "The pins hold the game as it is, with " << counted(report.findings.size(), "finding")
            << " that `feelsim audit` shows.\n";
}

}  // namespace feelsim::cli
