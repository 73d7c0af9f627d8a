// `diff` against a search that takes no short cut: every input on every frame, with the settings as they are.
#include <unordered_set>

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/compare/rule_values.hpp"
#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/key.hpp"
#include "feelsim/sim/step.hpp"
#include "support/catch.hpp"
#include "support/random_settings.hpp"

namespace feelsim::test {
namespace {

constexpr double oracleFps = 20;  ///< At this rate the table's lengths are a few frames.
constexpr int oraclePairs = 120;

struct RoomyCapacities {
  using Held = KeySet<64>;
  static constexpr std::size_t queuedPresses = 24;
  static constexpr std::size_t delayedPresses = 36;
  static constexpr std::size_t delayFrames = 4;
  static constexpr std::size_t cooldowns = 2;
  static constexpr bool commands = false;
};

struct Prefix {
  std::array<SimState<RoomyCapacities>, 2> sides;
  bool holdsJump = false;
};

struct BruteResult {
  std::size_t frames = 0;  ///< Of the shortest difference, or else of the longest scripts that were all tried.
  bool differs = false;
};

/// Prefixes of one length are merged only where both sides have the same key, which has a test of its own.
BruteResult tryEveryScript(const compare::Sides& sides, FrameFlags flags, std::size_t budget) {
  const KeyNames names = keyNamesWithActions(keyNamesWithActions({"jump", "a", "b"}, sides[0]), sides[1]);
  const std::array configs{compile(sides[0], names, nullptr, oracleFps), compile(sides[1], names, nullptr, oracleFps)};
  if (!(configs[0].keys->marked == configs[1].keys->marked)) return {1, true};
  std::vector<std::vector<Press>> orders{{}, {{1}}, {{2}}, {{1}, {2}}, {{2}, {1}}};
  for (std::vector<Press>& order : orders)
    std::erase_if(order, [&](const Press& press) { return !configs[0].keys->used.has(press.key); });
  std::vector<Prefix> prefixes{{{SimState<RoomyCapacities>(configs[0]), SimState<RoomyCapacities>(configs[1])}}};
  Scratch scratch;
  for (std::size_t frame = 0; frame < 10; ++frame) {
    const std::size_t cost = prefixes.size() * orders.size() * 3 << std::popcount(flags);
    if (cost > budget) return {frame, false};
    budget -= cost;
    std::vector<Prefix> longer;
    std::unordered_set<std::uint64_t> seen;
    const auto differsOn = [&](Prefix prefix, FrameFlags on, const std::vector<Press>& presses, bool holdsJump) {
      FrameInput<KeySet<64>> input{static_cast<double>(frame) * (1 / oracleFps), on, {}, presses, {}};
      for (const Press& press : presses) input.held.set(press.key);
      if (holdsJump) input.held.set(jumpKey);
      const Decision a = step(configs[0], prefix.sides[0], scratch, input).decision;
      const Decision b = step(configs[1], prefix.sides[1], scratch, input).decision;
      prefix.holdsJump = input.held.has(jumpKey);
      const std::uint64_t key = stateKey(configs[0], prefix.sides[0]) * 31 +
                                stateKey(configs[1], prefix.sides[1]) * 1'009 +
                                std::uint64_t{2} * prefix.sides[0].controller.delay.frame + (prefix.holdsJump ? 1 : 0);
      if (seen.insert(key).second) longer.push_back(prefix);
      return (a.jump == JumpKind::none) != (b.jump == JumpKind::none) || a.action != b.action;
    };
    for (const Prefix& prefix : prefixes) {
      for (FrameFlags on = 0; on <= flags; ++on) {
        for (std::size_t i = 0; (on & ~flags) == 0 && i < orders.size(); ++i) {
          std::vector<Press> withJump = orders[i];
          withJump.push_back({jumpKey});
          if (differsOn(prefix, on, orders[i], false) || differsOn(prefix, on, withJump, false) ||
              (prefix.holdsJump && differsOn(prefix, on, orders[i], true)))
            return {frame + 1, true};
        }
      }
    }
    prefixes = std::move(longer);
  }
  return {10, false};
}

std::vector<NamedAction> drawMoves(Random& random) {
  const auto frames = [&](int least, int most) {
    return Duration::frames(static_cast<std::uint32_t>(random.between(least, most)));
  };
  std::vector<NamedAction> actions{{"a", {}, frames(0, 3)}, {"b", frames(0, 2), frames(0, 3)}};
  for (NamedAction& action : actions) {
    if (random.chance(40)) action.cooldown = frames(1, 4);
    if (random.chance(25)) action.when = random.pick({When::ground, When::air});
    if (random.chance(50))
      action.cancels.push_back({random.pick<const char*>({"a", "b", "jump"}), frames(0, 2), frames(2, 4),
                                random.pick<const char*>({"", "", "b"})});
  }
  return actions;
}

/// The second is the first with a value or two moved by a step.
compare::Sides drawPair(Random& random) {
  Scenario scenario;
  scenario.script = std::make_shared<const Script>(compare::Input{{"jump", "a", "b"}, oracleFps, {{}}}.script());
  if (random.chance(70)) scenario.config.push_back({&settingNamed("queue.actions"), drawMoves(random), ""});
  const auto percentFor = [](const Setting& setting) {
    if (!compare::isOfRules(setting) || setting.name == "queue.actions") return 0;
    return setting.name == "queue.window" ? 100 : setting.stage == Stage::delivery ? 15 : 40;
  };
  const Settings first = settingsOver(scenario, drawSettings(random, scenario, percentFor));
  Assignments all;
  for (const Setting& setting : settingTable()) {
    if (compare::isOfRules(setting)) all.push_back({&setting, setting.load(first), ""});
  }
  const std::vector<const Setting*> values = compare::valuesNamedBy(all);
  Settings second = first;
  for (int changes = random.pick({1, 1, 2}); changes > 0;) {
    const Setting& setting = *values[static_cast<std::size_t>(random.between(0, static_cast<int>(values.size()) - 1))];
    const std::vector<SettingValue> near = compare::neighboursOf(setting, setting.load(second), oracleFps);
    if (near.empty()) continue;
    Settings changed = second;
    assign(changed, setting, random.chance(50) ? near.front() : near.back());
    if (findConflict(scenario, changed) || std::max(changed.controller.latency, changed.jitter.frames) > 4) continue;
    second = changed;
    --changes;
  }
  return {first, second};
}

TEST_CASE("diff's verdict and length are those of trying every short script", "[compare]") {
  int asShort = 0;
  int proved = 0;
  for (int seed = 0; seed < oraclePairs; ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const compare::Sides sides = drawPair(random);
    INFO("seed " << seed << '\n' << configFile(changedSettings(sides[0])) << configFile(changedSettings(sides[1])));
    const compare::Comparison found = compare::compareSettings(sides, {oracleFps, 100'000});
    const std::size_t length = found.input.frames.size();
    if (length > 0)
      REQUIRE(compare::traceOn(found.input, sides[0], false) != compare::traceOn(found.input, sides[1], false));
    proved += found.verdict == compare::Verdict::same ? 1 : 0;
    // With all flags only very short scripts can be afforded, and with a few of them, longer ones.
    const auto some = static_cast<FrameFlags>((random.between(0, 511) & random.between(0, 511) & compare::ruleFlags) |
                                              flag::grounded);
    bool isMatched = false;
    for (const FrameFlags flags : {compare::ruleFlags, some}) {
      const BruteResult brute = tryEveryScript(sides, flags, 150'000);
      if (brute.differs) CHECK(found.verdict == compare::Verdict::different);
      if (brute.differs && found.isShortest) CHECK(length <= brute.frames);
      // A list that names no key lets a script have more keys than the two that are tried here.
      if (flags == compare::ruleFlags && length > 0 && sides[0].actions)
        CHECK(length >= brute.frames + (brute.differs ? 0 : 1));
      isMatched = isMatched || (brute.differs && brute.frames == length);
    }
    asShort += isMatched ? 1 : 0;
  }
  CHECK(asShort >= oraclePairs / 4);
  CHECK(proved >= oraclePairs / 12);
}

}  // namespace
}  // namespace feelsim::test
