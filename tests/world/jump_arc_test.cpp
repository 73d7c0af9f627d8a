// How high and how long a jump goes.
#include "world/world_play.hpp"

namespace feelsim::test {
namespace {

double apexOf(const std::string& frames, const std::string& settings = "", double fps = 60) {
  return WorldPlay(flatWorld, frames, settings, fps).body().apex;
}

TEST_CASE("apexes equal those of the reference controllers", "[world]") {
  CHECK(apexOf("jump*120", plainJump + "body.gravity=9.8 body.jumpSpeed=8") == about(3.1987, 5e-5));
  CHECK(apexOf("jump*120") == about(3.8556, 5e-5));
  CHECK(apexOf("jump*3 -*120") == about(1.1795, 5e-5));
  const WorldPlay thrice(flatWorld, "- jump -*18 jump -*19 jump -*9 jump -*120", plainJump + "airJumps=2");
  CHECK(thrice.body().apex == about(5.9856, 5e-5));
  CHECK(thrice.jumps() == "1:ground 20:air 40:air");
}

TEST_CASE("the exact arc is the same at every rate, and euler's is lower by half a step", "[world]") {
  const double fps = GENERATE(7.0, 30.0, 60.0, 120.0, 144.0);
  const std::string jump = plainJump + "body.jumpSpeed=600 body.gravity=1800";
  const WorldPlay exact(flatWorld, lasting("jump", 1, fps), exactArc + jump, fps);
  CHECK(exact.body().apex == about(100));
  CHECK(exact.body().airTime == about(2.0 / 3, 1 / (fps * fps)));
  if (fps >= 30) CHECK(apexOf(lasting("jump", 1, fps), jump, fps) == about(100 - 300 / fps));
}

TEST_CASE("holding longer never gives a lower jump", "[world]") {
  const std::string style = GENERATE(as<std::string>(), "", plainJump + "body.sustainTime=0.2",
                                     plainJump + "body.releaseGravity=3", exactArc);
  double before = 0;
  for (int held = 1; held <= 45; ++held) {
    const double apex = apexOf("jump*" + std::to_string(held) + " -*90", style);
    CAPTURE(style, held);
    CHECK((held <= 12 ? apex > before : apex >= before - 1e-9));
    before = apex;
  }
}

TEST_CASE("a buffered tap goes no higher than a direct one", "[world]") {
  const WorldPlay buffered(R"({"start": [0, 0.02]})", "jump -*60");
  REQUIRE(buffered.outcome.metrics.bufferedJumps == 1);
  CHECK(buffered.body().apex <= apexOf("jump -*60"));
  CHECK(buffered.body().apex == about(0.6708, 5e-5));  // 6 a second, less 25/60 on each of 14 frames.
}

TEST_CASE("one jump's release does not shorten the next", "[world]") {
  CHECK(apexOf("jump -*60 jump*60") == about(apexOf("jump*60")));
  // Let go while falling, and pressed again just before the ground.
  const WorldPlay buffered(R"({"start": [0, 0.2]})", "jump*2 - jump*80");
  REQUIRE(buffered.outcome.metrics.bufferedJumps == 1);
  CHECK(buffered.body().apex == about(apexOf("jump*60")));
  const WorldPlay doubled(flatWorld, "jump*2 - jump*60", "airJumps=1 body.airJumpScale=1");
  CHECK(doubled.body().apex == about(doubled.at(2).position.y + apexOf("jump*60")));
}

TEST_CASE("each way of shaping a jump gives the height that its formula does", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string held = lasting("jump", 2, fps);
  const std::string released = lasting("jump", 1.0 / 6, fps) + ' ' + lasting("-", 2, fps);
  const auto apex = [&](const std::string& frames, const std::string& settings) {
    return apexOf(frames, exactArc + plainJump + "body.gravity=20 body.jumpSpeed=10 " + settings, fps);
  };
  const double heightAtRelease = 10.0 / 6 - 10.0 / 36;
  const double speedAtRelease = 10 - 20.0 / 6;
  CHECK(apex(held, "") == about(2.5));
  CHECK(apex(held, "body.holdGravity=0.25 body.holdTime=0.4") == about(3.6 + 64.0 / 40));
  CHECK(apex(held, "body.sustainTime=0.21") == about(2.1 + 2.5));
  CHECK(apex(released, "body.sustainTime=0.5") == about(10.0 / 6 + 2.5));
  CHECK(apex(released, "body.releaseCut=0.3") == about(heightAtRelease + 0.09 * speedAtRelease * speedAtRelease / 40));
  CHECK(apex(released, "body.releaseGravity=4") == about(heightAtRelease + speedAtRelease * speedAtRelease / 160));
  CHECK(apex(held, "body.releaseGravity=4 body.releaseCut=0") == about(2.5));
  CHECK(apex(held, "body.apexSpeed=2") == about(96.0 / 40 + 4.0 / 20));
  CHECK(apex(held, "body.apexSpeed=2 body.apexGravity=0.1") == about(96.0 / 40 + 1));
}

TEST_CASE("jumpHeight and timeToApex describe a fully held jump", "[world]") {
  const double fps = GENERATE(30.0, 60.0, 144.0);
  const std::string style = GENERATE(as<std::string>(), plainJump, "", "body.holdTime=1", "body.sustainTime=0.1",
                                     "body.apexSpeed=2", "body.sustainTime=3f body.apexSpeed=9 body.holdGravity=0.2");
  CAPTURE(fps, style);
  const WorldPlay play(flatWorld, lasting("jump", 2, fps), exactArc + "body.jumpHeight=3 body.timeToApex=0.41 " + style,
                       fps);
  CHECK(play.body().apex == about(3));
  CHECK(play.first(PathEventKind::apex).frame == static_cast<Frame>(0.41 * fps));
}

TEST_CASE("an air jump replaces the speed with a share of the launch", "[world]") {
  const std::string settings = exactArc + plainJump + "airJumps=1 ";
  CHECK(WorldPlay(skyWorld, "-*30 jump", settings).last().velocity.y == about(9.6 - 25.0 / 60));
  CHECK(WorldPlay(skyWorld, "-*30 jump", settings + "body.airJumpScale=0.5").last().velocity.y == about(6 - 25.0 / 60));
}

TEST_CASE("a fall is capped, and faster with down held", "[world]") {
  const std::string integrator = GENERATE(as<std::string>(), "", exactArc);
  CHECK(WorldPlay(skyWorld, "-*60", integrator).last().velocity.y == about(-25));
  CHECK(WorldPlay(skyWorld, "-*60", integrator + "body.maxFallSpeed=7").last().velocity.y == about(-7));
  CHECK(WorldPlay(skyWorld, "_down*60", integrator).last().velocity.y == about(-50));
  CHECK(WorldPlay(skyWorld, "_down*60", integrator + "body.fastFall=3").last().velocity.y == about(-75));
  CHECK(apexOf("jump+_down*60", integrator) == about(apexOf("jump*60", integrator)));
}

TEST_CASE("coyote time works off a ledge, and gives one jump", "[world]") {
  // The box's far corner leaves the ledge at x = 1.3, after six frames.
  const std::string ledge = R"({"tiles": ["P.", "#."]})";
  CHECK(WorldPlay(ledge, "_right*10 jump+_right").jumps() == "10:coyote");
  CHECK(WorldPlay(ledge, "_right*10 jump+_right", "coyote=0").jumps().empty());
  CHECK(WorldPlay(ledge, "_right*20 jump+_right").jumps().empty());
  CHECK(WorldPlay(ledge, "_right*8 jump - jump -*20").jumps() == "8:coyote");
  CHECK(WorldPlay(flatWorld, "jump - jump -*10").jumps() == "0:ground");
}

TEST_CASE("a pause or hit-stop holds the body still and leaves its arc alone", "[world]") {
  const std::string stop = GENERATE(as<std::string>(), "paused", "frozen");
  const WorldPlay stopped(flatWorld, "jump*5 _jump+" + stop + "*20 _jump*40");
  CHECK(stopped.at(24).position.y == stopped.at(4).position.y);
  CHECK(stopped.last().position.y == about(WorldPlay(flatWorld, "jump*45").last().position.y));
}

}  // namespace
}  // namespace feelsim::test
