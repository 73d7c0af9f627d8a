#include "cli/scene_rooms.hpp"

#include "cli/progress.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"

namespace feelsim::cli {
namespace {

/// Returns null if the room has no kept route yet. Throws `Error` for any other kind of file at that path, since an
/// update would replace it.
std::shared_ptr<const Script> readKeptRoute(const SceneRoom& room, Warnings& warnings) {
  if (std::error_code none; room.routeFile.empty() || !std::filesystem::exists(pathFromText(room.routeFile), none))
    return nullptr;
  const Scenario kept = readScenario(room.routeFile, warnings);
  const Script& script = *kept.script;
  if (kept.isRoom() || script.level || script.flagsUsed != 0 || kept.hasRecordedFrames ||
      (script.scene && script.scene->recorded)) {
    throw Error(
        room.routeFile,
        R"(a room names this as its "route", but it is no plain list of keys; give the route a file of its own)");
  }
  return kept.script;
}

}  // namespace

route::SceneRequest sceneRequestOf(const LoadedScenario& loaded, std::size_t run, Simulation& simulation) {
  const Scenario& scenario = loaded.scenario;
  if (!scenario.sceneRoom->scene.changes.empty())
    throw Error(scenario.name, R"(a route must finish the level as the game has it; remove "changes" from the scene)");
  const std::shared_ptr<const Script> kept = readKeptRoute(*scenario.sceneRoom, simulation.warnings());
  const double fps = simulation.game().tickRate().value_or(scenario.script->fps);
  return {*scenario.sceneRoom, loaded.settings[run], fps, kept || scenario.isRoom() ? kept : scenario.script};
}

route::SceneSolution solveInGame(const Scenario& room, route::SceneRequest request, Simulation& simulation) {
  ProgressLine line;
  request.progress = [&](std::string_view stage, const route::Spot* furthest, std::size_t ticks) {
    std::string text =
        printable(room.name) + ": " + std::string(stage) + ", " + formatGrouped(static_cast<double>(ticks)) + " ticks";
    if (furthest != nullptr)
      text += "; furthest: " + (furthest->ground.empty() ? "" : printable(furthest->ground) + " at ") +
              editorPlace(furthest->feet, 0);
    line.say(text);
  };
  try {
    return route::solveScene(simulation.runner(), request);
  } catch (const Error& error) {
    if (simulation.hasDriverFailed()) throw;
    throw Error(room.name, error.what());
  }
}

std::string keepRoute(const Scenario& room, const route::SceneSolution& solution) {
  const std::string& file = room.sceneRoom->routeFile;
  std::error_code none;
  const bool isThere = std::filesystem::exists(pathFromText(file), none);
  releaseInput(file);
  makeFoldersFor(pathFromText(file));
  replaceFile(pathFromText(file), scenarioFile(sceneRouteDraft(room, solution)));
  return (isThere ? "updated " : "created ") + printable(file);
}

}  // namespace feelsim::cli
