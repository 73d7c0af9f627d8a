#include "feelsim/script/input/script.hpp"

namespace feelsim {

const std::vector<NamedFlag>& namedFlags() {
  static const std::vector<NamedFlag> flags{
      {"grounded", flag::grounded, "The body is on the ground."},
      {"wall", flag::wall, "The body touches a wall."},
      {"busy", flag::busy, "The character cannot act. Nothing fires, and waiting presses go on ageing."},
      {"paused", flag::paused, "The game is paused. Time stops, and waiting and new presses are dropped."},
      {"frozen", flag::frozen, "Hit-stop. Time stops, and new presses go to the next running frame."},
      {"reset", flag::reset, "A respawn. Waiting presses are dropped, and the last ground and wall are forgotten."},
      {"jumped", flag::jumped, "In recorded play, the game itself jumped. It never affects the rules."},
      {"facing", flag::facingLeft, "The way the character faces, which mirrors commands. A lane is on for left."},
      {"bounce", flag::bounce,
       "Thrown up, as by a spring. Air jumps and dashes come back, and the last ground is forgotten."},
  };
  return flags;
}

std::vector<Instant> runningTimes(const Script& script) {
  std::vector<Instant> times(script.frameCount());
  RunningClock clock;
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    times[frame] = clock.advance(script.times[frame], (script.flags[frame] & flag::stopped) == 0);
  }
  return times;
}

}  // namespace feelsim
