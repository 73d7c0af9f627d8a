// Cuts a long run down to a short scenario that still loses one of its presses.
#pragma once

#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/replay/diagnosis.hpp"

namespace feelsim::replay {

struct PressTest {
  Script script;
  Expectation expect;  ///< An expectation that fails now, and holds once the press fires.
  std::string caveat = {};
};

/// Makes a test from a run in a scene. Where it can, the test includes the cause of the loss, and not just the state
/// that it led to. Returns nothing if the press fires once the later jump presses are left out.
std::optional<PressTest> cutScene(Replayer& replayer, const Diagnosis& diagnosis);

/// Makes a test from a run that has no scene. The test loses the press for the same reason as in `press`.
std::optional<PressTest> cutScript(const Trial& trial, const Outcome& outcome, const Explanation& press,
                                   Runner& runner);

}  // namespace feelsim::replay
