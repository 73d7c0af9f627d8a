#include "feelsim/analysis/suite/suite.hpp"

#include <algorithm>

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim::suite {

std::string Test::name() const { return scenario.name + (scenario.levelName.empty() ? "" : ": " + scenario.levelName); }

Test testOf(Scenario scenario, std::optional<std::string> golden) {
  if (!scenario.isRoom()) return {std::move(scenario), std::move(golden)};
  for (RunSpec& run : scenario.runs) {
    if (run.expect.empty()) run.expect.push_back({&columnNamed("solvable"), 1, 1, ""});
  }
  return {std::move(scenario), std::nullopt};
}

bool needsSolving(const Scenario& scenario, const RunSpec& run) {
  const auto isOfRoom = [](const Expectation& one) { return one.column->group == ColumnGroup::room; };
  return scenario.script->level && std::any_of(run.expect.begin(), run.expect.end(), isOfRoom);
}

bool passes(const Test& test, const std::vector<Settings>& byRun, Runner& runner) {
  const Scenario& scenario = test.scenario;
  StringSink trace;
  for (std::size_t i = 0; i < byRun.size(); ++i) {
    const RunSpec& run = scenario.runs[i];
    Metrics metrics;
    if (!scenario.isRoom()) {
      const Trial trial = makeTrial(scenario, byRun[i]);
      const Outcome outcome = runner.run(trial);
      if (test.golden) writeTrace(trace, {scenario, run, trial, outcome});
      metrics = outcome.metrics;
    }
    if (test.golden && !test.golden->starts_with(trace.text)) return false;
    if (needsSolving(scenario, run))
      solve::addRoomMetrics(metrics, scenario, solve::solveRooms({{scenario.script.get(), byRun[i]}}, {}).front());
    if (!run.isMetBy(metrics)) return false;
  }
  return !test.golden || test.golden == trace.text;
}

}  // namespace feelsim::suite
