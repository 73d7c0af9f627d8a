// A chain of hops as a script, with the window of each input.
#pragma once

#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {

struct TimedInput {
  Frame frame = 0;  ///< Of the script, so before latency.
  std::string key;
  bool isRelease = false;
  Point at;  ///< The feet when it reaches the body.
  Window window;
};

struct Route {
  Script script;  ///< Without a level.
  int leeway = widestWindow;
  double clearRate = 1;
  std::vector<TimedInput> presses;    ///< Of jump and dash.
  std::optional<TimedInput> hardest;  ///< Unless it needs no input.
};

Route measureRoute(const Course& course, const std::vector<Hop>& hops, unsigned threads);

}  // namespace feelsim::solve
