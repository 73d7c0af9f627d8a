#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("the default buffer holds a press for seven frames at 60 fps", "[core]") {
  CHECK(Play("jump -*6 grounded").jumps() == "7:ground");
  CHECK(Play("jump -*7 grounded").fates() == "expired@8");
}

TEST_CASE("default coyote time lasts six frames from the last grounded one", "[core]") {
  CHECK(Play("grounded -*5 jump").jumps() == "6:coyote");
  CHECK(Play("grounded -*6 jump").fates() == "pending@7");
  CHECK(Play("grounded -*5 jump", "boundary=exclusive").fates() == "pending@6");
}

TEST_CASE("a script that starts in the air has no coyote time", "[core]") {
  CHECK(Play("jump", "wallJumps=1 wallCoyote=1").fates() == "pending@0");
}

TEST_CASE("a press on the ground fires with every window at zero", "[core]") {
  CHECK(Play("grounded+jump", "buffer=0 coyote=0 boundary=exclusive").trace() == "0*^");
}

TEST_CASE("on uneven frames, seconds follow the clock and frames the count", "[core]") {
  CHECK(Play("jump grounded+@0.2", "buffer=0.1").fates() == "expired@1");
  CHECK(Play("jump grounded+@0.2", "buffer=1f").fates() == "fired@1");
  CHECK(Play("jump @0.001 grounded+@0.002", "buffer=0.01").fates() == "fired@2");
  CHECK(Play("jump @0.001 grounded+@0.002", "buffer=1f").fates() == "expired@2");
}

TEST_CASE("a held button jumps once", "[core]") { CHECK(Play("grounded+_jump*20").jumps() == "0:ground"); }

TEST_CASE("a new press replaces the waiting one, unless that has already ended", "[core]") {
  CHECK(Play("jump - jump - grounded*3", "buffer=2f").fates() == "replaced@2 fired@4");
  CHECK(Play("jump - jump", "buffer=1f").fates() == "expired@2 pending@2");
  CHECK(Play("grounded+jump+jump grounded").trace() == "0**^ 1");
  CHECK(Play("jump grounded+jump").fates() == "replaced@1 fired@1");
}

TEST_CASE("requireHold loses a press once the button is up", "[core]") {
  CHECK(Play("jump*2 grounded", "requireHold=true").fates() == "released@2");
  CHECK(Play("jump*2 grounded+_jump", "requireHold=true").fates() == "fired@2");
  CHECK(Play("jump*2 grounded").fates() == "fired@2");
  CHECK(Play("jump*2 -", "requireHold=true buffer=1f").fates() == "expired@2");
}

TEST_CASE("while busy nothing fires and the press goes on ageing", "[core]") {
  CHECK(Play("grounded+busy+jump*3 grounded", "buffer=3f").jumps() == "3:ground");
  CHECK(Play("grounded+busy+jump*3 grounded", "buffer=2f").fates() == "expired@3");
  CHECK(Play("grounded+busy+jump -").jumps() == "1:coyote");
}

TEST_CASE("the kinds are tried as ground, coyote, wall, air", "[core]") {
  const std::string all = "airJumps=1 wallJumps=1";
  CHECK(Play("grounded+wall+jump", all).jumps() == "0:ground");
  CHECK(Play("grounded wall+jump wall+jump wall+jump wall+jump", all).jumps() == "1:coyote 2:wall 3:air");
}

TEST_CASE("air jumps start full, run out, and are refilled by the ground alone", "[core]") {
  CHECK(Play("jump jump jump", "airJumps=2").jumps() == "0:air 1:air");
  CHECK(Play("jump grounded - jump", "airJumps=1 coyote=0").jumps() == "0:air 3:air");
  CHECK(Play("jump wall jump", "airJumps=1").jumps() == "0:air");
}

TEST_CASE("wall jumps start full, run out, and are refilled by the ground", "[core]") {
  CHECK(Play("wall+jump").fates() == "pending@0");
  CHECK(Play("wall+jump wall+jump", "wallJumps=1").jumps() == "0:wall");
  CHECK(Play("wall+jump grounded wall+jump", "wallJumps=1 coyote=0").jumps() == "0:wall 2:wall");
}

TEST_CASE("an allowance of 255 ends, and an unlimited one does not", "[core]") {
  std::string frames = "wall+jump";
  for (int i = 1; i < 300; ++i) frames += " wall+jump";
  const std::string setting = GENERATE("airJumps", "wallJumps");
  CHECK(Play(frames, setting + "=255").outcome.jumps.size() == 255);
  CHECK(Play(frames, setting + "=unlimited").outcome.jumps.size() == 300);
}

TEST_CASE("wallCoyote allows a wall jump after leaving the wall", "[core]") {
  CHECK(Play("wall jump", "wallJumps=1").fates() == "pending@1");
  CHECK(Play("wall - jump", "wallJumps=1 wallCoyote=2f").jumps() == "2:wall");
  CHECK(Play("wall - - jump", "wallJumps=1 wallCoyote=2f").fates() == "pending@3");
}

TEST_CASE("a jump of any kind forgets the last ground and wall", "[core]") {
  const std::string settings = "wallJumps=unlimited wallCoyote=9f";
  CHECK(Play("grounded+wall+jump jump", settings).jumps() == "0:ground");
  CHECK(Play("wall jump jump", settings).jumps() == "1:wall");
}

TEST_CASE("takeoffGuard ignores a lingering ground flag, and is always inclusive", "[core]") {
  const std::string frames = "grounded+jump grounded+jump grounded*3";
  CHECK(Play(frames).jumps() == "0:ground 1:ground");
  CHECK(Play(frames, "takeoffGuard=0f").jumps() == "0:ground 1:ground");
  CHECK(Play(frames, "takeoffGuard=2f").jumps() == "0:ground 3:ground");
  CHECK(Play(frames, "takeoffGuard=2f boundary=exclusive").jumps() == "0:ground 3:ground");
}

TEST_CASE("guarded ground gives neither coyote time nor a refill", "[core]") {
  CHECK(Play("grounded+jump grounded - jump", "takeoffGuard=1f").jumps() == "0:ground");
  CHECK(Play("jump grounded - jump", "takeoffGuard=1f airJumps=1").jumps() == "0:air");
}

}  // namespace feelsim::test
