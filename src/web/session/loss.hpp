// Says why a press was lost. It runs `explain` on only the frames around the press, so that an hour of play costs no
// more than a minute of play.
#pragma once

#include "feelsim/analysis/explain/rescue.hpp"
#include "web/session/history.hpp"

namespace feelsim::web {

struct Loss {
  PressId press = 0;
  std::string sentence;
  std::vector<Suggestion> suggestions;  ///< The cures worth offering, the likeliest first.
  bool isMended = false;                ///< The press fires under the present values.
};

/// Returns for how many frames after a press is lost a chance to fire can still matter to it.
Frame aftermathFrames(const History& history);

/// Finds the frame from which a press is played again under other values. Nothing is under way before that frame. If
/// possible the character is on the ground there, which clears all earlier jumps.
std::optional<Frame> findQuietStart(const History& history, Frame pressedOn);

/// Judges the press under the `present` values, so that no advice is for values that have changed since. It knows only
/// the frames played so far, and so not a landing that is still to come.
Loss explainLoss(const History& history, PressId id, const Setup& present);

}  // namespace feelsim::web
