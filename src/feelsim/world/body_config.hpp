// What can be tuned about the body. Lengths are in the level's units, and rates are per second.
#pragma once

#include <cstdint>

#include "feelsim/core/time.hpp"

namespace feelsim {

/// `euler` changes the speed and then the position, as most engines do. `exact` follows the true arc.
/// `trapezoid` is `euler`, but the body rises and falls by the mean of its speeds before and after the frame.
enum class Integrator : std::uint8_t { euler, exact, trapezoid };

/// What happens to horizontal speed on the frame of a jump from the ground. A game's state machine often skips its
/// steering there.
enum class TakeoffSteering : std::uint8_t { steers, coasts, stops };

/// A dash goes the way that the body faces, or in the one of eight directions that is held.
enum class DashAim : std::uint8_t { facing, held };

/// What `runSpeed` measures on a slope. `slide` is horizontal, but uphill only its part along the ground is kept.
enum class SlopeSpeed : std::uint8_t { horizontal, along, slide };

/// Zero is "off" wherever zero would otherwise make no sense. The settings table says what each field does.
struct BodyConfig {
  double width = 0.6;
  double height = 0.9;
  Integrator integrator = Integrator::euler;

  double gravity = 25;
  double jumpSpeed = 12;
  bool gravityFirst = false;
  double jumpHeight = 0;
  Duration timeToApex;
  double holdGravity = 0.5;
  Duration holdTime = Duration::seconds(0.2);
  double releaseCut = 0.5;
  double airJumpCut = -2;  ///< -2 is the settings' `follows`: an air jump is released like any other.
  double releaseSpeed = 0;
  Duration sustainTime;
  double releaseGravity = 1;
  double apexSpeed = 0;
  double apexGravity = 0.5;
  double fallGravity = 1;
  double fallFrom = 0;
  double fastFall = 2;
  double maxFallSpeed = 0;
  double airJumpScale = 0.8;
  double airJumpBoost = 1;
  double jumpBoost = 0;
  double cornerCorrection = 0;

  double runSpeed = 8;
  double runAcceleration = 0;
  double runEase = 0;
  double runDeceleration = 0;
  double turnScale = 1;
  double groundFriction = 13.4;  ///< Keeps 0.8 of the speed over a sixtieth of a second.
  Duration gripTime;
  double airControl = 30;
  double airEase = 0;
  double airDeceleration = 0;
  double airDrag = 3.08;  ///< Keeps 0.95 of the speed over a sixtieth of a second.
  double maxAirSpeed = 0;
  double landingScale = 0.8;
  Duration landTime = Duration::seconds(0.1);
  double maxSlope = 45;
  double normalLaunch = 0;
  TakeoffSteering takeoffSteering = TakeoffSteering::steers;
  SlopeSpeed slopeSpeed = SlopeSpeed::horizontal;
  bool dropThrough = false;

  double dashSpeed = 15;
  Duration dashTime = Duration::seconds(0.15);
  DashAim dashAim = DashAim::facing;
  double dashEndScale = 1;
  double springSpeed = 18;
  double climbSpeed = 5;
  double wallSlideSpeed = 2;
  double wallJumpAway = 15;
  double wallJumpUp = 12;
  Duration wallJumpTime = Duration::seconds(0.1);
};

/// Replaces `gravity` and `jumpSpeed` with the values that give `jumpHeight` and `timeToApex`, if those are set.
/// Returns false if no values do, because a held jump would feel no gravity in that time.
bool deriveJump(BodyConfig& config, double fps);

}  // namespace feelsim
