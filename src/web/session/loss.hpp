// Why a press was lost, from `explain` run on the frames around it, so that an hour of play costs no more than a
// minute.
#pragma once

#include "feelsim/analysis/explain/rescue.hpp"
#include "web/session/history.hpp"

namespace feelsim::web {

struct Loss {
  PressId press = 0;
  std::string sentence;
  std::vector<Suggestion> suggestions;
};

/// How long after its loss a chance to fire can still matter to a press.
Frame aftermathFrames(const History& history);

/// From the frames played so far: a landing that is still to come is not known.
Loss explainLoss(const History& history, PressId id);

}  // namespace feelsim::web
