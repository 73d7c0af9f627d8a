// What became of each press, in a designer's words, and which setting would have saved a lost one.
#pragma once

#include <string>

#include "feelsim/sim/runner.hpp"

namespace feelsim {

/// One press's sentence, with its suggestions: no label, no full stop and no line end. The press's key must be one of
/// `outcome.marked`. `runner` tries only the values that this press needs.
std::string describePress(const Trial& trial, const Outcome& outcome, PressId id, Runner& runner);

}  // namespace feelsim
