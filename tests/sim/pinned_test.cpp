// Literal hashes of unrounded motion and of every decision. Golden files round to three decimals and show only what
// fired, so they would miss a drift in the last bit, or a press lost for another reason.
// A hash may change only with a corrected result. The scripts are made here, so that no other test's needs move them.
#include <bit>

#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/run/runner.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

/// FNV-1a over the bits of numbers.
class Fingerprint {
 public:
  template <class... Values>
  void add(Values... values) {
    (addBits(std::bit_cast<std::uint64_t>(asDouble(values))), ...);
  }

  std::uint64_t value = 14695981039346656037ULL;

 private:
  template <class Value>
  static double asDouble(Value number) {
    if constexpr (std::is_enum_v<Value>) {
      return static_cast<int>(number);
    } else {
      return static_cast<double>(number);
    }
  }

  void addBits(std::uint64_t bits) {
    for (unsigned shift = 0; shift < 64; shift += 8) value = (value ^ ((bits >> shift) & 0xFFU)) * 1099511628211ULL;
  }
};

void addDecisions(Fingerprint& hash, const Outcome& outcome) {
  for (const FrameFlags flags : outcome.flags) hash.add(flags);
  for (const JumpEvent& jump : outcome.jumps) hash.add(jump.frame, jump.kind);
  for (const ActionEvent& action : outcome.actions) hash.add(action.frame, action.key);
  for (const HeldChange& change : outcome.heldChanges) hash.add(change.frame, change.key, change.down);
  for (const auto& [report, endedOn] : outcome.presses) {
    hash.add(report.press.key, report.press.id, report.fate, report.cause, report.kind, report.arrived,
             report.arrivedAt.seconds, report.arrivedAt.frame, endedOn);
  }
  for (const auto& [id, reading] : outcome.commands.readings) {
    hash.add(id, reading.winner.value_or(99), reading.matched, reading.joined, reading.listedAs,
             reading.waitedFrom.value_or(Instant{}).frame);
    for (const CommandMiss& miss : reading.misses) {
      hash.add(miss.command, miss.kind, miss.step, miss.from.frame, miss.to.frame);
    }
  }
  const Metrics& metrics = outcome.metrics;
  hash.add(metrics.jump.presses, metrics.jump.delayFrames, metrics.action.presses, metrics.action.delayFrames,
           metrics.bufferedJumps, metrics.firedAt, metrics.latePresses);
}

void addMotion(Fingerprint& hash, const Outcome& outcome) {
  for (const auto& [at, velocity, state] : outcome.bodies) hash.add(at.x, at.y, velocity.x, velocity.y, state);
  for (const PathEvent& event : outcome.path) hash.add(event.frame, event.kind, event.at.x, event.at.y);
  const BodyMetrics body = outcome.metrics.body.value_or(BodyMetrics{});
  hash.add(body.apex, body.airTime, body.distance, body.goalAt, body.hazards);
}

struct Ingredients {
  bool world = false;
  bool sticks = false;
  bool commands = false;
  const char* integrator = "euler";
};

/// Writes a scenario as a user would, so that the hashes hold whatever the types behind the reader become.
class SeededScenario {
 public:
  SeededScenario(std::uint64_t seed, Ingredients with) : random_(seed), with_(with) {}

  std::string text() {
    std::string text = R"({"fps": )" + oneOf({"30", "60", "60", "144"});
    if (with_.world) text += R"(, "world": )" + world();
    text += R"(, "config": {)" + config();
    return text + R"(}, "frames": [)" + frames() + "]}";
  }

 private:
  std::string oneOf(std::initializer_list<const char*> texts) { return random_.pick(texts); }

