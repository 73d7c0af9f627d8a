// Records real play of a Godot game, and finds out whether it replays.
#pragma once

#include <functional>
#include <string>

#include "feelsim/driver/godot/godot_runner.hpp"

namespace feelsim {

struct RecordedSession {
  Script script;
  double seconds = 0;     ///< The length of the play by the wall clock.
  double ownSeconds = 0;  ///< The seconds that the recorder took from the game.
  std::string ending;     ///< How the engine ended, or empty if the game quit in good order.
};

/// Opens the game in a window, and returns when it ends. `save` gets the play so far twice a second, and at the end.
/// The game begins in `start`, or else in the main scene. Throws `BadValue` if no frame was played.
RecordedSession recordPlay(GodotGame& game, const std::optional<Scene>& start,
                           const std::function<void(const Script&)>& save);

/// Returns, as a clause, the likely reason why a replay parted from a fresh recording. It plays `trial` once more.
std::string causeOfParting(GodotRunner& runner, const Trial& trial, const Outcome& replay);

/// Puts the recorder for playtests into the user's own project, and makes it an autoload. Throws `BadValue`.
void installPlaytestRecorder(GodotGame& game);

}  // namespace feelsim
