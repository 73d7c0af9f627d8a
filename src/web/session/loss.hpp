// Why a press was lost, from `explain` run on the frames around it, so that an hour of play costs no more than a
// minute.
#pragma once

#include "feelsim/analysis/explain/rescue.hpp"
#include "web/session/history.hpp"

namespace feelsim::web {

struct Loss {
  PressId press = 0;
  std::string sentence;
  std::vector<Suggestion> suggestions;  ///< Those worth offering, the likeliest first.
  bool isMended = false;                ///< The press fires under the present values.
};

/// How long after its loss a chance to fire can still matter to a press.
Frame aftermathFrames(const History& history);

/// The frame from which a press is played again under other values. Nothing is under way before it, and if possible it
/// is on the ground, which forgets all earlier jumps.
std::optional<Frame> findQuietStart(const History& history, Frame pressedOn);

/// Judges the press under the `present` values, so that no advice is for values that have changed since. It knows only
/// the frames played so far, and so not a landing that is still to come.
Loss explainLoss(const History& history, PressId id, const Setup& present);

}  // namespace feelsim::web