  std::string world() {
    std::vector<std::string> rows{R"("################")", R"("#......P.......#")"};
    while (rows.size() < 9) {
      std::string row = "\"#";
      for (int x = 0; x < 14; ++x) row += random_.chance(84) ? "." : oneOf({"#", "#", "#", "=", "=", "/", "\\\\"});
      rows.push_back(row + "#\"");
    }
    rows.emplace_back(R"("#G../##\\....X..#")");
    rows.push_back(rows.front());
    return R"({"tiles": [)" + join(rows, ",") + R"(], "solids": [{"x": 10.2, "y": 2.1, "width": 2.5, "height": 0.7}]})";
  }

  std::string config() {
    std::string text = R"("bindings": "standard")";
    const auto set = [&](const char* name, std::initializer_list<const char*> values) {
      if (random_.chance(50)) text += ", \"" + std::string(name) + "\": \"" + oneOf(values) + '"';
    };
    set("buffer", {"0", "4f", "90ms"});
    set("coyote", {"0", "3f", "0.05"});
    set("latency", {"1", "3"});
    set("jitter", {"1", "4"});
    set("seed", {"7", "8"});
    set("airJumps", {"1", "unlimited"});
    set("wallJumps", {"1", "unlimited"});
    set("wallCoyote", {"3f"});
    set("takeoffGuard", {"0", "2f"});
    set("requireHold", {"true", "false"});
    set("boundary", {"exclusive"});
    set("clock", {"double", "exact"});
    set("socd", {"neutral", "last", "first", "forwardUp"});
    text += R"(, "queue": {"capacity": 3)";
    set("busy", {"0", "5f"});
    set("window", {"0f", "100ms"});
    text += "}";
    if (with_.commands) {
      text += R"(, "commands": [{"name": "both", "input": "punch+kick"}, {"name": "ball", "input": "2 6 punch"},
        {"name": "boom", "input": "[4]6f 6 kick"}, {"name": "dash", "input": "6 5 6"}, {"name": "let", "input": "]kick["}])";
    }
    if (!with_.world) return text;
    text += R"(, "body": {"integrator": ")" + std::string(with_.integrator) + '"';
    set("runAcceleration", {"40"});
    set("apexSpeed", {"2"});
    set("maxFallSpeed", {"9"});
    set("maxAirSpeed", {"6"});
    set("sustainTime", {"0", "5f"});
    set("releaseGravity", {"2.5"});
    set("normalLaunch", {"0", "0.5"});
    set("cornerCorrection", {"off", "0.3"});
    set("maxSlope", {"45", "50", "30"});
    return text + "}";
  }

  std::string frames() {
    std::vector<std::string> entries;
    while (entries.size() < 60) {
      std::vector<std::string> keys;
      for (const char* key : {"jump", "left", "right", "right", "down", "up", "dash", "punch", "kick"}) {
        if (random_.chance(22)) keys.push_back(inQuotes(key));
      }
      std::string entry = R"({"keys": [)" + join(keys, ",") + R"(], "repeat": )";
      entry += std::to_string(random_.between(1, 9));
      if (with_.sticks && random_.chance(60)) {
        entry += R"(, "axes": {"leftx": )" + oneOf({"-1", "-0.6", "0.17", "0.3", "0.85"}) + "}";
      }
      if (!with_.world && random_.chance(40)) entry += oneOf({R"(, "grounded": 1)", R"(, "wall": 1)"});
      if (random_.chance(20)) {
        entry += oneOf({R"(, "busy": 1)", R"(, "frozen": 1)", R"(, "paused": 1)", R"(, "facing": "left")"});
      }
      entries.push_back(entry + (random_.chance(2) ? R"(, "reset": 1})" : "}"));
    }
    return join(entries, ",");
  }

  Random random_;
  Ingredients with_;
};

std::uint64_t fingerprintOf(Ingredients with) {
  Fingerprint hash;
  std::int64_t jumps = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Warnings warnings;
    const Scenario scenario = parseScenario("seeded.json", SeededScenario(seed, with).text(), warnings);
    const Outcome outcome = RulesRunner().run(makeTrial(scenario, resolveSettings(scenario.config)));
    addDecisions(hash, outcome);
    addMotion(hash, outcome);
    jumps += outcome.metrics.jump.fired;
  }
  CHECK(jumps > 300);
  return hash.value;
}

TEST_CASE("every decision is pinned", "[sim][pinned]") {
  CHECK(fingerprintOf({}) == 0xA0288DD2CF75EA9EU);
  CHECK(fingerprintOf({.sticks = true}) == 0x78B87AC25C323679U);
  CHECK(fingerprintOf({.sticks = true, .commands = true}) == 0x42ABC26B1020FFA8U);
}

TEST_CASE("unrounded motion is pinned", "[sim][pinned]") {
  CHECK(fingerprintOf({.world = true}) == 0xA3BC218610ACC02BU);
  CHECK(fingerprintOf({.world = true, .sticks = true}) == 0xF5A973D5CCC6983EU);
  CHECK(fingerprintOf({.world = true, .sticks = true, .commands = true}) == 0x43B6FB0A8CCCEFF1U);
  CHECK(fingerprintOf({.world = true, .integrator = "exact"}) == 0xEAA1EF665FBADA0BU);
  CHECK(fingerprintOf({.world = true, .sticks = true, .commands = true, .integrator = "exact"}) == 0x542A42A1DC1DCB6DU);
}

}  // namespace
}  // namespace feelsim::test
