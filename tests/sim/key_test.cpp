// What a search relies on, and the shortcuts inside `step`, under settings drawn from the table.
#include "feelsim/sim/key.hpp"

#include <map>

#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/step.hpp"
#include "support/catch.hpp"
#include "support/random_settings.hpp"

namespace feelsim::test {
namespace {

struct SmallCapacities : SearchCapacities {
  static constexpr std::size_t queuedPresses = 4;
  static constexpr std::size_t delayedPresses = 16;
  static constexpr std::size_t delayFrames = 4;
  static constexpr std::size_t cooldowns = 2;
  static constexpr bool commands = true;
};

/// Its frame times are exact, so the moment at which a state is reached cannot show in any rounding.
constexpr double exactRate = 64;

/// The table cannot draw lists, so moves and commands come from here.
Scenario scenarioWithLists(Random& random, bool inWorld) {
  std::string text = R"({"fps": 64, "frames": [{"keys": ["left", "right", "down", "up", "dash", "attack"]}], )";
  // Narrow, so that the walls often bring the body back to the very same place.
  if (inWorld) text += R"("world": {"tiles": ["####", "#..#", "#.H#", "#=H#", "#..#", "#P.#", "##S#", "####"]}, )";
  text += R"("config": {)";
  text += random.pick<const char*>(
      {"", "", R"("dashes": 1, "queue": {"actions": [{"key": "dash", "busy": "6f", "cooldown": "9f"}]})",
       R"("queue": {"actions": [{"key": "attack", "busy": "5f", "window": "3f", "cancel": [{"into": "jump", "from": "2f",
          "to": "3f"}, {"into": "attack", "from": "7f", "to": "9f", "as": "second"}]}, {"key": "second", "busy": "2f"}]})",
       R"("queue": {"window": "1f"}, "commands": [{"name": "both", "input": "attack+dash"},
          {"name": "boom", "input": "[4]4f attack", "within": "3f"}, {"name": "ball", "input": "6 attack", "within": "5f"}])",
       R"("queue": {"window": "1f", "actions": [{"key": "attack", "repeatAfter": "4f", "repeatEvery": "30ms"}]},
          "commands": [{"name": "spin", "input": "jump+dash"}, {"name": "tap", "input": "[dash]<3f ]dash["},
          {"name": "hold", "input": "[attack]50ms"}, {"name": "sway", "input": "[4]2f [2]3f 5", "within": "4f"}])"});
  Warnings warnings;
  return parseScenario("drawn.json", text + "}}", warnings);
}

struct PadFrame {
  FrameFlags flags = 0;
  KeySet<64> held;
  std::vector<Press> presses;
};

/// A simulation under drawn settings, and a player who changes each input now and then.
class DrawnGame {
 public:
  explicit DrawnGame(std::uint64_t seed) : random(seed), scenario_(scenarioWithLists(random, seed % 2 == 0)) {
    settings = drawSettings(random, scenario_, [](const Setting& setting) {
      if (setting.stage == Stage::script) return 0;
      return setting.type == SettingType::duration || setting.type == SettingType::allowance ? 50 : 15;
    });
    const Settings resolved = settingsOver(scenario_, settings);
    config = compile(resolved, *retime(scenario_.script, resolved));
    scratch = config.scratch();
    // Few keys at a time, or no state would come twice.
    for (int& percent : percents_) percent = random.pick({0, 0, 4, 15});
    percents_[jumpKey] = random.pick({5, 20});
  }

  PadFrame nextInput(const PadFrame& before) {
    PadFrame frame{static_cast<FrameFlags>(before.flags & flag::contacts), before.held, {}};
    for (const FrameFlags contact : {flag::grounded, flag::wall}) {
      if (!config.body && random.chance(20)) frame.flags ^= contact;
    }
    if (random.chance(3))
      frame.flags |= random.pick({flag::busy, flag::paused, flag::frozen, flag::reset, flag::bounce});
    for (std::size_t place = 0; place < percents_.size(); ++place) {
      const auto key = static_cast<Key>(place);
      if (!random.chance(percents_[key] * (frame.held.has(key) ? 2 : 1))) continue;
      frame.held.set(key, !frame.held.has(key));
      if (frame.held.has(key) && config.keys->used.has(key)) frame.presses.push_back({key, 0});
    }
    return frame;
  }

