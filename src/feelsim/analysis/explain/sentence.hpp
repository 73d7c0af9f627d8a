// An explanation in a designer's words.
#pragma once

#include <string>

#include "feelsim/analysis/explain/explain.hpp"

namespace feelsim {

/// Reads everything in `press` but its `sentence`.
std::string pressSentence(const RunTimeline& run, const Explanation& press);

}  // namespace feelsim
