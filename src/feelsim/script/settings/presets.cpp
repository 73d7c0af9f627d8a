// Named sets of values, from games whose sources are public.
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim {
namespace {

std::vector<std::pair<std::string, std::string>> celesteMovement() {
  return {{"buffer", "0.08"},
          {"coyote", "0.1"},
          {"boundary", "exclusive"},
          {"requireHold", "true"},
          {"wallJumps", "unlimited"},
          {"dashes", "1"},
          {"queue.actions", "dash"},
          {"queue.actions.dash.window", "0.08"},
          {"queue.actions.dash.cooldown", "0.2"},
          {"body.width", "1"},
          {"body.height", "1.375"},
          {"body.gravity", "112.5"},
          {"body.jumpSpeed", "13.125"},
          {"body.sustainTime", "0.2"},
          {"body.holdGravity", "1"},
          {"body.releaseCut", "1"},
          {"body.apexSpeed", "5"},
          {"body.apexGravity", "0.5"},
          {"body.fastFall", "1"},
          {"body.maxFallSpeed", "20"},
          {"body.cornerCorrection", "0.5"},
          {"body.runSpeed", "11.25"},
          {"body.runAcceleration", "125"},
          {"body.groundFriction", "22.2"},
          {"body.airControl", "81.25"},
          {"body.airDrag", "14.4"},
          {"body.landingScale", "1"},
          {"body.dashSpeed", "30"},
          {"body.dashTime", "0.15"},
          {"body.dashEndScale", "0.667"},
          {"body.dashAim", "held"},
          {"body.groundDash", "true"},
          {"body.wallSlideSpeed", "2.5"},
          {"body.wallJumpAway", "16.25"},
          {"body.wallJumpUp", "13.125"},
          {"body.wallJumpTime", "0.16"}};
}

/// Turns off every default that shapes a jump or a run. A rate of a million acts at once, in tiles and in pixels alike.
std::vector<std::pair<std::string, std::string>> plainMovement() {
  return {{"body.holdGravity", "1"},      {"body.releaseCut", "1"},    {"body.fastFall", "1"},
          {"body.airJumpScale", "1"},     {"body.landingScale", "1"},  {"body.groundFriction", "1000000"},
          {"body.airControl", "1000000"}, {"body.airDrag", "1000000"}, {"body.wallSlideSpeed", "off"}};
}

}  // namespace

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all{
      {"none", {}, "The defaults."},
      {"naive", {{"buffer", "0"}, {"coyote", "0"}, {"queue.window", "0f"}}, "No forgiveness."},
      {"celeste",
       {{"buffer", "0.08"},
        {"coyote", "0.1"},
        {"boundary", "exclusive"},
        {"requireHold", "true"},
        {"wallJumps", "unlimited"}},
       "Read from the game's source, the buffer from an unofficial copy. The game was not run."},
      {"celeste-classic",
       {{"buffer", "3f"}, {"coyote", "5f"}, {"wallJumps", "unlimited"}},
       "Read from the game's source; it runs at 30 fps. The game was not run.",
       30},
      {"supertux",
       {{"buffer", "0.25"}, {"coyote", "0.1"}, {"boundary", "exclusive"}, {"requireHold", "true"}},
       "Read from the game's source. The game was not run."},
      {"celeste-movement", celesteMovement(),
       "celeste, and the constants of its published Player.cs in tiles of 8 pixels. Friction and drag stop in the same "
       "distance, but on another curve. It leaves out climbing and stamina, the boost that a jump gives a run, fast "
       "falls, the growing wall slide, the dash's freeze, its weaker end upwards, and the jumps out of it. Gravity "
       "halves at the apex even with jump up. The game was not run."},
      {"plain", plainMovement(),
       "A body with only gravity, a jump and instant running. Give it your game's width, height, gravity, jumpSpeed "
       "and runSpeed, in any units."},
  };
  return all;
}

}  // namespace feelsim
