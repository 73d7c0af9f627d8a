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

std::shared_ptr<const ActionCounts> actionCounts(const Script& script, const Settings& settings, const Keys& marked,
                                                 const std::vector<std::int64_t>& fired) {
  ActionCounts counts;
  for (std::size_t key = 1; key < script.keyNames.size(); ++key) {
    if (marked.has(static_cast<Key>(key))) counts.emplace_back(script.keyNames[key], fired[key]);
  }
  for (std::size_t i = 0; settings.actions && i < settings.actions->size(); ++i) {
    const std::string& name = (*settings.actions)[i].key;
    if (!findKey(script.keyNames, name)) counts.emplace_back(name, 0);
  }
  return counts.empty() ? nullptr : std::make_shared<const ActionCounts>(std::move(counts));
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
