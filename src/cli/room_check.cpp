#include "cli/room_check.hpp"

#include <algorithm>

#include "cli/option_values.hpp"
#include "cli/scene_rooms.hpp"
#include "feelsim/analysis/diff/trace_diff.hpp"
#include "feelsim/analysis/diff/trace_lines.hpp"
#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::cli {
namespace {

bool expects(const RunSpec& run, const std::function<bool(const Column&)>& isWanted) {
  return std::any_of(run.expect.begin(), run.expect.end(),
                     [&](const Expectation& one) { return isWanted(*one.column); });
}

/// Holds one run of a scene to its `expect` for rooms. A stale route is no failure if the level can still be finished.
CheckResult judgeScene(const LoadedScenario& loaded, std::size_t place, const RunSpec& run, Metrics metrics,
                       Simulation& simulation, bool update) {
  const Scenario& scenario = loaded.scenario;
  const std::string& routeFile = scenario.sceneRoom->routeFile;
  // The file holds one route, which is the first run's.
  const bool keeps = update && place == 0 && !routeFile.empty();
  route::SceneRequest request = sceneRequestOf(loaded, place, simulation);
  request.measures = expects(run, [](const Column& column) { return column.name == "leeway"; });
  request.polishes = keeps || request.measures;
  const route::SceneSolution solution = solveInGame(scenario, request, simulation);
  RoomMetrics room;
  if (solution.route) room.solvable = 1;
  if (solution.timing) room.leeway = solution.timing->leeway;
  metrics.room = std::make_shared<const RoomMetrics>(room);
  metrics.hasFrames = !scenario.isRoom();
  ReportLines lines = describeScene(solution);
  // Without a route, the miss says more than a list of expectations that have no value.
  const ReportLines unmet = solution.route ? unmetExpectations(run, metrics) : ReportLines();
  lines.insert(lines.begin(), unmet.begin(), unmet.end());
  const auto wantsNoRoute = [](const Expectation& one) { return one.column->name == "solvable" && one.max < 1; };
  if (!solution.route && std::any_of(run.expect.begin(), run.expect.end(), wantsNoRoute))
    lines.emplace_back(R"("solvable": 0 cannot hold for a scene, since no search shows that a level is impossible)");
  const bool isNew = solution.route && solution.how != route::How::replayed && place == 0 && !routeFile.empty();
  if (isNew && keeps && unmet.empty()) {
    lines.push_back(keepRoute(scenario, solution));
  } else if (isNew && !update) {
    lines.push_back((request.kept ? "" : "a search finished the level; ") +
                    std::string("--update writes the route to ") + routeFile);
  }
  for (std::string& line : lines) {
    if (run.label && !line.starts_with(runPrefix(run.label))) line.insert(0, runPrefix(run.label));
  }
  return {scenario.name, solution.route && unmet.empty() ? Verdict::passed : Verdict::failed, lines, !(isNew && keeps)};
}

CheckResult judgeSceneRoom(const std::string& path, Scenario room, Simulation& simulation, bool update) {
  const LoadedScenario loaded = simulation.prepare(std::move(room));
  CheckResult whole{path, Verdict::passed, {}, true};
  for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
    const CheckResult one = judgeScene(loaded, run, loaded.scenario.runs[run], {}, simulation, update);
    if (one.verdict == Verdict::failed) whole.verdict = one.verdict;
    whole.isNote = whole.isNote && one.isNote;
    whole.lines.insert(whole.lines.end(), one.lines.begin(), one.lines.end());
  }
  return whole;
}

}  // namespace

ReportLines findUnmet(const LoadedScenario& loaded, std::size_t place, Metrics metrics, Simulation& simulation) {
  const Scenario& scenario = loaded.scenario;
  RunSpec run = scenario.runs[place];
  if (scenario.isRoom() && run.expect.empty()) run.expect.push_back({&columnNamed("solvable"), 1, 1, ""});
  const bool isSolved = expects(run, [](const Column& column) { return column.group == ColumnGroup::room; });
  if (isSolved && simulation.isSolvedInGame(scenario) && scenario.sceneRoom->hasGoal()) {
    CheckResult result = judgeScene(loaded, place, run, metrics, simulation, false);
    return result.verdict == Verdict::failed ? std::move(result.lines) : ReportLines();
  }
  if (!scenario.isRoom() && (!scenario.script->level || !isSolved)) return unmetExpectations(run, metrics);
  solve::warnOfUnsolvedSettings(loaded.settings[place], scenario.name, simulation.warnings());
  solve::Solution solution =
      solve::solveRooms({{scenario.script.get(), loaded.settings[place]}}, {solve::Effort::normal, threadsOption({})})
          .front();
  solve::addRoomMetrics(metrics, scenario, solution);
  ReportLines lines = unmetExpectations(run, metrics);
  for (const std::string& doubt : describeDoubts(solution, true))
    simulation.warnings().add(roomName(scenario, run), doubt);
  if (!lines.empty()) {
    lines.push_back(solution.best() != nullptr ? describePair(solution, *solution.best()) : "the world has no goal");
  } else if (simulation.hasDriver()) {
    solve::confirmRoutes(solution, simulation.game(), loaded.settings[place].game);
    if (solve::isRefuted(solution)) lines.push_back(describeConfirmation(*solution.best()->confirmation));
    if (lines.empty() && solution.verdict() == solve::Verdict::solved)
      simulation.warnings().add(scenario.name,
                                R"(confirmed on a copy of the geometry only; a "scene" would ask the real level)");
  }
  if (!lines.empty() && !scenario.levelName.empty()) lines.front().insert(0, scenario.levelName + ": ");
  return lines;
}

CheckResult checkRooms(const std::string& path, std::vector<Scenario> rooms, Simulation& simulation, bool update) {
  if (const Scenario& room = rooms.front(); room.sceneRoom) {
    const bool isOfGame = simulation.isSolvedInGame(room);
    const bool hasGoal =
        room.sceneRoom->hasGoal() || (!isOfGame && room.script->level && room.script->level->has(Role::goal));
    if (!hasGoal) return {path, Verdict::skipped, {askForGoal(*room.sceneRoom)}};
    if (isOfGame) return judgeSceneRoom(path, room, simulation, update);
  }
  ReportLines lines;
  for (Scenario& room : rooms) {
    const LoadedScenario loaded = simulation.prepare(std::move(room));
    for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
      for (std::string& line : findUnmet(loaded, run, {}, simulation)) lines.push_back(std::move(line));
    }
  }
  return {path, lines.empty() ? Verdict::passed : Verdict::failed, lines};
}

}  // namespace feelsim::cli