  Random random;
  std::string settings;
  SimConfig config;
  Scratch scratch;

 private:
  Scenario scenario_;
  std::array<int, 7> percents_{};
};

/// A state with its frame number, and all that was seen of it.
struct Playhead : IgnoreEvents {
  explicit Playhead(const SimConfig& config) : state(config) {}

  void pressEnded(const PressReport& report, Instant /*now*/) {
    seen.push_back(100.0 * report.press.key + static_cast<int>(report.fate));
  }

  void play(const SimConfig& config, Scratch& scratch, const PadFrame& input) {
    const FrameResult result =
        step(config, state, scratch, {frame++ / exactRate, input.flags, input.held, input.presses, {}}, *this);
    const Decision& decision = result.decision;
    const BodyState& body = state.body;
    seen.insert(seen.end(), {1.0 * static_cast<int>(decision.jump), 1.0 * decision.action, decision.busy ? 1.0 : 0.0,
                             body.position.x, body.position.y, body.velocity.x, body.velocity.y});
  }

  SimState<SmallCapacities> state;
  int frame = 0;
  std::vector<double> seen;
};

TEST_CASE("states with equal keys have equal futures", "[sim]") {
  int pairs = 0;
  int pairsWithTimers = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    DrawnGame game(seed);
    CAPTURE(seed, game.settings);
    std::map<std::uint64_t, Playhead> last;
    Playhead head(game.config);
    PadFrame input;
    while (head.frame < 400) {
      head.play(game.config, game.scratch, input = game.nextInput(input));
      head.seen.clear();
      const auto [other, isNew] = last.try_emplace(stateKey(game.config, head.state), head);
      if (isNew || !game.random.chance(50)) continue;
      Playhead first = std::exchange(other->second, head);
      Playhead second = head;
      PadFrame future = input;
      for (int frame = 0; frame < 12; ++frame) {
        future = game.nextInput(future);
        first.play(game.config, game.scratch, future);
        second.play(game.config, game.scratch, future);
      }
      if (first.seen != second.seen) FAIL("the futures differ from frame " << head.frame);
      ++pairs;
      pairsWithTimers += hasTimerCounting(game.config, head.state) ? 1 : 0;
    }
  }
  CHECK(pairs > 10'000);
  CHECK(pairsWithTimers > 3'000);
}

TEST_CASE("nothing happens in a settled state without new input", "[sim]") {
  int settled = 0;
  for (std::uint64_t seed = 0; seed < 200; seed += 2) {
    DrawnGame game(seed);
    CAPTURE(seed, game.settings);
    Playhead head(game.config);
    PadFrame input;
    while (head.frame < 400) {
      head.play(game.config, game.scratch, input = game.nextInput(input));
      head.seen.clear();
      const HeldDirections held = game.config.keys->directions.in(input.held);
      if (held.left || held.right || held.up || held.down) continue;
      if (input.flags != 0 || !isSettled(game.config, head.state) || !game.random.chance(10)) continue;
      const StateGrid grid{1e6, 1e6, 1, 1e3};
      Playhead later = head;
      for (int frame = 0; frame < 70; ++frame) later.play(game.config, game.scratch, {0, input.held, {}});
      REQUIRE(stateKey(game.config, later.state, grid) == stateKey(game.config, head.state, grid));
      ++settled;
    }
  }
  CHECK(settled > 200);
}

TEST_CASE("quiet frames and caches change no result", "[sim]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    DrawnGame game(seed);
    CAPTURE(seed, game.settings);
    Playhead quick(game.config);
    Playhead plain(game.config);
    PadFrame input;
    while (quick.frame < 300) {
      quick.play(game.config, game.scratch, input = game.nextInput(input));
      // The rules ignore this flag, but a frame that has it is not quiet.
      Scratch empty = game.config.scratch();
      plain.play(game.config, empty, {static_cast<FrameFlags>(input.flags | flag::jumped), input.held, input.presses});
    }
    REQUIRE(quick.seen == plain.seen);
    REQUIRE(stateKey(game.config, quick.state) == stateKey(game.config, plain.state));
  }
}

}  // namespace
}  // namespace feelsim::test
