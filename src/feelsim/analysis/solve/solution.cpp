// What a solved room says as a whole, from the results for its entrances and goals.
#include <map>

#include "feelsim/analysis/solve/solve.hpp"

namespace feelsim::solve {

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"solved", "gaveUp", "noRoute", "noGoal"};
  return names[static_cast<std::size_t>(verdict)];
}

const GoalResult* Solution::best() const {
  const auto rank = [](const GoalResult& pair) {
    return std::pair(pair.verdict, pair.route ? -pair.route->leeway : 0);
  };
  const auto found = std::min_element(pairs.begin(), pairs.end(),
                                      [&](const GoalResult& a, const GoalResult& b) { return rank(a) < rank(b); });
  return found == pairs.end() ? nullptr : &*found;
}

bool Solution::knowsTraps() const {
  const auto isInDoubt = [&](const GoalResult& pair) { return pair.route && !reaches[pair.entrance].knowsTraps; };
  return verdict() == Verdict::solved && std::none_of(pairs.begin(), pairs.end(), isInDoubt);
}

std::optional<std::vector<std::string>> Solution::goalsMissed() const {
  std::map<std::string, Verdict> verdicts;
  for (const GoalResult& pair : pairs) {
    Verdict& known = verdicts.try_emplace(pair.to, pair.verdict).first->second;
    known = std::min(known, pair.verdict);
  }
  std::vector<std::string> names;
  for (const auto& [name, verdict] : verdicts) {
    if (verdict == Verdict::gaveUp) return std::nullopt;
    if (verdict == Verdict::noRoute) names.push_back(name);
  }
  return names;
}

std::optional<int> Solution::fastest() const {
  std::optional<int> least;
  for (const GoalResult& pair : pairs) {
    if (pair.sprint) least = std::min(least.value_or(pair.sprint->frames), pair.sprint->frames);
  }
  return least;
}

void addRoomMetrics(Metrics& metrics, const Scenario& scenario, const Solution& solution) {
  RoomMetrics room;
  const GoalResult* best = solution.best();
  if (solution.verdict() == Verdict::noRoute) room.solvable = 0;
  if (best != nullptr && best->route) room = {1, best->route->leeway, best->route->clearRate};
  if (const auto missed = solution.goalsMissed()) room.goalsMissed = static_cast<double>(missed->size());
  if (solution.knowsTraps()) room.traps = static_cast<double>(solution.traps.size());
  room.fastest = solution.fastest();
  metrics.room = std::make_shared<const RoomMetrics>(room);
  metrics.hasFrames = !scenario.isRoom();
}

Trial Solution::trial(const GoalResult& pair) const {
  Script script = pair.route->script;
  script.level = pair.level;
  return {std::make_shared<const Script>(std::move(script)), resolveSettings(config)};
}

}  // namespace feelsim::solve
