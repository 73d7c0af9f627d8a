// Turns a part of what was played into a scenario file.
#pragma once

#include <string>

#include "web/session/history.hpp"

namespace feelsim::web {

struct SavedTake {
  std::string file;
  std::string caveat;  ///< How the file differs from what was seen, in whole sentences. Empty if it does not.
};

/// Returns `frame` if the player did something in its take, or else the last frame of the latest take with input.
std::optional<Frame> findPlayedFrame(const History& history, Frame frame);

/// Saves the take that holds `frame`. A scenario has one set of values and starts at rest, so where the values changed
/// on the move, this tries several scenarios and returns the closest to what was seen.
SavedTake saveTake(const History& history, Frame frame, const std::string& title);

}  // namespace feelsim::web
