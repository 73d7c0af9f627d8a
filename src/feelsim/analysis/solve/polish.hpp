// Turns the ways that a search stumbled on into the most forgiving hop near them.
#pragma once

#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {

struct RatedHop {
  Hop hop;
  int leeway = widestWindow;
};

/// `hops` are not empty, and all have the same ends. Every effort is made for a leeway of `wanted`, and none beyond
/// `enough`.
RatedHop bestOf(const Stage& stage, const std::vector<Hop>& hops, int wanted, int enough);

/// The share of tries that get to the target when each input is off by a normal error of `spread` frames.
double clearRateOf(HopTrial& trial, double spread);

}  // namespace feelsim::solve
