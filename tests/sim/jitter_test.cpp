#include "feelsim/script/input/bindings.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_script.hpp"

namespace feelsim {
namespace {

TEST_CASE("a seed draws the same lateness everywhere", "[sim]") {
  std::vector<int> draws;
  for (std::uint32_t frame = 1; frame <= 5; ++frame) draws.push_back(Jitter{120, 7}.lateness(frame));
  CHECK(draws == std::vector<int>{15, 98, 6, 26, 93});
}

TEST_CASE("latency as long as the jitter hides it", "[sim]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    const Script script = test::scriptOf(test::randomFrames(random, {100, true, true, true}));
    Settings settings = test::randomSettings(random);
    const test::Play even(script, settings);
    settings.jitter = {settings.controller.latency, random.between(0, 99)};
    const test::Play uneven(script, settings);
    REQUIRE(uneven.fates() == even.fates());
    REQUIRE(uneven.outcome.metrics.latePresses == 0);
  }
}

TEST_CASE("jitter keeps presses in order and in bounds, and the late ones are counted", "[sim]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    std::vector<FrameEntry> frames = test::randomFrames(random, {100, true, false, false});
    frames.emplace_back().repeat = 10;
    Settings settings;
    settings.controller.latency = random.between(0, 3);
    settings.jitter = {random.between(4, 9), random.between(0, 99)};
    const test::Play play(test::scriptOf(frames), settings);
    std::int64_t late = 0;
    Frame previous = 0;
    for (const PressOutcome& press : play.outcome.presses) {
      const Frame arrival = press.report.arrivedAt.frame;
      const auto delay = static_cast<int>(arrival - play.trial.script->presses[press.report.press.id].frame);
      REQUIRE((arrival >= previous && delay >= settings.controller.latency && delay <= settings.jitter.frames));
      late += delay > settings.controller.latency ? 1 : 0;
      previous = arrival;
    }
    REQUIRE(play.outcome.metrics.latePresses == late);
  }
}

TEST_CASE("bindings that match no key change no press and no hold", "[sim]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    test::Random random(seed);
    const Script script = test::scriptOf(test::randomFrames(random, {100, true, true, true}));
    Settings settings;
    settings.devices.bindings = namedBindings("standard");
    const auto bound = applyBindings(std::make_shared<const Script>(script), settings);
    REQUIRE(test::Play(*bound, {}).trace() == test::Play(script, {}).trace());
    HeldCursor before(script.heldChanges);
    HeldCursor after(bound->heldChanges);
    for (Frame frame = 0; frame < script.frameCount(); ++frame) REQUIRE(before.at(frame) == after.at(frame));
  }
}

}  // namespace
}  // namespace feelsim
