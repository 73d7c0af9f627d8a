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

/// The inputs that finish a room, and how forgiving they are.
struct Route {
  Script script;  ///< Without a level.
  int leeway = widestWindow;
  double clearRate = 1;
  std::vector<TimedInput> presses;    ///< Of jump and dash.
  std::optional<TimedInput> hardest;  ///< Unless it needs no input.
};

Route measureRoute(const SearchProblem& problem, const std::vector<Hop>& hops, unsigned threads);

}  // namespace feelsim::solve
