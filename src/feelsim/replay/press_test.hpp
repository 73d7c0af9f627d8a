// Cuts a long run down to a short scenario that still loses one of its presses.
#pragma once

#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/replay/diagnosis.hpp"

namespace feelsim::replay {

struct PressTest {
  Script script;
  Expectation expect;  ///< It fails now, and holds once the press fires.
  std::string caveat = {};
};

/// For a run in a scene. The test holds the cause of the loss where it can, and not just the state that it led to.
/// Empty if the press fires once the jump presses after it are left out.
std::optional<PressTest> cutScene(Replayer& replayer, const Diagnosis& diagnosis);

/// The same for any other run. The press is lost for the same reason as in `press`.
std::optional<PressTest> cutScript(const Trial& trial, const Outcome& outcome, const Explanation& press,
                                   Runner& runner);

}  // namespace feelsim::replay
