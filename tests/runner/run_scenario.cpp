// Reads a scenario and prints its trace, with only the layers up to `format`.
#include <cstdio>

#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/run/frame_events.hpp"

int main() {
  using namespace feelsim;
  Warnings warnings;
  const Scenario scenario = parseScenario("a.json", R"([{}, {"jump": true}, {"grounded": true}])", warnings);
  const Trial trial = makeTrial(scenario, resolveSettings(scenario.config));
  std::puts(traceOf(*trial.script, RulesRunner().run(trial)).c_str());
}
