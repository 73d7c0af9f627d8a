#include "feelsim/analysis/solve/comparison.hpp"

namespace feelsim::solve {

std::string_view nameOf(Change change) {
  constexpr std::array<std::string_view, 6> names{"broken", "unknown", "harder", "opened", "easier", "same"};
  return names[static_cast<std::size_t>(change)];
}

Change changeOf(const GoalResult& before, const GoalResult& now) {
  if (before.verdict == Verdict::gaveUp || now.verdict == Verdict::gaveUp) return Change::unknown;
  if (before.verdict != now.verdict) return now.route ? Change::opened : Change::broken;
  if (!now.route || now.route->leeway == before.route->leeway) return Change::same;
  return now.route->leeway < before.route->leeway ? Change::harder : Change::easier;
}

Change SolvedRoom::change() const { return before && !now.pairs.empty() ? changeAt(tellingPair()) : Change::same; }

std::size_t SolvedRoom::tellingPair() const {
  auto telling = static_cast<std::size_t>(now.best() - now.pairs.data());
  for (std::size_t pair = 0; before && pair < now.pairs.size(); ++pair) {
    if (changeAt(pair) < changeAt(telling)) telling = pair;
  }
  return telling;
}

}  // namespace feelsim::solve
