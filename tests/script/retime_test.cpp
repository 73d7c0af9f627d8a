#include "feelsim/script/input/retime.hpp"

#include "support/random_script.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("shift moves the jump button and nothing else", "[script]") {
  CHECK(Play("- jump+a - grounded", "buffer=0 shift=2").trace() == "0 1*a^a 2 3*^");
  CHECK(Play("grounded jump+a -", "coyote=0 shift=-1").trace() == "0*^ 1*a^a 2");
}

TEST_CASE("what shift moves out of the script is gone", "[script]") {
  const std::string shift = GENERATE("shift=-2", "shift=2", "shift=-3", "shift=20000000", "shift=-20000000");
  const Play play("grounded grounded+jump grounded", shift);
  CHECK(play.trace() == "0 1 2");
  CHECK(play.outcome.metrics.jump.presses == 0);
}

TEST_CASE("a hold that shift cuts at the start is not a new press", "[script]") {
  CHECK(Play("grounded+jump*4", "shift=-2").trace() == "0 1 2 3");
}

TEST_CASE("after shift, jump is held exactly where it was held before, moved", "[script]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto script = std::make_shared<const Script>(randomScript(random, {.frames = 20}));
    Settings settings;
    settings.shift = random.between(-22, 22);
    const auto shifted = retime(script, settings);
    std::string expected;
    std::string actual;
    for (int frame = 0; frame < 20; ++frame) {
      const int from = frame - settings.shift;
      const bool held = from >= 0 && from < 20 && HeldCursor(script->heldChanges).at(static_cast<Frame>(from)).has(0);
      expected += held ? '#' : '.';
      actual += HeldCursor(shifted->heldChanges).at(static_cast<Frame>(frame)).has(jumpKey) ? '#' : '.';
    }
    REQUIRE(actual == expected);
  }
}

TEST_CASE("a tap between two ticks reaches the next one, counted as held", "[script]") {
  const Play play("grounded grounded+jump grounded*3", "tickRate=30");
  CHECK(play.trace() == "0 1*^ 2");
  REQUIRE(play.outcome.heldChanges.size() == 2);
  CHECK(play.outcome.heldChanges[0].frame == 1);
  CHECK(play.outcome.heldChanges[1].frame == 2);
}

TEST_CASE("a press reaches one tick where ticks outnumber frames", "[script]") {
  CHECK(Play("grounded grounded+jump grounded", "tickRate=120").trace() == "0 1 2*^ 3 4 5");
}

TEST_CASE("a tick sees only the latest frame's contacts", "[script]") {
  CHECK(Play("jump grounded -", "tickRate=30").trace() == "0* 1");
  CHECK(Play("jump - grounded", "tickRate=30").trace() == "0* 1^");
}

TEST_CASE("ticks go on until the last frame has been seen", "[script]") {
  CHECK(Play("- grounded+jump", "tickRate=1").trace() == "0 1*^");
  CHECK(Play("-*60", "tickRate=50").trial.script->frameCount() == 51);
  CHECK(Play("-*60", "tickRate=100").trial.script->frameCount() == 100);
}

TEST_CASE("ticks count from the first t", "[script]") {
  CHECK(Play("grounded+@1000.007 grounded+jump grounded", "tickRate=60").trace() == "0 1*^ 2");
}

TEST_CASE("latency and frame durations count ticks, and shift counts frames", "[script]") {
  CHECK(Play("grounded+jump*6", "tickRate=30 latency=2").jumps() == "2:ground");
  CHECK(Play("jump -*3 grounded", "tickRate=30 buffer=2f").jumps() == "2:ground");
  CHECK(Play("grounded+jump*6", "tickRate=30 shift=4").jumps() == "2:ground");
}

TEST_CASE("maxFrameTime shortens a hitch", "[script]") {
  CHECK(Play("jump grounded+@1", "tickRate=10").fates() == "expired@2");
  CHECK(Play("jump grounded+@1", "tickRate=10 maxFrameTime=100ms").trace() == "0* 1^");
}

TEST_CASE("each press reaches exactly one tick, in order", "[script]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto script = std::make_shared<const Script>(randomScript(random, {.interruptions = false}));
    Settings settings;
    settings.tickRate = random.pick({1.0, 24.0, 50.0, 59.94, 60.0, 144.0});
    settings.maxFrameTime = Duration::seconds(random.pick({0.0, 0.01, 0.04}));
    const auto ticks = retime(script, settings);
    REQUIRE(std::equal(script->presses.begin(), script->presses.end(), ticks->presses.begin(), ticks->presses.end(),
                       [](const ScriptPress& a, const ScriptPress& b) { return a.key == b.key; }));
  }
}

TEST_CASE("ticking at the script's own rate changes nothing", "[script]") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Script script = randomScript(random, {.interruptions = false, .unevenFrames = false});
    Settings settings = randomSettings(random);
    const std::string plain = Play(script, settings).trace();
    settings.tickRate = 60;
    REQUIRE(Play(script, settings).trace() == plain);
  }
}

}  // namespace feelsim::test
