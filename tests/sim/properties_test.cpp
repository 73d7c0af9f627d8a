// What must hold for any script and any settings. A failure prints its seed.
#include <algorithm>

#include "feelsim/script/run/frame_loop.hpp"
#include "support/random_script.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

namespace {

constexpr std::uint64_t propertySeeds = 500;

/// A script through the controller, with the state in the test's hands.
class SteppedRun {
 public:
  SteppedRun(const Script& script, const Settings& settings) : script_(&script) {
    roles_.assign(script, settings);
    config_ = roles_.controllerConfig(settings);
  }

  /// Steps the frames from `first` up to `end`, and returns all that the controller said as text.
  std::string step(SimController& state, Frame first, Frame end) {
    std::string log;
    std::vector<Press> scratch;
    InputFeed feed(*script_, roles_.used(), {}, scratch);
    const auto report = [&](const PressReport& ended) {
      log.append(" ").append(std::to_string(ended.press.id)).append(nameOf(ended.fate));
      reports.push_back(ended);
    };
    for (Frame frame = 0; frame < end; ++frame) {
      const ControllerInput<Keys>& input = feed.next(frame, script_->flags[frame]);
      if (frame < first) continue;
      const Decision decision = stepController(config_, state, input, report);
      log.append("|").append(nameOf(decision.jump)).append(std::to_string(decision.action));
    }
    if (end == script_->frameCount()) finishController(state, report);
    return log;
  }

  const Keys& used() const { return roles_.used(); }

  std::vector<PressReport> reports;

 private:
  const Script* script_;
  KeyRoles roles_;
  ControllerConfig config_;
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
    SteppedRun run(script, randomSettings(random));
    SimController state;
    run.step(state, 0, script.frameCount());
    std::vector<int> expected;
    for (const ScriptPress& press : script.presses) expected.push_back(run.used().has(press.key) ? 1 : 0);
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

TEST_CASE("a copied state replays identically", "[sim]") {
  for (std::uint64_t seed = 0; seed < propertySeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Script script = randomScript(random);
    SteppedRun run(script, randomSettings(random));
    const auto middle = static_cast<Frame>(random.between(1, 100));
    SimController state;
    const std::string start = run.step(state, 0, middle);
    SimController snapshot = state;
    const std::string rest = run.step(state, middle, script.frameCount());
    REQUIRE(run.step(snapshot, middle, script.frameCount()) == rest);
    SimController fresh;
    REQUIRE(run.step(fresh, 0, script.frameCount()) == start + rest);
  }
}

}  // namespace feelsim::test
