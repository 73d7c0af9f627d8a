// The reasons not to trust a tuning.
#pragma once

#include "feelsim/analysis/tune/tuning.hpp"

namespace feelsim {

/// The fewest of `misses` that make up `share`.
std::size_t missesToRescue(std::size_t misses, double share);

/// Fills in the warnings, and what is `confident`.
void weighDoubts(Tuning& tuning);

}  // namespace feelsim
