#include "feelsim/analysis/solve/alternatives.hpp"

#include <map>

namespace feelsim::solve {
namespace {

using Routes = std::vector<std::optional<Route>>;

void keepBetter(const SearchProblem& problem, const std::vector<Hops>& others, const SearchOptions& options,
                Routes& routes) {
  Routes measured = measureRoutes(problem, others, options.threads);
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const std::optional<Route>& known = routes[i];
    const std::optional<Route>& other = measured[i];
    if (other && (!known || other->isBetterThan(*known))) routes[i] = std::move(measured[i]);
  }
}

/// Air jumps, wall jumps and dashes give the search so many more ways that it may miss the plain one.
void tryPlainJumps(const SearchProblem& problem, const SearchOptions& options, Routes& routes) {
  SearchProblem plain = problem;
  RulesConfig& rules = plain.settings.controller.rules;
  const auto mayGain = [](const std::optional<Route>& route) { return route && route->leeway < widestWindow; };
  if (!problem.hasAirMoves() || std::none_of(routes.begin(), routes.end(), mayGain)) return;
  rules.jump.airJumps = rules.jump.wallJumps = rules.dash.dashes = 0;
  std::vector<Hops> others = planCoarseRoutes(plain, options);
  for (Hops& hops : others) {
    std::vector<int> targets;
    for (const auto& hop : hops) targets.push_back(hop->target);
    if (!hops.empty()) hops = replayAsHops(problem, padsOf(hops), targets, problem.fps);
  }
  keepBetter(problem, others, options, routes);
}

/// The most forgiving way to each platform may be a detour that gains nothing in the end, since a later hop is harder.
void straightenRoutes(const SearchProblem& problem, const Survey& survey, const SearchOptions& options,
                      Routes& routes) {
  std::map<int, int, std::greater<>> mostHopsByLeeway;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const std::optional<Route>& route = routes[i];
    const std::optional<Sprint>& sprint = survey.sprints[i];
    if (!route || !sprint || std::ssize(route->hops) <= sprint->fewestHops) continue;
    int& most = mostHopsByLeeway[route->leeway];
    most = std::max(most, static_cast<int>(route->hops.size()) - 1);
  }
  // Each leeway takes a search of its own, so only the most forgiving routes get one.
  if (mostHopsByLeeway.empty()) return;
  const auto [leeway, mostHops] = *mostHopsByLeeway.begin();
  keepBetter(problem, planDirectRoutes(problem, options, leeway, mostHops), options, routes);
}

}  // namespace

void tryAlternatives(const SearchProblem& problem, const Survey& survey, const SearchOptions& options, Routes& routes) {
  tryPlainJumps(problem, options, routes);
  straightenRoutes(problem, survey, options, routes);
}

}  // namespace feelsim::solve
