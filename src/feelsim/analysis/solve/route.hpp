// A chain of hops as a script, with the window of each input.
#pragma once

#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {

/// One input of a route, with its timing window.
struct TimedInput {
  Frame frame = 0;  ///< Of the script, so before latency.
  std::string key;
  bool isRelease = false;
  Point at;  ///< The feet when it reaches the body.
  TimingWindow window;
};

/// One hop of a route, from where the body leaves a platform to where it arrives.
struct RouteHop {
  Point from;
  Point to;
  int target = 0;
  double clearRate = 1;
  std::vector<int> windows = {};  ///< The width of each timed input's.
};

/// The inputs that finish a room, and how forgiving they are.
struct Route {
  Script script;  ///< Without a level.
  int leeway = widestWindow;
  double clearRate = 1;
  std::vector<TimedInput> presses;    ///< Of jump and dash.
  std::optional<TimedInput> hardest;  ///< Unless it needs no input.
  std::vector<RouteHop> hops = {};
  Hops chain = {};  ///< The same hops, with their inputs.

  /// The one that loses the most tries, or null if none loses any.
  const RouteHop* riskiestHop() const;

  /// By leeway, then by clear rate, and where that is about the same, by the fewest hops. More leeway does not make up
  /// for a clearly lower clear rate.
  bool isBetterThan(const Route& other) const;
};

/// By goal.
using Routes = std::vector<std::optional<Route>>;

/// Empty where there is no route.
std::vector<Hops> chainsOf(const Routes& routes);

/// The script that gives the body these pads.
Script scriptOf(const SearchProblem& problem, const PadSequence& pads);

/// Empty where there are no hops. A hop that several routes share is measured once.
Routes measureRoutes(const SearchProblem& problem, const std::vector<Hops>& routes, unsigned threads);

}  // namespace feelsim::solve
