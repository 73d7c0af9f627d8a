// The slowest of these carry no folder tag, which keeps them out of the sanitized build.
#include "feelsim/analysis/audit/audit.hpp"

#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/timer_controller.hpp"

namespace feelsim::test {
namespace {

using audit::FrameRange;

audit::Report auditWith(Runner& runner, std::string_view sets = "", audit::Effort effort = audit::Effort::quick,
                        int groundLag = 0) {
  Warnings warnings;
  Assignments assignments;
  for (const std::string_view set : split(sets, " ")) {
    const auto parts = split(set, "=");
    if (parts.size() == 2) assignments.push_back(parseAssignment(parts[0], parts[1], "test", warnings));
  }
  audit::Options plan;
  plan.effort = effort;
  plan.groundLag = groundLag;
  return audit::auditController(runner, resolveSettings(assignments), plan);
}

std::string foundProperties(const audit::Report& report) {
  std::vector<std::string> names;
  names.reserve(report.findings.size());
  for (const audit::Finding& finding : report.findings) names.emplace_back(audit::nameOf(finding.property));
  return join(names, " ");
}

int jumpsOnFinding(Runner& runner, const audit::Finding& finding) {
  return audit::ControllerUnderTest(runner, {}).observe(finding.seen.probe).jumpCount();
}

bool isSoundCount(int jumps, const audit::Finding& finding) {
  return finding.expected.column == "jumps" && jumps >= finding.expected.min && jumps <= finding.expected.max;
}

TimerController controllerWithBody() {
  TimerController controller;
  controller.settle = 5;
  controller.sensorLag = 2;
  controller.flight = 0.9;
  return controller;
}

struct KnownFlaw {
  Flaw flaw;
  std::string property;
  int frames;  ///< Of the shortest script that shows it, at 30 fps.
};

TEST_CASE("each reported fault is caught under its own name, in a short script", "[audit]") {
  const KnownFlaw known = GENERATE(values<KnownFlaw>({
      {Flaw::coyoteNotSpent, "extra-jump", 3},
      {Flaw::pressNotSpent, "double-fire", 2},
      {Flaw::heldButtonRepeats, "double-fire", 2},
      {Flaw::bufferNeverExpires, "stale-press", 33},
      {Flaw::noCoyoteOnFirstLedge, "unstable-window", 2},
      {Flaw::bufferOnlyAfterJump, "unstable-window", 6},
      {Flaw::countsFrames, "rate-dependent-window", 10},
      {Flaw::jumpsAtSpawn, "phantom-jump", 1},
      {Flaw::coyoteNeverExpires, "extra-jump", 33},
      {Flaw::neverJumps, "eaten-on-ground", 3},
  }));
  CAPTURE(known.flaw);
  TimerController controller;
  controller.flaw = known.flaw;
  const audit::Report report = auditWith(controller, "", GENERATE(audit::Effort::quick, audit::Effort::normal));
  REQUIRE(foundProperties(report) == known.property);
  const audit::Finding& finding = report.findings.front();
  CHECK(finding.seen.probe.size() == known.frames);
  CHECK_FALSE(isSoundCount(jumpsOnFinding(controller, finding), finding));
  TimerController mended;
  if (known.flaw == Flaw::countsFrames) mended.buffer = 0.24;
  CHECK(isSoundCount(jumpsOnFinding(mended, finding), finding));
}

TEST_CASE("faults are found behind latency, air jumps and a body", "[audit]") {
  const KnownFlaw known = GENERATE(values<KnownFlaw>({
      {Flaw::coyoteNotSpent, "extra-jump", 0},
      {Flaw::heldButtonRepeats, "double-fire", 0},
      {Flaw::bufferNeverExpires, "stale-press", 0},
      {Flaw::countsFrames, "rate-dependent-window", 0},
      {Flaw::eatsPressOnLanding, "eaten-on-ground", 0},
  }));
  TimerController controller = GENERATE(TimerController(), controllerWithBody());
  controller.flaw = known.flaw;
  controller.latency = 3;
  controller.airJumps = GENERATE(0, 1);
  CAPTURE(known.flaw, controller.flight, controller.airJumps);
  CHECK_THAT(foundProperties(auditWith(controller, "airJumps=" + std::to_string(controller.airJumps))),
             contains(known.property));
}

TEST_CASE("a sound controller passes, and its windows are measured from the sensed ground", "[audit]") {
  TimerController controller = GENERATE(TimerController(), controllerWithBody());
  controller.latency = GENERATE(0, 4);
  controller.airJumps = GENERATE(0, 2);
  controller.cooldown = GENERATE(0.0, 0.2);
  CAPTURE(controller.flight, controller.latency, controller.airJumps, controller.cooldown);
  const audit::Report report =
      auditWith(controller, "buffer=0.12 coyote=0.09 airJumps=" + std::to_string(controller.airJumps));
  CHECK(foundProperties(report).empty());
  const audit::RateReport& at60 = report.rates[1];
  CHECK(at60.profile.latency == controller.latency);
  CHECK(at60.windows.buffer.range() == FrameRange{7, 7});
  CHECK(at60.windows.coyote.range() == FrameRange{5, 5});
}

TEST_CASE("a timer that is a frame short at every rate is not accused", "[analysis][audit]") {
  TimerController controller;
  controller.runsDownAtOnce = true;
  const audit::Report report = auditWith(controller, "buffer=0.12");
  CHECK(foundProperties(report).empty());
  CHECK(report.rates[0].windows.buffer.range() == FrameRange{2, 2});
  CHECK(report.rates[2].windows.buffer.range() == FrameRange{16, 16});
}

TEST_CASE("the built-in rules pass under sound settings", "[audit]") {
  const std::string sets =
      GENERATE("", "latency=120", "airJumps=3 latency=2", "airJumps=unlimited", "requireHold=true latency=1",
               "boundary=exclusive coyote=0.1", "takeoffGuard=0.8", "takeoffGuard=0.2 airJumps=1", "preset=naive",
               "preset=celeste", "preset=supertux", "buffer=0.5 coyote=0.5", "buffer=2s coyote=3s airJumps=1",
               "holdToRepeat=true", "wallJumps=2 wallCoyote=0.1 airJumps=1", "wallJumps=unlimited latency=3",
               "queue.busy=10f", "airJumps=2 airJumpDelay=0.2", "airJumps=1 wallJumps=1 jumpOrder=airFirst");
  CAPTURE(sets);
  RulesRunner rules;
  const audit::Report report = auditWith(rules, sets);
  CHECK(foundProperties(report).empty());
  CHECK(report.rates[1].windows.buffer.range().has_value() == (sets != "airJumps=unlimited"));
}

TEST_CASE("a default audit stays within its budget of frames", "[analysis][audit]") {
  TimerController controller = controllerWithBody();
  const audit::Report report = auditWith(controller, "", audit::Effort::normal);
  CHECK(foundProperties(report).empty());
  CHECK(report.frames < 400'000);
}

TEST_CASE("a lingering ground flag is a fault unless the guard covers it", "[analysis][audit]") {
  RulesRunner rules;
  const auto quick = audit::Effort::quick;
  CHECK(foundProperties(auditWith(rules, "", quick, 1)) == "extra-jump");
  CHECK(foundProperties(auditWith(rules, "airJumps=2 latency=2", quick, 1)) == "extra-jump");
  CHECK(foundProperties(auditWith(rules, "coyote=0", quick, 1)) == "extra-jump");
  CHECK(foundProperties(auditWith(rules, "takeoffGuard=8f", quick, 9)) == "extra-jump");
  CHECK(foundProperties(auditWith(rules, "takeoffGuard=9f", quick, 9)).empty());
}

TEST_CASE("a body's own lingering sensor is found without being asked for", "[analysis][audit]") {
  TimerController controller = controllerWithBody();
  controller.linger = GENERATE(1, 9);
  CHECK(foundProperties(auditWith(controller)) == "extra-jump");
}

TEST_CASE("what the user states is held against what is measured", "[analysis][audit]") {
  TimerController controller;
  CHECK(foundProperties(auditWith(controller, "buffer=0.2")) == "wrong-window");
  CHECK(foundProperties(auditWith(controller, "coyote=0.05")) == "wrong-window");
  CHECK(foundProperties(auditWith(controller, "latency=2")) == "wrong-latency");
  controller.airJumps = 2;
  CHECK(foundProperties(auditWith(controller, "airJumps=1")) == "extra-jump");
  CHECK(foundProperties(auditWith(controller, "airJumps=3")) == "missing-jump");
}

}  // namespace
}  // namespace feelsim::test
