#include "feelsim/analysis/solve/edge.hpp"

#include <cmath>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/analysis/solve/transfer.hpp"

namespace feelsim::solve {
namespace {

std::vector<Edge> nudgesOf(const Settings& settings) {
  std::vector<const char*> names{"body.runSpeed", "body.jumpSpeed", "body.gravity"};
  if (settings.body.jumpHeight != 0) names = {"body.runSpeed", "body.jumpHeight"};
  std::vector<Edge> nudges;
  for (const char* name : names) {
    const Setting& setting = settingNamed(name);
    for (const double factor : {0.999, 1.001})
      nudges.push_back({&setting, std::get<double>(setting.load(settings)) * factor});
  }
  return nudges;
}

bool isWithinNoise(const Edge& edge, const Route& route) {
  return edge.leeway > 0 && std::abs(edge.leeway - route.leeway) <= leewayNoise &&
         std::fabs(edge.clearRate - route.clearRate) <= clearRateNoise;
}

bool hasSameWindows(const Route& one, const Route& other) {
  const auto isAsWide = [](const TimedInput& a, const TimedInput& b) { return a.window.width() == b.window.width(); };
  return one.leeway == other.leeway && std::ranges::equal(one.presses, other.presses, isAsWide);
}

/// `routes` as they go under another problem's settings. The clear rate takes most of the time, so it is measured again
/// only where a window has changed.
Routes measureUnder(const SearchProblem& problem, const Routes& routes) {
  const std::vector<Hops> chains = transferRoutes(problem, chainsOf(routes), problem.fps);
  SearchProblem exactPlayer = problem;
  exactPlayer.settings.playerSpread = {};
  const Routes windows = measureRoutes(exactPlayer, chains, 1);
  const auto isUnchanged = [](const std::optional<Route>& a, const std::optional<Route>& b) {
    return a && b ? hasSameWindows(*a, *b) : !a && !b;
  };
  return std::ranges::equal(routes, windows, isUnchanged) ? routes : measureRoutes(problem, chains, 1);
}

}  // namespace

std::vector<std::optional<Edge>> findEdges(const SearchProblem& problem, const Routes& routes, unsigned threads) {
  const std::vector<Edge> nudges = nudgesOf(problem.settings);
  std::vector<Routes> nudged(nudges.size());
  inParallel(nudges.size(), threads, [&](std::size_t i) {
    SearchProblem under = problem;
    nudges[i].setting->store(under.settings, nudges[i].value);
    nudged[i] = measureUnder(under, routes);
  });
  std::vector<std::optional<Edge>> edges(routes.size());
  for (std::size_t goal = 0; goal < routes.size(); ++goal) {
    const std::optional<Route>& route = routes[goal];
    std::optional<Edge>& worst = edges[goal];
    for (std::size_t i = 0; route && i < nudges.size(); ++i) {
      const std::optional<Route>& then = nudged[i][goal];
      const Edge edge{nudges[i].setting, nudges[i].value, then ? then->leeway : 0, then ? then->clearRate : 0};
      if (isWithinNoise(edge, *route)) continue;
      if (!worst || std::pair(edge.leeway, edge.clearRate) < std::pair(worst->leeway, worst->clearRate)) worst = edge;
    }
  }
  return edges;
}

}  // namespace feelsim::solve
