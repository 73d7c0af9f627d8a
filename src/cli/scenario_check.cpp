#include "cli/commands.hpp"

#include <set>

#include "cli/room_check.hpp"
#include "feelsim/analysis/diff/changed_press.hpp"
#include "feelsim/analysis/diff/trace_diff.hpp"
#include "feelsim/analysis/diff/trace_lines.hpp"
#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim::cli {
namespace {

constexpr std::size_t mostDifferencesShown = 5;
constexpr std::size_t mostExpectationsShown = 10;

struct PlayedScenario {
  StringSink trace;
  ReportLines unmet;
  std::vector<bool> isExplained;  ///< For each run, whether `unmet` names the presses that broke its `expect`.
};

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
  if (scenarios.front().isRoom()) return checkRooms(found.path, std::move(scenarios), simulation, update);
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
