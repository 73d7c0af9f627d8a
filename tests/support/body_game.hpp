// A small game with a falling body and, if wanted, a fixed tick. Each switch plants one fault.
#pragma once

#include "feelsim/script/run/runner.hpp"

namespace feelsim::test {

/// Its windows are 0.1 s. A held jump rises 100, and a release halves the upward speed.
class BodyGame : public Runner {
 public:
  Outcome run(const Trial& trial) override;

  double tickRate = 0;  ///< 0 for a step on each frame.
  bool tellsTickRate = false;
  int airJumps = 0;
  double coyote = 0.1;
  bool heedsFlags = false;  ///< Walls, pauses, hit-stop and respawns.

  bool dropsPressBetweenTicks = false;
  bool addsJumpToFall = false;
  bool cutsOnlyOnRelease = false;
  bool pullsByFrame = false;
  bool keepsCoyoteAfterJump = false;
  bool spawnsWithGround = false;
  bool takesPressInPause = false;
  bool dropsPressInHitStop = false;
  bool keepsPressOnRespawn = false;
  bool keepsWallAfterJump = false;
  bool expiresBeforeLooking = false;  ///< A long frame then ends a press that was made on it.
};

}  // namespace feelsim::test
