// The parts that the text, the JSON and the picture of a tuning share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "feelsim/analysis/tune/tuning.hpp"

namespace feelsim {

/// The near misses whose gap is above the bin before, and up to `upToMs`.
struct GapBin {
  int upToMs = 0;
  std::size_t count = 0;
};

/// Bins of a whole number of usual frames each, up to the widest gap.
std::vector<GapBin> gapHistogram(const Tuning& tuning, const WindowAdvice& advice);

/// "7f" or "120ms".
std::string windowText(Duration window);

/// What the advice takes for granted, as sentences.
std::vector<std::string> tuningAssumptions(const Tuning& tuning);

}  // namespace feelsim
