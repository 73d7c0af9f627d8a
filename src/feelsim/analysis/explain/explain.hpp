// What became of each press, in a designer's words, and which setting would have saved a lost one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "feelsim/analysis/explain/commands.hpp"
#include "feelsim/analysis/explain/moves.hpp"
#include "feelsim/analysis/explain/rescue.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// How many frames older the press or the contact could have been, and still have been inside this window.
struct Spare {
  std::string setting;
  Frame frames = 0;
};

struct Explanation {
  PressFacts facts;
  Rescue rescue;
  /// The windows given in time whose length equals, to the microsecond, an age that decided the press.
  std::vector<std::string> edges;
  std::string sentence;
  CommandFacts commands;
  std::optional<Frame> landingWithout = {};  ///< For an air jump made just before a landing, the frame of that landing.
  MoveFacts moves = {};
  std::vector<Spare> spares = {};  ///< The frames to spare in each window that a fired press needed.
};

/// Calls `take` for each press of a marked key, each lost dash and each command that has no press behind it, in order.
void explainPresses(const Trial& trial, const Outcome& outcome, Runner& runner,
                    const std::function<void(const Explanation&)>& take);

/// Returns one press's sentence with its suggestions, without a label, full stop or line end. The press's key must be
/// one of `outcome.marked`. `runner` tries only the values that this press needs.
std::string describePress(const Trial& trial, const Outcome& outcome, PressId id, Runner& runner);

/// Works like `describePress`, but returns the whole explanation behind the sentence.
Explanation explainOnePress(const Trial& trial, const Outcome& outcome, PressId id, Runner& runner);

/// Puts an explanation into a designer's words. It reads everything in `press` but its `sentence`.
std::string pressSentence(const RunTimeline& run, const Explanation& press);

}  // namespace feelsim
