// Running, air control, the dash, walls and the animation states.
#include <cmath>

#include "world/world_play.hpp"

namespace feelsim::test {
namespace {

/// The body starts high up, touching a wall on its right.
const std::string besideWall = R"({"start": [0.7, 50], "solids": [{"x": 1, "y": 0, "width": 1, "height": 99}]})";

TEST_CASE("rates mean the same at every frame rate", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const auto speed = [&](const std::string& world, const std::string& frames, const std::string& settings) {
    return WorldPlay(world, frames, integrator + settings, fps).last().velocity.x;
  };
  const std::string brief = lasting("_right", 1.0 / 6, fps);
  const std::string steady = lasting("_right", 1, fps);
  const std::string coasting = steady + ' ' + lasting("-", 1.0 / 6, fps);
  CHECK(speed(flatWorld, "_left", "body.runSpeed=5") == about(-5));
  CHECK(speed(flatWorld, brief, "body.runAcceleration=12") == about(2));
  CHECK(speed(flatWorld, steady, "body.runAcceleration=12") == about(8));
  CHECK(speed(flatWorld, coasting, "body.groundFriction=6") == about(8 * std::exp(-1.0)));
  CHECK(speed(flatWorld, coasting, "body.groundFriction=0") == about(8));
  CHECK(speed(skyWorld, brief, "") == about(5));
  CHECK(speed(skyWorld, brief, "body.airControl=6") == about(1));
  CHECK(speed(skyWorld, steady, "") == about(8));
  CHECK(speed(skyWorld, steady, "body.maxAirSpeed=11") == about(11));
  CHECK(speed(skyWorld, coasting, "body.airDrag=12") == about(8 * std::exp(-2.0)));
  CHECK(speed(flatWorld, "_right jump+_right", "body.maxAirSpeed=3") == about(3));
}

TEST_CASE("a speed may ease to its target, brake evenly and turn faster", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const auto speed = [&](const std::string& world, const std::string& frames, const std::string& settings) {
    return WorldPlay(world, frames, integrator + settings, fps).last().velocity.x;
  };
  const std::string brief = lasting("_right", 1.0 / 6, fps);
  const std::string steady = lasting("_right", 1, fps) + ' ';
  CHECK(speed(flatWorld, brief, "body.runEase=6") == about(8 - 8 * std::exp(-1.0)));
  CHECK(speed(skyWorld, brief, "body.airEase=12") == about(8 - 8 * std::exp(-2.0)));
  CHECK(speed(flatWorld, steady + lasting("-", 1.0 / 6, fps), "body.runDeceleration=18") == about(5));
  CHECK(speed(skyWorld, steady + lasting("-", 1.0 / 6, fps), "body.airDeceleration=6") == about(7));
  CHECK(speed(flatWorld, steady + lasting("_left", 1.0 / 6, fps), "body.runAcceleration=12 body.turnScale=3") ==
        about(2));
}

TEST_CASE("a jump may add speed, and keep the ground's grip for a while", "[world]") {
  const auto speed = [](const std::string& frames, const std::string& settings) {
    return WorldPlay(flatWorld, frames, "body.runAcceleration=60 body.airControl=0 body.airDrag=0 " + settings)
        .last()
        .velocity.x;
  };
  CHECK(speed("jump+_right _right*5", "") == about(0));
  CHECK(speed("jump+_right _right*5", "body.gripTime=2f") == about(2));
  CHECK(speed("jump+_right _right*5", exactArc + "body.gripTime=25ms") == about(1.5));
  CHECK(speed("jump+_left _left*5", "body.jumpBoost=3") == about(-3));
  CHECK(speed("jump _right*5", "body.jumpBoost=3") == about(0));
  CHECK(speed("jump+_right -*3 jump", "body.jumpBoost=3 airJumps=1 body.airJumpBoost=2") == about(6));
}

TEST_CASE("a release may cap the rise, and a fall may begin early or late", "[world]") {
  const auto rise = [](const std::string& world, const std::string& frames, const std::string& settings) {
    return WorldPlay(world, frames, plainJump + "body.gravity=60 " + settings).last().velocity.y;
  };
  CHECK(rise(flatWorld, "jump -", "body.releaseSpeed=5") == about(4));
  CHECK(rise(flatWorld, "jump -", "body.releaseSpeed=20") == about(10));
  CHECK(rise(flatWorld, "jump -*3", "body.fallGravity=3 body.fallFrom=10.5") == about(4));
  CHECK(rise(flatWorld, "jump", "body.gravityFirst=true") == about(12));
  CHECK(rise(flatWorld, "jump _jump -", "body.gravityFirst=true body.releaseCut=0.5") == about(5));
  CHECK(rise(flatWorld, "jump _jump -", "body.releaseCut=0.5") == about(4));
  CHECK(rise(skyWorld, "-*2", "body.fallGravity=3") == about(-6));
  CHECK(rise(skyWorld, "-*2", "body.fallGravity=3 body.fallFrom=-0.1") == about(-4));
}

TEST_CASE("a body that slides is slower uphill only", "[world]") {
  const auto covered = [](const std::string& frames) {
    const std::string ramp =
        R"({"start": [49.7, 25], "solids": [{"x": 0, "y": 0, "width": 100, "height": 50, "type": "slopeUp"}]})";
    return WorldPlay(ramp, frames, "body.slopeSpeed=slide").body().distance;
  };
  CHECK(covered("_right*60") == about(8 / 1.25, 1e-3));
  CHECK(covered("_left*60") == about(-8, 1e-3));
}

TEST_CASE("the exact integrator covers the same distance at every rate", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string frames = lasting("_right", 1, fps) + ' ' + lasting("-", 0.5, fps);
  const double coast = 4 * (1 - std::exp(-1.0));
  CHECK(WorldPlay(flatWorld, frames, exactArc + "body.runAcceleration=20 body.groundFriction=2", fps).body().distance ==
        about(6.4 + coast));
  CHECK(WorldPlay(skyWorld, frames, exactArc + "body.airControl=20 body.airDrag=2", fps).body().distance ==
        about(6.4 + coast));
}

TEST_CASE("landing takes a share of the speed", "[world]") {
  const std::string slippery = "body.airDrag=0 body.groundFriction=0 ";
  CHECK(WorldPlay(flatWorld, "_right jump -*60", slippery).last().velocity.x == about(6.4));
  CHECK(WorldPlay(flatWorld, "_right jump -*60", slippery + "body.landingScale=0.25").last().velocity.x == about(2));
}

TEST_CASE("latency delays steering and the dash as it does the jump", "[world]") {
  const std::string frames = "_right*5 jump+_right*9 _left*4 dash _down*50";
  const WorldPlay prompt(flatWorld, frames, "airJumps=1");
  const WorldPlay late(flatWorld, frames, "airJumps=1 latency=3");
  CHECK(late.at(2).position.x == 0);
  for (Frame frame = 0; frame < 60; ++frame) {
    CHECK(late.at(frame + 3).position.x == about(prompt.at(frame).position.x));
    CHECK(late.at(frame + 3).position.y == about(prompt.at(frame).position.y));
  }
}

TEST_CASE("steering keys skip the queue, and opposite ones cancel", "[world]") {
  const WorldPlay play(flatWorld, "left+right+down+dash+slash*5");
  CHECK(play.actions() == "0:slash");
  CHECK(play.body().distance == 0);
}

TEST_CASE("a dash flies level the way the body faces, and spends an air jump", "[world]") {
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  const WorldPlay play(skyWorld, "_left dash+_left _right*12 jump -*10", integrator + "airJumps=1 body.maxAirSpeed=4");
  CHECK(play.at(9).position.x - play.at(0).position.x == about(-15 * 0.15));
  CHECK(play.at(9).position.y == play.at(0).position.y);
  CHECK(play.at(10).position.y < play.at(0).position.y);
  CHECK(play.jumps().empty());
  const WorldPlay tuned(skyWorld, "dash -*3", integrator + "airJumps=1 body.dashSpeed=30 body.dashTime=2f");
  CHECK(tuned.at(1).position.x == about(1));
  CHECK(tuned.at(2).state == Animation::fall);
}

TEST_CASE("a dash needs the air, an air jump and a free character", "[world]") {
  CHECK(WorldPlay(flatWorld, "dash -*5", "airJumps=1").states() == "idle");
  CHECK(WorldPlay(skyWorld, "dash -*5").states() == "fall");
  CHECK(WorldPlay(skyWorld, "dash+busy -*5", "airJumps=1").states() == "fall");
  CHECK(WorldPlay(skyWorld, "dash -*15 dash -*5", "airJumps=1").states() == "dash fall");
}

TEST_CASE("steering into a wall slows the fall", "[world]") {
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  CHECK(WorldPlay(besideWall, "_right*60", integrator).last().velocity.y == about(-2));
  CHECK(WorldPlay(besideWall, "-*30 _right", integrator + "body.wallSlideSpeed=3").last().velocity.y == about(-3));
  CHECK(WorldPlay(besideWall, "_right*60", integrator + "body.wallSlideSpeed=off").last().velocity.y == about(-25));
  CHECK(WorldPlay(besideWall, "-*60", integrator).last().velocity.y == about(-25));
}

TEST_CASE("a wall jump pushes away, and ignores steering for a while", "[world]") {
  const std::string settings = plainJump + "wallJumps=1 ";
  const WorldPlay play(besideWall, "_right*5 jump+_right*10", settings);
  CHECK(play.jumps() == "5:wall");
  CHECK(play.at(5).velocity.y == about(12 - 25.0 / 60));
  CHECK(play.at(10).velocity.x == about(-15));
  CHECK(play.at(11).velocity.x == about(-14.5));
  const WorldPlay tuned(besideWall, "jump+_right",
                        settings + "body.wallJumpAway=4 body.wallJumpUp=6 body.wallJumpTime=0");
  CHECK(tuned.last().velocity.x == about(-3.5));
  CHECK(tuned.last().velocity.y == about(6 - 25.0 / 60));
  CHECK(WorldPlay(besideWall, "_left*3 jump", settings + "wallCoyote=5f").last().velocity.x == about(-15));
  CHECK(WorldPlay(besideWall, "_right*5 jump").jumps().empty());
}

TEST_CASE("every state can be reached", "[world]") {
  CHECK(WorldPlay(flatWorld, "- _right*5 jump*20 -*90").states() == "idle run jump fall land idle");
  CHECK(WorldPlay(besideWall, "-*3 _right*3 _left dash -*20", "airJumps=1").states() ==
        "fall wallSlide fall dash fall");
}

TEST_CASE("the land state lasts for landTime", "[world]") {
  const auto landFrames = [](const std::string& settings) {
    const WorldPlay play(flatWorld, "jump -*90", settings);
    return std::count_if(play.outcome.bodies.begin(), play.outcome.bodies.end(),
                         [](const BodySample& sample) { return sample.state == Animation::land; });
  };
  CHECK(landFrames("") == 6);
  CHECK(landFrames("body.landTime=15f") == 15);
  CHECK(landFrames("body.landTime=0") == 0);
}

}  // namespace
}  // namespace feelsim::test
