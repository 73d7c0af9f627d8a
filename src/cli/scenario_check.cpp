#include "cli/commands.hpp"

#include "cli/option_values.hpp"
#include "feelsim/analysis/diff/changed_press.hpp"
#include "feelsim/analysis/diff/trace_diff.hpp"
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
};

/// Solves the run's world if that is what `expect` is about. A room without one is expected to be solvable.
ReportLines findUnmet(const LoadedScenario& loaded, std::size_t place, Metrics metrics, Simulation& simulation) {
  const Scenario& scenario = loaded.scenario;
  RunSpec run = scenario.runs[place];
  if (scenario.isRoom() && run.expect.empty()) run.expect.push_back({&columnNamed("solvable"), 1, 1, ""});
  const auto isOfRoom = [](const Expectation& expected) { return expected.column->group == ColumnGroup::room; };
  if (!scenario.isRoom() && (!scenario.script->level || std::none_of(run.expect.begin(), run.expect.end(), isOfRoom))) {
    return unmetExpectations(run, metrics);
  }
  solve::warnOfUnsolvedSettings(loaded.settings[place], scenario.name, simulation.warnings());
  solve::Solution solution =
      solve::solveRooms({{scenario.script.get(), loaded.settings[place]}}, {solve::Effort::normal, threadsOption({})})
          .front();
  solve::addRoomMetrics(metrics, scenario, solution);
  ReportLines lines = unmetExpectations(run, metrics);
  if (!lines.empty()) {
    lines.push_back(solution.best() != nullptr ? describePair(solution, *solution.best()) : "the world has no goal");
  } else if (simulation.hasDriver()) {
    solve::confirmRoutes(solution, simulation.game(), loaded.settings[place].game);
    if (solve::isRefuted(solution)) lines.push_back(describeConfirmation(*solution.best()->confirmation));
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

PlayedScenario playScenario(const LoadedScenario& loaded, Simulation& simulation) {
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
  }
  if (unmet > mostExpectationsShown) {
    played.unmet.push_back("and " + counted(unmet - mostExpectationsShown, "more unmet expectation"));
  }
  return played;
}

/// Plays the run again, which is cheaper than keeping every run's events in case one differs.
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

ReportLines describeMismatch(std::string_view golden, std::string_view now, const LoadedScenario& loaded,
                             Runner& runner) {
  std::vector<RunLabel> labels;
  for (const RunSpec& run : loaded.scenario.runs) labels.push_back(run.label);
  const std::vector<TraceDifference> differences = diffTraces(golden, now, labels);
  ReportLines lines;
  for (std::size_t i = 0; i < differences.size() && i < mostDifferencesShown; ++i) {
    const TraceDifference& difference = differences[i];
    lines.push_back(difference.summary);
    for (const std::string& line : difference.excerpt) lines.push_back("  " + line);
    if (!difference.frame) continue;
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
  if (scenarios.front().isRoom()) return judgeRooms(found.path, std::move(scenarios), simulation);
  const LoadedScenario loaded = simulation.prepare(std::move(scenarios.front()));
  const PlayedScenario played = playScenario(loaded, simulation);
  const std::string& trace = played.trace.text;
  const std::optional<std::string> golden = goldens.read(found.golden);
  const std::string goldenPath = pathText(goldens.pathOf(found.golden));
  const bool expectHolds = played.unmet.empty();

  ReportLines lines = golden ? describeMismatch(*golden, trace, loaded, simulation.runner()) : ReportLines();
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
