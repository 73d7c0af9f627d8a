// What a character is put through to make its twin.
#pragma once

#include <string>
#include <vector>

#include "feelsim/script/settings/settings.hpp"

namespace feelsim::twin {

struct Buttons {
  bool jump = false;
  int steer = 0;
};

/// It begins at rest on a floor. In a `fall`, the floor is taken away.
struct Exercise {
  Movement movement = Movement::jump;
  std::string name;
  std::vector<Buttons> frames;

  bool goesAcross() const { return movement == Movement::run || movement == Movement::steering; }
};

/// A game's pace in frames, to which the exercises are cut.
struct Pace {
  int second = 60;
  int rise = 20;  ///< Of a held jump.
  int flight = 40;
  int tap = 1;  ///< The shortest press that the game is sure to see.
  bool hasAirJump = false;
};

std::vector<Exercise> exercisesToFit(const Pace& pace);

/// These have other timings, and mix what those keep apart. Each adds one movement to those before it.
std::vector<Exercise> exercisesToCheck(const Pace& pace);

}  // namespace feelsim::twin
