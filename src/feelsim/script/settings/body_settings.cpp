// The `body.` rows of the settings table.
#include "feelsim/base/limits.hpp"
#include "feelsim/script/settings/setting_rows.hpp"

namespace feelsim {

void addBodySettings(TableBuilder& table) {
  using enum SettingType;
  constexpr double most = limits::length;
  table.usualStage = Stage::rules;
  table.add("body.width", number, FEELSIM_FIELD(body.width), "The width of the body's box.").range(0.001, most);
  table.add("body.height", number, FEELSIM_FIELD(body.height), "The height of the body's box.").range(0.001, most);
  table.add("body.gravity", number, FEELSIM_FIELD(body.gravity), "Downward acceleration.").range(0, most);
  table.add("body.jumpSpeed", number, FEELSIM_FIELD(body.jumpSpeed), "Launch speed.").range(0, most);
  table
      .add("body.jumpHeight", numberOrOff, FEELSIM_FIELD(body.jumpHeight),
           "With timeToApex, the height of a fully held jump, in place of gravity and jumpSpeed.")
      .range(0.001, most);
  table.add("body.timeToApex", duration, FEELSIM_FIELD(body.timeToApex),
            "With jumpHeight, how long a fully held jump rises.");
  table
      .add("body.holdGravity", number, FEELSIM_FIELD(body.holdGravity),
           "Gravity factor while jump stays held and the jump is younger than holdTime.")
      .range(0, 100);
  table.add("body.holdTime", duration, FEELSIM_FIELD(body.holdTime), "How long holdGravity can last.");
  table
      .add("body.releaseCut", number, FEELSIM_FIELD(body.releaseCut),
           "Speed factor, once, on the first rising frame with jump up.")
      .range(0, 1);
  table
      .add("body.releaseSpeed", numberOrOff, FEELSIM_FIELD(body.releaseSpeed),
           "The most upward speed that is left after that.")
      .range(0.001, most);
  table
      .add("body.airJumpCut", number, FEELSIM_FIELD(body.airJumpCut),
           "An air jump's own releaseCut. With one, releaseSpeed and releaseGravity leave air jumps alone.")
      .range(0, 1)
      .sameAs("releaseCut");
  table.add("body.sustainTime", duration, FEELSIM_FIELD(body.sustainTime),
            "How long the launch speed is kept while jump stays held. 0 is off.");
  table
      .add("body.releaseGravity", number, FEELSIM_FIELD(body.releaseGravity),
           "Gravity factor for the rest of a rise once jump is up.")
      .range(0, 100);
  table
      .add("body.apexSpeed", numberOrOff, FEELSIM_FIELD(body.apexSpeed),
           "A jump slower than this, up or down, is near its apex.")
      .range(0.001, most);
  table.add("body.apexGravity", number, FEELSIM_FIELD(body.apexGravity), "Gravity factor near the apex.")
      .range(0.01, 100);
  table.add("body.gravityFirst", flag, FEELSIM_FIELD(body.gravityFirst),
            "Under euler, a frame's gravity comes before its launch or cut, and not after.");
  table.add("body.fallGravity", number, FEELSIM_FIELD(body.fallGravity), "Gravity factor while falling.").range(0, 100);
  table
      .add("body.fallFrom", number, FEELSIM_FIELD(body.fallFrom),
           "The upward speed at which fallGravity takes over. Below 0, the body must sink first.")
      .range(-most, most);
  table.add("body.fastFall", number, FEELSIM_FIELD(body.fastFall), "Gravity factor while falling with down held.")
      .range(0, 100);
  table.add("body.maxFallSpeed", numberOrOff, FEELSIM_FIELD(body.maxFallSpeed), "The fastest fall.").range(0.001, most);
  table.add("body.airJumpScale", number, FEELSIM_FIELD(body.airJumpScale), "Launch speed factor of an air jump.")
      .range(0, 100);
  table
      .add("body.jumpBoost", number, FEELSIM_FIELD(body.jumpBoost),
           "Horizontal speed that a ground jump adds, the way that is held.")
      .range(0, most);
  table.add("body.airJumpBoost", number, FEELSIM_FIELD(body.airJumpBoost), "Horizontal speed factor of an air jump.")
      .range(0, 100);
  table
      .add("body.cornerCorrection", numberOrOff, FEELSIM_FIELD(body.cornerCorrection),
           "How far the body steps aside when its head clips a corner, unless it is going the other way at over half "
           "runSpeed.")
      .range(0.001, most);
  table.add("body.runSpeed", number, FEELSIM_FIELD(body.runSpeed), "Horizontal speed on the ground.").range(0, most);
  table
      .add("body.runAcceleration", numberOrOff, FEELSIM_FIELD(body.runAcceleration),
           "How quickly runSpeed is reached. Off is at once.")
      .range(0.001, most);
  table
      .add("body.runEase", numberOrOff, FEELSIM_FIELD(body.runEase),
           "In place of runAcceleration: decay, per second, of the gap to runSpeed.")
      .range(0.001, most);
  table
      .add("body.turnScale", number, FEELSIM_FIELD(body.turnScale),
           "Acceleration factor while steering against the motion, in the air too.")
      .range(0.01, 100);
  table
      .add("body.runDeceleration", numberOrOff, FEELSIM_FIELD(body.runDeceleration),
           "In place of groundFriction: a steady loss of speed, per second.")
      .range(0.001, most);
  table
      .add("body.groundFriction", number, FEELSIM_FIELD(body.groundFriction),
           "Decay of speed on the ground without steering, per second: e^-rate is kept.")
      .range(0, most);
  table.add("body.gripTime", duration, FEELSIM_FIELD(body.gripTime),
            "How long after a jump the body still steers as on the ground.");
  table.add("body.airControl", number, FEELSIM_FIELD(body.airControl), "Acceleration from steering in the air.")
      .range(0, most);
  table
      .add("body.airEase", numberOrOff, FEELSIM_FIELD(body.airEase),
           "In place of airControl: decay, per second, of the gap to the speed asked for.")
      .range(0.001, most);
  table
      .add("body.airDeceleration", numberOrOff, FEELSIM_FIELD(body.airDeceleration),
           "In place of airDrag: a steady loss of speed, per second.")
      .range(0.001, most);
  table
      .add("body.airDrag", number, FEELSIM_FIELD(body.airDrag),
           "Decay, per second, of air speed beyond what the steering asks for.")
      .range(0, most);
  table
      .add("body.maxAirSpeed", numberOrOff, FEELSIM_FIELD(body.maxAirSpeed),
           "The cap on air speed, dashes and wall jumps aside. Off steers up to runSpeed.")
      .range(0.001, most);
  table.add("body.landingScale", number, FEELSIM_FIELD(body.landingScale), "Horizontal speed factor on landing.")
      .range(0, 1);
  table.add("body.landTime", duration, FEELSIM_FIELD(body.landTime), "How long the land state shows.");
  table.add("body.maxSlope", number, FEELSIM_FIELD(body.maxSlope), "The steepest walkable slope, in degrees.")
      .range(0, 89);
  table
      .add("body.normalLaunch", number, FEELSIM_FIELD(body.normalLaunch),
           "The share of a launch that goes along the ground's normal.")
      .range(0, 1);
  table
      .add("body.slopeSpeed", choice, FEELSIM_FIELD(body.slopeSpeed),
           "Whether speed on a slope is measured across or along the ground. slide is slower uphill, as in Godot.")
      .choices({"horizontal", "along", "slide"});
  table.add("body.dropThrough", flag, FEELSIM_FIELD(body.dropThrough),
            "Down with jump on a one-way platform drops through it, and is no jump.");
  table.add("body.dashSpeed", number, FEELSIM_FIELD(body.dashSpeed), "The speed of a dash.").range(0, most);
  table.add("body.dashTime", duration, FEELSIM_FIELD(body.dashTime), "How long a dash ignores gravity and steering.");
  table.add("body.dashEndScale", number, FEELSIM_FIELD(body.dashEndScale), "Speed factor when a dash runs out.")
      .range(0, 1);
  table.add("body.groundDash", flag, FEELSIM_FIELD(controller.rules.dash.onGround), "A dash may start on the ground.");
  table
      .add("body.dashAim", choice, FEELSIM_FIELD(body.dashAim),
           "A dash goes the way faced, or in the one of eight directions that is held.")
      .choices({"facing", "held"});
  table.add("body.springSpeed", number, FEELSIM_FIELD(body.springSpeed), "The upward speed that a spring gives.")
      .range(0.001, most);
  table.add("body.climbSpeed", number, FEELSIM_FIELD(body.climbSpeed), "Speed on a ladder.").range(0, most);
  table
      .add("body.wallSlideSpeed", numberOrOff, FEELSIM_FIELD(body.wallSlideSpeed),
           "The fastest fall while steering into a wall.")
      .range(0.001, most);
  table.add("body.wallJumpAway", number, FEELSIM_FIELD(body.wallJumpAway), "A wall jump's speed away from the wall.")
      .range(0, most);
  table.add("body.wallJumpUp", number, FEELSIM_FIELD(body.wallJumpUp), "A wall jump's upward speed.").range(0, most);
  table.add("body.wallJumpTime", duration, FEELSIM_FIELD(body.wallJumpTime), "How long a wall jump ignores steering.");
  table
      .add("body.integrator", choice, FEELSIM_FIELD(body.integrator),
           "Speed and then position, as most engines do; an arc that is the same at every rate; or euler, but up and "
           "down by the frame's mean speed.")
      .choices({"euler", "exact", "trapezoid"});
  table
      .add("body.takeoffSteering", choice, FEELSIM_FIELD(body.takeoffSteering),
           "On the frame of a jump from the ground, the body steers as usual, keeps its speed across, or loses it.")
      .choices({"steers", "coasts", "stops"});
}

}  // namespace feelsim
