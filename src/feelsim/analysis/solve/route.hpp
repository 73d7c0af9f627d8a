// A chain of hops as a script, with the window of each input.
#pragma once

#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {

/// One input of a route, with its timing window.
struct TimedInput {
  Frame frame = 0;  ///< The frame in the script, before latency is added.
  std::string key;
  bool isRelease = false;
  Point at;  ///< Where the feet are when the input reaches the body.
  TimingWindow window;
};

/// One hop of a route, from where the body leaves a platform to where it arrives.
struct RouteHop {
  Point from;
  Point to;
  int target = 0;
  double clearRate = 1;
  std::vector<int> windows = {};  ///< The window width of each timed input.
};

/// The inputs that finish a room, and how forgiving they are.
struct Route {
  Script script;  ///< The inputs alone, without a level.
  int leeway = widestWindow;
  double clearRate = 1;
  std::vector<TimedInput> presses;    ///< The presses of jump and dash.
  std::optional<TimedInput> hardest;  ///< The input with the narrowest window, if the route has inputs.
  std::vector<RouteHop> hops = {};
  Hops chain = {};    ///< The same hops, with their inputs.
  double effort = 0;  ///< The sum of `effortOf` each hop.

  /// Returns the hop that loses the most tries, or null if no hop loses any.
  const RouteHop* riskiestHop() const;

  /// Compares by leeway, and then by clear rate. Where the clear rates are about the same, the more direct route wins.
  /// More leeway does not make up for a clearly lower clear rate.
  bool isBetterThan(const Route& other) const;
};

/// The route to each goal, where there is one.
using Routes = std::vector<std::optional<Route>>;

/// Returns the hops of each route. A goal without a route gets an empty chain.
std::vector<Hops> chainsOf(const Routes& routes);

/// The script that gives the body these pads.
Script scriptOf(const SearchProblem& problem, const PadSequence& pads);

/// Measures the windows and clear rate of each chain. An empty chain gives no route. A hop that several routes share is
/// measured once.
Routes measureRoutes(const SearchProblem& problem, const std::vector<Hops>& routes, unsigned threads);

}  // namespace feelsim::solve
