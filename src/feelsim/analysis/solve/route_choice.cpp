#include "feelsim/analysis/solve/route_choice.hpp"

#include <cmath>

#include "feelsim/analysis/solve/transfer.hpp"

namespace feelsim::solve {
namespace {

/// Rounds to steps of between 0.5% and 1.25% of the value. A number with two significant digits stays as it is.
double roundedOff(double value) {
  if (value <= 0) return value;
  double up = 1;
  double down = 1;
  while (value * up < 100) up *= 10;
  while (value / down >= 1000) down *= 10;
  const double digits = value * up / down;
  const double step = digits < 200 ? 1 : digits < 500 ? 2.5 : 5;
  return std::round(digits / step) * step * down / up;
}

/// A problem with the body's numbers rounded, and with the default buffer and coyote times.
struct Reference {
  SearchProblem problem;
  bool isExact = true;  ///< Whether the real settings needed no change.
  int framesOff = 0;    ///< The total frames by which the real buffer and coyote times differ from the defaults.
};

Reference referenceOf(const SearchProblem& real) {
  Reference reference{real};
  Settings& settings = reference.problem.settings;
  for (const Setting& setting : settingTable()) {
    const bool isNumber = setting.type == SettingType::number || setting.type == SettingType::numberOrOff;
    if (!isNumber || !setting.name.starts_with("body.")) continue;
    const double value = std::get<double>(setting.load(settings));
    setting.store(settings, roundedOff(value));
    reference.isExact = reference.isExact && roundedOff(value) == value;
  }
  for (Duration JumpConfig::*time : {&JumpConfig::buffer, &JumpConfig::coyote, &JumpConfig::wallCoyote}) {
    Duration& own = settings.controller.rules.jump.*time;
    const Duration usual = JumpConfig{}.*time;
    const double off = std::fabs(inSeconds(own, real.fps) - inSeconds(usual, real.fps));
    reference.framesOff += static_cast<int>(std::lround(off * real.fps));
    reference.isExact = reference.isExact && own.amount == usual.amount && own.inFrames == usual.inFrames;
    own = usual;
  }
  return reference;
}

SearchProblem withPlainJumps(SearchProblem problem) {
  RulesConfig& rules = problem.settings.controller.rules;
  rules.jump.airJumps = rules.jump.wallJumps = rules.dash.dashes = 0;
  return problem;
}

/// Keeps the best route to each goal, of those that several searches found.
class BestRoutes {
 public:
  BestRoutes(const SearchProblem& problem, unsigned threads)
      : problem_(problem), threads_(threads), routes_(problem.sought.size()) {}

  RouteChoice choiceAfter(SearchResult search) && {
    search.states = states_;
    return {std::move(routes_), std::move(search)};
  }

  bool has(std::size_t goal, int leeway) const {
    const std::optional<Route>& route = routes_[goal];
    return route && route->leeway >= leeway;
  }

  bool allHave(int leeway) const {
    for (std::size_t goal = 0; goal < routes_.size(); ++goal) {
      if (!has(goal, leeway)) return false;
    }
    return true;
  }

  /// Keeps the better routes of a search, for the goals that lack `enough` leeway. Unless the search `isReal`, it was
  /// made under other settings.
  void take(const SearchResult& search, bool isReal, int enough) {
    states_ += search.states;
    std::vector<Hops> found = search.routes;
    for (std::size_t goal = 0; goal < routes_.size(); ++goal) {
      if (has(goal, enough)) found[goal].clear();
    }
    Routes measured = measureRoutes(problem_, isReal ? found : transferRoutes(problem_, found, problem_.fps), threads_);
    for (std::size_t goal = 0; goal < routes_.size(); ++goal) {
      const std::optional<Route>& known = routes_[goal];
      const std::optional<Route>& other = measured[goal];
      if (other && (!known || other->isBetterThan(*known))) routes_[goal] = std::move(measured[goal]);
    }
  }

  SearchResult groundOfRoutes() const {
    SearchResult used;
    used.routes.resize(routes_.size());
    used.reached.resize(static_cast<std::size_t>(problem_.targetCount()));
    for (const Hops& hops : chainsOf(routes_)) {
      for (const auto& hop : hops) used.reached[static_cast<std::size_t>(hop->target)] = true;
    }
    return used;
  }

 private:
  const SearchProblem& problem_;
  unsigned threads_;
  Routes routes_;
  std::size_t states_ = 0;
};

}  // namespace

RouteChooser::RouteChooser(const SearchProblem& first)
    : real_(first), reference_(referenceOf(first).problem), plain_(withPlainJumps(reference_)) {}

// Makes one search after another, for as long as some goal stands to gain.
RouteChoice RouteChooser::choose(const SearchProblem& problem, const SearchOptions& options) {
  const auto [reference, isExact, framesOff] = referenceOf(problem);
  BestRoutes best(problem, options.threads);
  // Air moves give a search so many more ways that it may miss the plain one, and adding a move should lose no route.
  if (problem.hasAirMoves() && !problem.sought.empty())
    best.take(planRoutes(plainGraph_, withPlainJumps(reference), options, false), false, widestWindow);
  if (!isExact && !best.allHave(widestWindow))
    best.take(planRoutes(referenceGraph_, reference, {Effort::quick, options.threads}, true), false, widestWindow);
  // A hop that needs the longer buffer or coyote time has a window no wider than the frames that were added. So a route
  // with more leeway than that needs no search under the real settings.
  const int enough = isExact ? widestWindow : std::min(framesOff + 1, widestWindow);
  SearchResult search = problem.sought.empty() || !best.allHave(enough) ? planRoutes(realGraph_, problem, options, true)
                                                                        : best.groundOfRoutes();
  best.take(search, true, enough);
  return std::move(best).choiceAfter(std::move(search));
}

}  // namespace feelsim::solve
