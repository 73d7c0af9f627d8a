// What must hold for any script and any settings. A failure prints its seed.
#include <algorithm>

#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"
#include "support/random_script.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

namespace {

constexpr std::uint64_t propertySeeds = 500;

struct FateTally : IgnoreEvents {
  std::vector<PressReport> reports;
  void pressEnded(const PressReport& report, Instant /*now*/) { reports.push_back(report); }
};

Settings exactSettings(Random& random) {
  Settings settings = randomSettings(random);
  settings.controller.rules.timing.clock = Clock::exact;
  return settings;
}

/// Frozen frames on which the player does nothing new. `origins` gets each frame's number in `frames`.
std::vector<FrameEntry> withHitStops(const std::vector<FrameEntry>& frames, Random& random,
                                     std::vector<Frame>& origins) {
  std::vector<FrameEntry> longer;
  double added = 0;
  for (Frame frame = 0; frame < frames.size(); ++frame) {
    const auto append = [&](FrameEntry entry) {
      entry.time = frames[frame].time.value() + added;
      longer.push_back(std::move(entry));
      origins.push_back(frame);
    };
    append(frames[frame]);
    FrameEntry frozen;
    frozen.held = frames[frame].held;
    frozen.held.insert(frozen.held.end(), frames[frame].presses.begin(), frames[frame].presses.end());
    while (random.chance(15)) {
      added += random.between(1, 500) / 1000.0;
      frozen.flags = flag::frozen | random.pick<FrameFlags>({0, flag::grounded, flag::wall, flag::busy});
      append(frozen);
    }
  }
  return longer;
}

}  // namespace

TEST_CASE("every press has exactly one fate", "[sim]") {
  std::array<int, 6> seen{};
  for (std::uint64_t seed = 0; seed < propertySeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Script script = randomScript(random);
    const SimConfig config = compile(randomSettings(random), script);
    SimState state(config);
    ScriptFeed feed(script, *config.keys);
    FateTally run;
    for (Frame frame = 0; frame < script.frameCount(); ++frame) step(config, state, feed.at(frame), run);
    finish(state, run);
    std::vector<int> expected;
    for (const ScriptPress& press : script.presses) expected.push_back(config.keys->used.has(press.key) ? 1 : 0);
    std::vector<int> fates(script.presses.size());
    for (const PressReport& report : run.reports) {
      ++fates.at(report.press.id);
      ++seen.at(static_cast<std::size_t>(report.fate));
    }
    REQUIRE(fates == expected);
  }
  CHECK(*std::min_element(seen.begin(), seen.end()) > 50);
}

TEST_CASE("there is no jump without a press of its own", "[sim]") {
  std::size_t total = 0;
  for (std::uint64_t seed = 0; seed < propertySeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Script script = randomScript(random);
    const Play play(script, randomSettings(random));
    const auto latency = static_cast<Frame>(play.trial.settings.controller.latency);
    std::vector<Frame> firedOn;
    for (std::size_t id = 0; id < script.presses.size(); ++id) {
      const PressOutcome& press = play.outcome.presses[id];
      if (script.presses[id].key != jumpKey || press.report.fate != Fate::fired) continue;
      REQUIRE(press.endedOn >= script.presses[id].frame + latency);
      REQUIRE((script.flags[press.endedOn] & (flag::stopped | flag::busy)) == 0);
      firedOn.push_back(press.endedOn);
    }
    std::vector<Frame> jumpedOn;
    for (const JumpEvent& jump : play.outcome.jumps) jumpedOn.push_back(jump.frame);
    REQUIRE(jumpedOn == firedOn);
    total += jumpedOn.size();
  }
  CHECK(total > propertySeeds);
}

TEST_CASE("inserted frozen frames change nothing else", "[sim]") {
  for (std::uint64_t seed = 0; seed < propertySeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<FrameEntry> frames = randomFrames(random);
    const Settings settings = exactSettings(random);
    const Play plain(scriptOf(frames), settings);
    std::vector<Frame> origins;
    Play frozen(scriptOf(withHitStops(frames, random, origins)), settings);
    REQUIRE(origins.size() > frames.size());
    for (JumpEvent& jump : frozen.outcome.jumps) jump.frame = origins[jump.frame];
    for (ActionEvent& action : frozen.outcome.actions) action.frame = origins[action.frame];
    for (PressOutcome& press : frozen.outcome.presses) press.endedOn = origins[press.endedOn];
    REQUIRE(frozen.jumps() == plain.jumps());
    REQUIRE(frozen.actions() == plain.actions());
    REQUIRE(frozen.fates() == plain.fates());
  }
}

TEST_CASE("moving a script in time changes nothing under the exact clock", "[sim]") {
  int changedUnderDouble = 0;
  for (std::uint64_t seed = 0; seed < propertySeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Script script = randomScript(random);
    Script moved = script;
    const double offset = random.between(-100'000'000, 100'000'000) / random.pick({7.0, 60.0, 1e6});
    for (double& time : moved.times) time += offset;
    Settings settings = exactSettings(random);
    const Play before(script, settings);
    const Play after(moved, settings);
    REQUIRE(after.trace() == before.trace());
    REQUIRE(after.fates() == before.fates());
    settings.controller.rules.timing.clock = Clock::rawDouble;
    changedUnderDouble += Play(moved, settings).fates() != Play(script, settings).fates() ? 1 : 0;
  }
  // The scripts do sit on the edges of windows.
  CHECK(changedUnderDouble > 20);
}

}  // namespace feelsim::test
