// Literal hashes of unrounded motion and of every decision. Golden files round to three decimals and show only what
// fired, so they would miss a drift in the last bit, or a press lost for another reason.
// A hash may change only with a corrected result.
#include <bit>

#include "sim/seeded_scenario.hpp"
#include "support/catch.hpp"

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

std::uint64_t fingerprintOf(Ingredients with) {
  Fingerprint hash;
  std::int64_t jumps = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Outcome outcome = RulesRunner().run(seededTrial(seed, with));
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
  CHECK(fingerprintOf({.world = true}) == 0x7E70126613E8E38FU);
  CHECK(fingerprintOf({.world = true, .sticks = true}) == 0xBB45B29EAB5DEFDFU);
  CHECK(fingerprintOf({.world = true, .sticks = true, .commands = true}) == 0x1ED97D9FFACA0222U);
  CHECK(fingerprintOf({.world = true, .integrator = "exact"}) == 0x26DCBCF4F27C9D3BU);
  CHECK(fingerprintOf({.world = true, .sticks = true, .commands = true, .integrator = "exact"}) == 0x3F71EE7EA92DDCE1U);
}

}  // namespace
}  // namespace feelsim::test
