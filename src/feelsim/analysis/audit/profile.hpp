// What must be known of a controller at one rate before it can be judged fairly. All times are in frames.
#pragma once

#include <algorithm>

#include "feelsim/analysis/audit/probe.hpp"

namespace feelsim::audit {

/// For how many frames a script touches a wall.
inline constexpr int wallContact = 3;

/// The delays and allowances of a controller at one frame rate, which are measured first. Every later probe is timed by
/// them, so that a slow or lenient controller is not mistaken for a faulty one.
struct ControllerProfile {
  double fps = 60;
  int groundLag = 0;        ///< Ground that ends this soon after a jump is a lingering flag, not a landing.
  int allowedAirJumps = 0;  ///< As stated, or else as counted; may be `unlimited`.
  int horizon = 0;          ///< A window that reaches this age is taken never to close.
  int recovery = 0;         ///< For this long after a jump, the controller may ignore the ground.

  int settle = 0;   ///< The time from spawning on a floor to standing on it.
  int fallLag = 0;  ///< The time from losing the floor to sensing that.
  int landLag = 0;  ///< The time from getting the floor back to sensing that.
  int flight = 0;   ///< The time from a jump to its landing, or 0 if the controller never leaves a floor by itself.
  bool tellsPlaces = false;
  bool jumps = false;
  int latency = 0;   ///< The shortest delay from a press to its jump.
  int slack = 0;     ///< How much longer a press may wait for the controller's next tick.
  int airJumps = 0;  ///< The air jumps that the controller makes long after every take-off.
  bool airJumpsEnd = true;
  int airJumpGap = 2;
  bool repeatsWhileHeld = false;
  int firstHold = 1;      ///< How long a jump from the ground must be held to keep its air jumps.
  int firstAirJumps = 0;  ///< The air jumps after the very first jump. They should not exceed `airJumps`.
  int ledgeAirJumps = 0;  ///< The air jumps that are left after walking off a ledge.
  int runUp = 0;          ///< How long a script runs before a ledge. It is 0 unless only a run gives coyote time.
  /// The direction to hold for a wall jump, or 0 for none. Empty if no wall jump was seen.
  std::optional<int> wallSteer = {};
  bool wallRefills = false;  ///< A press fires long after a wall, so the wall's own window cannot be told.

  /// A jump may come this long after the frame that allows it, since many controllers read last frame's ground.
  int grace() const { return 1 + slack; }

  /// A script in which the character stands, long enough that a press can arrive on its last frame.
  Probe standing(double start = 0) const { return Probe{fps, start}.ground(settle + latency + 2); }

  /// Makes a press that reaches the controller on frame `arrival`. It is held at least until the next tick.
  void press(Probe& probe, int arrival, int heldFor = 1) const {
    probe.hold(arrival - latency, std::max(heldFor, 1 + slack));
  }

  /// Appends frames in the air, with `count` taps far enough apart for air jumps.
  void tapInAir(Probe& probe, int count) const;

  /// A jump from standing that is held for `heldFor` frames, and `frames` in the air after it.
  Probe jumping(int heldFor, int frames) const;

  /// Returns a script with a jump, a landing, and another jump.
  Probe secondJump() const;

  /// Returns a script with a jump, every air jump, and a fall after which no press should fire.
  Probe spentInAir(double start = 0) const;
};

/// Measures as much of the profile as is needed to make a standing jump. Throws `Error` if the controller never senses
/// the floor.
ControllerProfile measureStanding(ControllerUnderTest& controller, double fps, int groundLag);

/// Completes a profile from `measureStanding`. Walls are tried only if the controller `isToldOfWalls`.
ControllerProfile measureProfile(ControllerUnderTest& controller, ControllerProfile profile, bool isToldOfWalls);

}  // namespace feelsim::audit
