#include "feelsim/script/run/runner.hpp"

#include <array>

#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/frame_loop.hpp"

namespace feelsim {

Trial makeTrial(const Scenario& scenario, const Settings& settings) {
  return {retime(scenario.script, settings), settings};
}

std::vector<Outcome> Runner::runAll(const std::vector<Trial>& trials) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(trials.size());
  for (const Trial& trial : trials) outcomes.push_back(run(trial));
  return outcomes;
}

Outcome RulesRunner::run(const Trial& trial) {
  Outcome outcome;
  outcome.metrics = runFrames(*trial.script, trial.settings, &outcome);
  return outcome;
}

std::string_view nameOf(Fate fate) {
  constexpr std::array<std::string_view, 6> names{"fired", "expired", "replaced", "released", "dropped", "pending"};
  return names[static_cast<std::size_t>(fate)];
}

std::string_view nameOf(PathEventKind kind) {
  constexpr std::array<std::string_view, 6> names{"takeoff", "apex", "land", "goal", "hazard", "end"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(JumpKind kind) {
  constexpr std::array<std::string_view, 5> names{"none", "ground", "coyote", "wall", "air"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view kindOfJump(JumpKind kind) { return kind == JumpKind::none ? "unknown" : nameOf(kind); }

}  // namespace feelsim
