#include "cli/commands.hpp"

#include <set>

#include "cli/option_values.hpp"
#include "cli/scene_rooms.hpp"
#include "feelsim/analysis/diff/changed_press.hpp"
#include "feelsim/analysis/diff/trace_diff.hpp"
#include "feelsim/analysis/diff/trace_lines.hpp"
#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::cli {
namespace {

using ReportLines = std::vector<std::string>;

constexpr std::size_t mostDifferencesShown = 5;
constexpr std::size_t mostExpectationsShown = 10;

struct PlayedScenario {
  StringSink trace;
  ReportLines unmet;
  std::vector<bool> isExplained;  ///< For each run, whether `unmet` names the presses that broke its `expect`.
};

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

/// Returns a line for each unmet expectation of a run, and solves the run's world if `expect` needs that. A room
/// without an `expect` is expected to be solvable.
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

CheckResult judgeRooms(const std::string& path, std::vector<Scenario> rooms, Simulation& simulation) {
  ReportLines lines;
  for (Scenario& room : rooms) {
    const LoadedScenario loaded = simulation.prepare(std::move(room));
    for (std::size_t run = 0; run < loaded.settings.size(); ++run) {
      for (std::string& line : findUnmet(loaded, run, {}, simulation)) lines.push_back(std::move(line));
    }
  }
  return {path, lines.empty() ? Verdict::passed : Verdict::failed, lines};
}

/// Describes the presses that broke a run's `expect`. `golden` is the whole golden file, or empty.
ReportLines describePressesBehind(const RunSpec& run, const Trial& trial, const Outcome& outcome,
                                  std::string_view golden, Runner& runner) {
  if (run.isMetBy(outcome.metrics) || !outcome.metrics.known.fates) return {};
  std::string_view before;
  for (const RunLines& lines : readTraceLines(golden, {run.label}).runs) {
    if (lines.label == run.label) before = lines.find("").value_or("");
  }
  std::set<PressId> ids;
  for (const Expectation& one : run.expect) {
    if (one.column->group == ColumnGroup::room || one.isMetBy(outcome.metrics)) continue;
    for (const PressId id : pressesBehind(one, before, *trial.script, outcome)) ids.insert(id);
  }
  ReportLines lines;
  for (const PressId id : ids) lines.push_back("  " + describePress(trial, outcome, id, runner));
  return lines;
}

PlayedScenario playScenario(const LoadedScenario& loaded, std::string_view golden, Simulation& simulation) {
  const Scenario& scenario = loaded.scenario;
  PlayedScenario played;
  std::size_t unmet = 0;
  for (std::size_t run = 0; run < scenario.runs.size(); ++run) {
    const Trial trial = loaded.trial(run);
    const Outcome outcome = simulation.runner().run(trial);
    writeTrace(played.trace, {scenario, scenario.runs[run], trial, outcome});
    if (played.trace.text.size() > limits::fileBytes) {
      throw Error(scenario.name, "its golden file would be over the limit of 2 GiB; use fewer frames or runs");
    }
    for (const std::string& line : findUnmet(loaded, run, outcome.metrics, simulation)) {
      if (++unmet <= mostExpectationsShown) played.unmet.push_back(line);
    }
    const ReportLines presses =
        unmet <= mostExpectationsShown
            ? describePressesBehind(scenario.runs[run], trial, outcome, golden, simulation.runner())
            : ReportLines();
    played.unmet.insert(played.unmet.end(), presses.begin(), presses.end());
    played.isExplained.push_back(!presses.empty());
  }
  if (unmet > mostExpectationsShown) {
    played.unmet.push_back("and " + counted(unmet - mostExpectationsShown, "more unmet expectation"));
  }
  return played;
}

/// Describes the presses behind a changed frame. It plays the run again, which is cheaper than keeping every run's
/// events in case one differs.
ReportLines describePressesBehind(const ChangedFrame& change, const LoadedScenario& loaded, Runner& runner) {
  const Trial trial = loaded.trial(change.run);
  const Outcome outcome = runner.run(trial);
  if (!outcome.metrics.known.fates) return {describeSurroundings(change.frame, *trial.script, outcome)};
  ReportLines lines;
  for (const PressId id : pressesBehind(change, *trial.script, outcome)) {
    lines.push_back(describePress(trial, outcome, id, runner));
  }
  if (lines.empty()) lines.emplace_back("no press of the script, as it is now, accounts for the golden file's token");
  return lines;
}

ReportLines describeMismatch(std::string_view golden, const PlayedScenario& played, const LoadedScenario& loaded,
                             Runner& runner) {
  std::vector<RunLabel> labels;
  for (const RunSpec& run : loaded.scenario.runs) labels.push_back(run.label);
  const std::vector<TraceDifference> differences = diffTraces(golden, played.trace.text, labels);
  ReportLines lines;
  for (std::size_t i = 0; i < differences.size() && i < mostDifferencesShown; ++i) {
    const TraceDifference& difference = differences[i];
    lines.push_back(difference.summary);
    for (const std::string& line : difference.excerpt) lines.push_back("  " + line);
    // Skip a run whose failed `expect` is already explained: its first changed frame may be harmless, and would draw
    // the eye from the press that matters.
    if (!difference.frame || played.isExplained[difference.frame->run]) continue;
    for (const std::string& line : describePressesBehind(*difference.frame, loaded, runner))
      lines.push_back("  " + line);
  }
  if (differences.size() > mostDifferencesShown) {
    lines.push_back("and " + counted(differences.size() - mostDifferencesShown, "more difference"));
  }
  return lines;
}

CheckResult judgeScenario(const FoundScenario& found, Simulation& simulation, const GoldenFolder& goldens,
                          bool update) {
  std::vector<Scenario> scenarios = simulation.startableRooms(found.path);
  if (const Scenario& room = scenarios.front(); room.isRoom() && room.sceneRoom) {
    const bool isOfGame = simulation.isSolvedInGame(room);
    const bool hasGoal =
        room.sceneRoom->hasGoal() || (!isOfGame && room.script->level && room.script->level->has(Role::goal));
    if (!hasGoal) return {found.path, Verdict::skipped, {askForGoal(*room.sceneRoom)}};
    if (isOfGame) return judgeSceneRoom(found.path, room, simulation, update);
  }
  if (scenarios.front().isRoom()) return judgeRooms(found.path, std::move(scenarios), simulation);
  const LoadedScenario loaded = simulation.prepare(std::move(scenarios.front()));
  const std::optional<std::string> golden = goldens.read(found.golden);
  const PlayedScenario played = playScenario(loaded, golden ? std::string_view(*golden) : "", simulation);
  const std::string& trace = played.trace.text;
  const std::string goldenPath = pathText(goldens.pathOf(found.golden));
  const bool expectHolds = played.unmet.empty();

  ReportLines lines = golden ? describeMismatch(*golden, played, loaded, simulation.runner()) : ReportLines();
  lines.insert(lines.end(), played.unmet.begin(), played.unmet.end());
  if (golden == trace) return {found.path, expectHolds ? Verdict::passed : Verdict::failed, lines};
  if (update && expectHolds) {
    goldens.write(found.golden, trace);
    lines.push_back((golden ? "updated " : "created ") + goldenPath);
    return {found.path, Verdict::passed, lines};
  }
  if (update) {
    lines.push_back(goldenPath + (golden ? " was kept as it is" : " was not created") + ", because \"expect\" fails");
  } else if (golden) {
    lines.push_back(std::string("if the new trace is right, ") + (expectHolds ? "" : "correct \"expect\", and then ") +
                    "--update writes it to " + goldenPath);
  } else {
    lines.push_back("the golden file " + goldenPath + " is missing; --update creates it");
  }
  return {found.path, Verdict::failed, lines};
}

}  // namespace

CheckResult checkScenario(const FoundScenario& found, Simulation& simulation, const GoldenFolder& goldens,
                          bool update) {
  if (!found.problem.empty()) return {found.path, Verdict::error, {found.problem}};
  try {
    return judgeScenario(found, simulation, goldens, update);
  } catch (const Error& error) {
    return {found.path, Verdict::error, {error.what()}};
  }
}

}  // namespace feelsim::cli
