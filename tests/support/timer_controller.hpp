// A jump controller as games write them, on timers, with a switch for each fault that people report.
#pragma once

#include <cstdint>

#include "feelsim/script/run/runner.hpp"

namespace feelsim::test {

enum class Flaw : std::uint8_t {
  none,
  coyoteNotSpent,
  pressNotSpent,
  heldButtonRepeats,
  bufferNeverExpires,
  noCoyoteOnFirstLedge,
  bufferOnlyAfterJump,
  countsFrames,
  jumpsAtSpawn,
  coyoteNeverExpires,
  eatsPressOnLanding,
  neverJumps,
};

/// It ignores a trial's settings, and reads only the length of a frame, never the time.
class TimerController : public Runner {
 public:
  Outcome run(const Trial& trial) override;

  Flaw flaw = Flaw::none;
  double buffer = 0.12;
  double coyote = 0.09;
  int latency = 0;
  int airJumps = 0;
  double cooldown = 0;          ///< Between any two jumps.
  bool runsDownAtOnce = false;  ///< Timers lose a frame on the one that sets them.

  int settle = 0;     ///< Frames after spawning in which it senses no floor.
  int sensorLag = 0;  ///< Frames by which the sensed ground follows the floor.
  double flight = 0;  ///< Seconds in the air after a jump, though the floor is there.
  int linger = 0;     ///< Frames for which the ground is still sensed at the start of a flight.
};

}  // namespace feelsim::test
