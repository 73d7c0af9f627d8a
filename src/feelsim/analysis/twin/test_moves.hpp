// The inputs that a game's character is given, so that a twin can be fitted to its paths.
#pragma once

#include <string>
#include <vector>

#include "feelsim/script/settings/settings.hpp"

namespace feelsim::twin {

struct PadState {
  bool jump = false;
  int steer = 0;
};

/// A short list of inputs, such as a tap or a run and a stop, that both the game and the built-in body play. It begins
/// at rest on a floor. In a `fall`, the floor is taken away.
struct TestMove {
  Movement movement = Movement::jump;
  std::string name;
  std::vector<PadState> frames;

  bool goesAcross() const { return movement == Movement::run || movement == Movement::steering; }
};

/// How many frames the game's jump takes. The test moves are timed to fit it.
struct JumpTiming {
  int second = 60;
  int rise = 20;  ///< The frames that a held jump takes to peak.
  int flight = 40;
  int tap = 1;  ///< The shortest press that the game is sure to see.
  bool hasAirJump = false;
};

std::vector<TestMove> movesToFit(const JumpTiming& timing);

/// Returns the moves on which a fitted twin is checked. They are timed differently from `movesToFit`, and mix movements
/// that those keep apart. Each adds at most one movement to the moves before it.
std::vector<TestMove> movesToValidate(const JumpTiming& timing);

}  // namespace feelsim::twin
