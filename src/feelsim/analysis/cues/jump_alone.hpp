// The jump rule without the queue beside it.
#pragma once

#include <span>

#include "feelsim/core/rules.hpp"

namespace feelsim {

/// The jump's part of `stepRules`. Presses of other keys are passed over.
template <class Report>
void stepJumpPresses(const RulesConfig& config, JumpState& state, const Situation& frame,
                     std::span<const Press> presses, const Report& report) {
  beginJumpFrame(config.jump, state, frame, config.timing, report);
  for (const Press press : presses) {
    if (press.key == jumpKey) pressJump(state, press.id, frame.now, report);
  }
  fireJump(config.jump, state, frame, config.timing, report);
}

/// The jump's part of `interruptRules`.
template <class Report>
void interruptJump(JumpState& state, DropCause cause, const Report& report) {
  endJumpPress(state, Fate::dropped, report, cause);
  if (cause == DropCause::reset) state = {};
}

}  // namespace feelsim
