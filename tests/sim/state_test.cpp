// The state is the whole simulation, and `step` needs no script.
#include <cstring>

#include "feelsim/base/number.hpp"
#include "feelsim/script/input/binder.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"
#include "sim/seeded_scenario.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

/// Every number that a step gives or leaves in the body.
struct StepLog : IgnoreEvents {
  std::vector<double> numbers;

  template <class... Values>
  void add(Values... values) {
    (numbers.push_back(static_cast<double>(values)), ...);
  }

  void pressEnded(const PressReport& report, Instant now) {
    add(report.press.key, report.press.id, static_cast<int>(report.fate), report.arrivedAt.seconds, now.frame);
  }

  template <class Capacities>
  void stepOnce(const SimConfig& config, SimState<Capacities>& state,
                const FrameInput<typename Capacities::Held>& input) {
    const FrameResult result = step(config, state, input, *this);
    const BodyState& body = state.body;
    add(result.flags, result.now.seconds, static_cast<int>(result.decision.jump), result.decision.action,
        result.body.airTime, body.position.x, body.position.y, body.velocity.x, body.velocity.y);
  }
};

std::vector<double> stepFromTo(const Script& script, const SimConfig& config, SimState<>& state, Frame first,
                               Frame end) {
  StepLog log;
  ScriptFeed feed(script, *config.keys);
  for (Frame frame = 0; frame < end; ++frame) {
    const FrameInput<>& input = feed.at(frame);
    if (frame >= first) log.stepOnce(config, state, input);
  }
  return log.numbers;
}

TEST_CASE("the state's bytes, saved on any frame, give the same frames again", "[sim]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Trial trial =
        seededTrial(seed, {random.chance(80), true, random.chance(50), random.pick({"euler", "exact"})});
    const Script& script = *trial.script;
    const SimConfig config = compile(trial.settings, script);
    SimState state(config);
    for (Frame frame = 0; frame < script.frameCount();) {
      const Frame end = std::min(script.frameCount(), frame + static_cast<Frame>(random.between(1, 90)));
      std::vector<char> saved(sizeof state);
      std::memcpy(saved.data(), &state, saved.size());
      const std::vector<double> frames = stepFromTo(script, config, state, frame, end);
      stepFromTo(script, config, state, end, script.frameCount());
      std::memcpy(static_cast<void*>(&state), saved.data(), saved.size());
      // With a config of its own, in case the first has kept anything.
      REQUIRE(stepFromTo(script, compile(trial.settings, script), state, frame, end) == frames);
      frame = end;
    }
  }
}

TEST_CASE("a search's small state moves as the full one does", "[sim]") {
  STATIC_REQUIRE(sizeof(SimState<SearchCapacities>) < 720);
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    CAPTURE(seed);
    Trial trial = seededTrial(seed, {.world = true, .sticks = true});
    trial.settings.controller.latency = 1;
    REQUIRE_FALSE(SimState<SearchCapacities>::hasRoomFor(compile(trial.settings, *trial.script)));
    trial.settings.controller.latency = trial.settings.jitter.frames = 0;
    trial.settings.controller.rules.queue.capacity = 1;
    const SimConfig config = compile(trial.settings, *trial.script);
    REQUIRE(SimState<SearchCapacities>::hasRoomFor(config));
    SimState<FullCapacities> full(config);
    SimState<SearchCapacities> small(config);
    StepLog fullLog;
    StepLog smallLog;
    ScriptFeed feed(*trial.script, *config.keys);
    for (Frame frame = 0; frame < trial.script->frameCount(); ++frame) {
      FrameInput<> input = feed.at(frame);
      input.flags &= static_cast<FrameFlags>(~flag::frozen);  // Hit-stop keeps presses in the latency line.
      FrameInput<SearchCapacities::Held> narrow{input.time, input.flags, {}, input.presses, input.strength};
      for (Key key = 0; key < 64; ++key) narrow.held.set(key, input.held.has(key));
      fullLog.stepOnce(config, full, input);
      smallLog.stepOnce(config, small, narrow);
    }
    REQUIRE(smallLog.numbers == fullLog.numbers);
  }
}

TEST_CASE("a keyboard drives a body without a script", "[sim]") {
  const Settings settings = resolveSettings(assignmentsFrom("bindings=standard"));
  KeyNames keyboard{"jump"};
  const Key space = addKey(keyboard, "Space");
  const Key d = addKey(keyboard, "D");
  Binder binder(keyboard, {}, settings);
  Level level;
  level.add(endlessFloor);
  const SimConfig config = compile(settings, binder.actionNames(), &level, 60);
  SimState state(config);
  std::vector<int> jumpedOn;
  for (int frame = 0; frame < 6; ++frame) {
    binder.moveKey(d, true);
    binder.moveKey(space, frame >= 3);
    const BoundFrame& actions = binder.endFrame();
    std::vector<Press> presses;
    for (const Key key : actions.presses) {
      if (config.keys->used.has(key)) presses.push_back({key, 0});
    }
    const FrameResult result = step(config, state, {frame / 60.0, 0, actions.held, presses, {}});
    if (result.decision.jump == JumpKind::ground) jumpedOn.push_back(frame);
  }
  CHECK(jumpedOn == std::vector{3});
  CHECK(formatRounded(state.body.position.x, 6) == "0.8");
  CHECK(state.body.position.y > 0.5);
}

}  // namespace
}  // namespace feelsim::test
