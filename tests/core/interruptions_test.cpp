#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("latency delays presses, and the trace marks them where they were made", "[core]") {
  CHECK(Play("grounded*2 grounded+jump grounded*2", "latency=2").trace() == "0 1 2* 3 4^");
  CHECK(Play("a b -*2", "latency=2").trace() == "0*a 1*b 2^a 3^b");
  CHECK(Play("grounded+jump grounded*120", "latency=120").jumps() == "120:ground");
  CHECK(Play("grounded+jump grounded", "latency=2").fates() == "pending@1");
}

TEST_CASE("latency does not delay ground, wall or busy", "[core]") {
  CHECK(Play("grounded+jump -*3", "latency=2 coyote=0").fates() == "pending@3");
  CHECK(Play("jump - wall", "latency=2 wallJumps=1").jumps() == "2:wall");
  CHECK(Play("a - busy -", "latency=2").actions() == "3:a");
}

TEST_CASE("a press's age counts from when it comes out", "[core]") {
  CHECK(Play("jump -*3 grounded", "latency=3 buffer=1f").fates() == "fired@4");
  CHECK(Play("jump -*4 grounded", "latency=3 buffer=1f").fates() == "expired@5");
}

TEST_CASE("latency delays the release too", "[core]") {
  CHECK(Play("jump*2 - grounded", "latency=2 requireHold=true").fates() == "fired@3");
  CHECK(Play("jump*2 -*2 grounded", "latency=2 requireHold=true").fates() == "released@4");
}

TEST_CASE("a button that changes on every frame comes out whole at the longest latency", "[core]") {
  std::string frames = "jump -";
  for (int i = 1; i < 200; ++i) frames += " jump -";
  const std::vector<HeldChange> changes = Play(frames, "latency=120").outcome.heldChanges;
  REQUIRE(changes.size() == 280);
  CHECK(changes.front().frame == 120);
  CHECK(changes.back().frame == 399);
}

TEST_CASE("a pause or a reset drops every press that waits", "[core]") {
  const std::string stop = GENERATE("paused", "reset");
  CHECK(Play("busy+jump+a " + stop + " grounded").fates() == "dropped@1 dropped@1");
  CHECK(Play("jump+a " + stop + " grounded*3", "latency=2").fates() == "dropped@1 dropped@1");
  const Play kept("frozen+jump " + stop + " grounded");
  CHECK(kept.fates() == "dropped@1");
  CHECK(kept.outcome.presses[0].report.cause == (stop == "paused" ? DropCause::pause : DropCause::reset));
}

TEST_CASE("a paused frame's presses are marked and dropped, whatever else is set", "[core]") {
  const std::string flags = GENERATE("paused", "paused+frozen", "paused+reset");
  const Play play(flags + "+grounded+jump+a grounded+_jump");
  CHECK(play.trace() == "0**a 1");
  CHECK(play.fates() == "dropped@0 dropped@0");
}

TEST_CASE("paused and frozen frames are cut out of every age", "[core]") {
  const std::string stop = GENERATE("paused*50", "frozen*50");
  const std::string one = GENERATE("1f", "17ms");
  CHECK(Play("grounded " + stop + " jump", "coyote=" + one).jumps() == "51:coyote");
  CHECK(Play("grounded " + stop + " - jump", "coyote=" + one).fates() == "pending@52");
  CHECK(Play("wall " + stop + " jump", "wallJumps=1 wallCoyote=" + one).jumps() == "51:wall");
  CHECK(Play("jump " + stop + " grounded+jump grounded", "airJumps=1 takeoffGuard=" + one).jumps() ==
        "0:air 52:ground");
  CHECK(Play("a " + stop + " b -", "queue.busy=2f").actions() == "0:a 52:b");
}

TEST_CASE("the contacts of a stopped frame are not noted", "[core]") {
  CHECK(Play("frozen+grounded jump").fates() == "pending@1");
  CHECK(Play("paused+wall jump", "wallJumps=1 wallCoyote=5f").fates() == "pending@1");
}

TEST_CASE("hit-stop keeps the presses that wait", "[core]") {
  CHECK(Play("busy+jump+a frozen*50 grounded", "buffer=1f queue.window=1f").fates() == "fired@51 fired@51");
}

TEST_CASE("a frozen frame's presses go to the next running frame, ahead of its own", "[core]") {
  CHECK(Play("frozen+a frozen+b c -*2").actions() == "2:a 3:b 4:c");
  CHECK(Play("frozen+jump frozen grounded", "buffer=0").trace() == "0* 1 2^");
  CHECK(Play("frozen+a b -*3", "latency=2").actions() == "3:a 4:b");
  CHECK(Play("- frozen+jump").fates() == "pending@1");
}

TEST_CASE("latency counts running frames", "[core]") { CHECK(Play("a frozen*5 - -", "latency=2").actions() == "7:a"); }

TEST_CASE("at most 1,024 presses are under way", "[core]") {
  std::string presses;
  for (int i = 0; i < 1030; ++i) presses += "+jump";
  const Play play = GENERATE(true, false) ? Play("frozen" + presses) : Play("-" + presses, "latency=1");
  CHECK(play.outcome.metrics.jump.with(Fate::pending) == 1024);
  CHECK(play.outcome.metrics.jump.with(Fate::dropped) == 6);
  CHECK(play.outcome.presses.back().report.cause == DropCause::delayFull);
}

TEST_CASE("a reset forgets the last ground, wall, jump and action", "[core]") {
  CHECK(Play("grounded reset+jump").fates() == "pending@1");
  CHECK(Play("wall reset+jump", "wallJumps=1 wallCoyote=5f").fates() == "pending@1");
  CHECK(Play("grounded+jump reset+grounded+jump", "takeoffGuard=5f").jumps() == "0:ground 1:ground");
  CHECK(Play("a reset+b", "queue.busy=5f").actions() == "0:a 1:b");
  CHECK(Play("grounded reset+paused jump").fates() == "pending@2");
}

TEST_CASE("a reset refills air and wall jumps, and a pause does not", "[core]") {
  CHECK(Play("jump reset+jump", "airJumps=1").jumps() == "0:air 1:air");
  CHECK(Play("wall+jump reset wall+jump", "wallJumps=1").jumps() == "0:wall 2:wall");
  CHECK(Play("jump paused jump", "airJumps=1").jumps() == "0:air");
}

TEST_CASE("a reset frame's own presses count", "[core]") {
  CHECK(Play("reset+grounded+jump+a").fates() == "fired@0 fired@0");
  CHECK(Play("reset+frozen+jump grounded").fates() == "fired@1");
  CHECK(Play("reset+jump grounded", "latency=1").fates() == "fired@1");
}

}  // namespace feelsim::test
