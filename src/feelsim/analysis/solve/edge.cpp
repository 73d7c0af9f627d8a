#include "feelsim/analysis/solve/edge.hpp"

#include <cmath>
#include <map>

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

std::vector<int> windowsOf(Simulator& simulator, const Hop& hop, int most) {
  HopReplay trial(simulator, hop);
  std::vector<int> widths;
  for (const std::size_t which : trial.timed()) widths.push_back(trial.window(which, most).width());
  return widths;
}

/// What a route's windows say of its figures, if its inputs are taken to be independent.
struct Guess {
  int leeway = widestWindow;
  double clearRate = 1;

  void add(const std::vector<int>& widths, double spread) {
    for (const int width : widths) {
      leeway = std::min(leeway, width);
      if (width < safeWindowFor(spread)) clearRate *= clearRateOfWindow(width, spread);
    }
  }
};

/// Measures `routes` under another problem's settings. Measuring takes long, so a route keeps its old figures if
/// the windows that are narrow enough to matter have hardly changed.
Routes measureUnder(const SearchProblem& problem, const Routes& routes) {
  std::vector<Hops> chains = transferRoutes(problem, chainsOf(routes), problem.fps);
  Simulator simulator(problem);
  std::map<std::shared_ptr<const Hop>, std::pair<int, std::vector<int>>> windows;  // With the width measured up to.
  std::vector<std::size_t> unchanged;
  for (std::size_t goal = 0; goal < routes.size(); ++goal) {
    const std::optional<Route>& route = routes[goal];
    if (!route || chains[goal].empty()) continue;
    Guess before;
    Guess now;
    for (const RouteHop& hop : route->hops) before.add(hop.windows, problem.spread());
    const int most = std::clamp(route->leeway + leewayNoise + 1, safeWindowFor(problem.spread()), widestWindow);
    for (const std::shared_ptr<const Hop>& hop : chains[goal]) {
      auto& [upTo, widths] = windows[hop];
      if (upTo < most) widths = windowsOf(simulator, *hop, most);
      upTo = std::max(upTo, most);
      now.add(widths, problem.spread());
    }
    if (std::abs(now.leeway - before.leeway) > leewayNoise ||
        std::fabs(now.clearRate - before.clearRate) > clearRateNoise / 3 * before.clearRate)
      continue;
    unchanged.push_back(goal);
    chains[goal].clear();
  }
  Routes measured = measureRoutes(problem, chains, 1);
  for (const std::size_t goal : unchanged) measured[goal] = routes[goal];
  return measured;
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
