// A small game with a falling body and, if wanted, a fixed tick. Each switch plants one fault.
#pragma once

#include "feelsim/script/run/runner.hpp"

namespace feelsim::test {

/// Faults, and designs that look like them, which show only with other keys, fields or histories.
enum class Twist {
  none,
  steeringEndsRise,
  steeringEatsPress,
  turningSpendsAirJump,
  runningLowersJump,
  runningRaisesJump,
  dashRefillsAirJumps,
  dashRefillsOnce,
  dashSpendsAirJump,
  dashShutsOutJump,
  dashBlocksJump,
  dashLeavesLowGravity,
  dashIsMode,
  dashIsJump,
  dashCrashes,
  wallEndsRise,
  wallRefillsAirJumps,
  releaseCutsSpring,
  jumpReplacesSpring,
  onlyRunGivesCoyote,
  onlyFirstRestGivesCoyote,
  holeInCoyote,
  holeInBuffer,
  holeAtApex,
  tapLosesAirJumps,
  holdLosesAirJumps,
  bufferLosesAirJumps,
  ledgeLosesAirJumps,
  landingKeepsAirJumpsSpent,
  landingKeepsHeavyFall,
  snapsToFloor,
  lateReleaseBoosts,
  runsByFrame,
  slidesByFrame,
  drainsInAirByFrame,
  owesLostPresses,
  takesPressWhileDead,
  noWallCoyote,
};

/// Its windows are 0.1 s. A held jump rises 100, and a release halves the upward speed. It runs at 200, and a dash of
/// 0.15 s ends a rise.
class BodyGame : public Runner {
 public:
  Outcome run(const Trial& trial) override;

  double tickRate = 0;  ///< 0 for a step on each frame.
  bool tellsTickRate = false;
  int airJumps = 0;
  double coyote = 0.1;
  bool heedsFlags = false;  ///< Walls, springs, pauses, hit-stop and respawns.
  Twist twist = Twist::none;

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
