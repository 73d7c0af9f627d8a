// Plays the player's inputs again under other values: as a path to draw, or as a new take to watch.
#pragma once

#include <vector>

#include "web/session/history.hpp"

namespace feelsim::web {

/// Where the inputs within `span` frames of `cursor` would have led under `setup`, which has the level of their take.
std::vector<Point> pathUnder(const History& history, const Setup& setup, Frame cursor, Frame span);

/// A take that repeats an earlier one up to `fork`, and from there has the same inputs under other values.
struct Retry {
  Frame begin = 0;
  Frame fork = 0;
  Frame end = 0;
};

/// Adds a `Retry` take after all that was played, so that nothing is lost. The inputs from `fork` to before `end` are
/// played under `setup`, until the body dies or falls below `bottom`.
Retry appendRetry(History& history, Frame fork, Frame end, const std::shared_ptr<const Setup>& setup, double bottom);

}  // namespace feelsim::web
