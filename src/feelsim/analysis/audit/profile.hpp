// What must be known of a controller at one rate before it can be judged fairly. All times are in frames.
#pragma once

#include "feelsim/analysis/audit/probe.hpp"

namespace feelsim::audit {

/// A jump may come this long after the frame that allows it, since many controllers read last frame's ground.
inline constexpr int graceFrames = 1;

struct Profile {
  double fps = 60;
  int groundLag = 0;        ///< Ground that ends this soon after a jump is a lingering flag, not a landing.
  int allowedAirJumps = 0;  ///< As stated; may be `unlimited`.
  int horizon = 0;          ///< A window that reaches this age is taken never to close.
  int recovery = 0;         ///< For this long after a jump, the controller may ignore the ground.

  int settle = 0;   ///< From spawning on a floor to standing on it.
  int fallLag = 0;  ///< From losing the floor to sensing that.
  int landLag = 0;  ///< From getting it back to sensing that.
  int flight = 0;   ///< From a jump to the landing, where the controller leaves a floor by itself.
  bool jumps = false;
  int latency = 0;
  int airJumps = 0;  ///< Those of the allowed ones that it makes.
  int airJumpGap = 2;
  bool repeatsWhileHeld = false;

  /// A script in which the character stands, long enough that a press can arrive on its last frame.
  Probe standing(double start = 0) const { return Probe{fps, start}.ground(settle + latency + 2); }

  /// Makes a press that reaches the controller on frame `arrival`.
  void press(Probe& probe, int arrival, int heldFor = 1) const { probe.hold(arrival - latency, heldFor); }

  /// Appends frames in the air, with `count` taps far enough apart for air jumps.
  void tapInAir(Probe& probe, int count) const;
};

/// Throws `Error` if the controller never senses the floor.
Profile measureProfile(Subject& subject, double fps, int groundLag);

}  // namespace feelsim::audit
