// The reasons not to trust a tuning.
#pragma once

#include "feelsim/analysis/tune/tuning.hpp"

namespace feelsim {

/// Fills in the warnings, and what is `confident`.
void weighDoubts(Tuning& tuning);

}  // namespace feelsim
