#include "feelsim/base/text.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

namespace {

/// The settings that were given, in the table's order.
std::string givenValues(const Settings& settings) {
  std::vector<std::string> words;
  for (const Setting& setting : settingTable()) {
    if (!settings.given[settingIndex(setting)] || setting.name == "preset") continue;
    words.push_back(setting.name + "=" + formatSetting(setting, setting.load(settings)));
  }
  return join(words, " ");
}

std::string resolved(std::string_view text) { return givenValues(resolveSettings(assignmentsFrom(text))); }

Scenario scenarioOf(std::string_view frames) {
  Scenario scenario;
  scenario.name = "s.json";
  scenario.script = std::make_shared<const Script>(scriptFrom(frames));
  return scenario;
}

std::vector<std::string> warningsOfRun(std::string_view frames, std::string_view settings) {
  Warnings warnings;
  checkedSettings(scenarioOf(frames), assignmentsFrom(settings), warnings);
  return warnings.take();
}

}  // namespace

TEST_CASE("the defaults are the documented ones", "[script]") {
  for (const std::string_view word :
       split("buffer=0.12s coyote=0.1s latency=0 boundary=inclusive clock=exact requireHold=false takeoffGuard=0s "
             "airJumps=0 wallJumps=0 wallCoyote=0s queue.window=19f queue.order=fifo queue.consume=first "
             "queue.busy=0s queue.capacity=64 queue.overflow=dropOldest shift=0 tickRate=off maxFrameTime=off",
             " ")) {
    const Setting& setting = settingNamed(word.substr(0, word.find('=')));
    CHECK(setting.name + "=" + formatSetting(setting, setting.load({})) == std::string(word));
  }
}

TEST_CASE("every setting keeps its own value", "[script]") {
  const std::string all =
      "buffer=1f coyote=2f latency=3 boundary=exclusive clock=double requireHold=true takeoffGuard=4f airJumps=5 "
      "wallJumps=unlimited wallCoyote=6f queue.window=7f queue.order=priority queue.consume=all queue.busy=8f "
      "queue.capacity=9 queue.overflow=dropNewest queue.actions=a+b shift=-10 tickRate=59.94 maxFrameTime=0.25s";
  CHECK(resolved(all) == all);
  CHECK(settingTable().size() <= Settings{}.given.size());
}

TEST_CASE("settings have other spellings", "[script]") {
  CHECK(resolved("jumpBufferSeconds=2 coyoteSeconds=0.2 inputLatencyFrames=2") == "buffer=2s coyote=0.2s latency=2");
  CHECK(resolved("latency=2f") == "latency=2");
  Warnings warnings;
  parseAssignment("jumpBufferSeconds", "1", "here", warnings);
  CHECK(warnings.take().empty());
  parseAssignment("jumpBufferSeconds", "120", "here", warnings);
  CHECK_THAT(warnings.take().at(0), startsWith("here: warning: 120 seconds"));
}

TEST_CASE("a bad value is refused at its origin, with what to do", "[script]") {
  const std::string text =
      GENERATE("buffer=120", "latency=121", "latency=-1", "latency=1.5", "latency=30ms", "airJumps=256", "airJumps=-1",
               "queue.capacity=0", "queue.capacity=65", "tickRate=0", "tickRate=10001", "maxFrameTime=0",
               "maxFrameTime=3f", "requireHold=maybe", "queue.actions=Jump", "queue.actions=a,A",
               "queue.actions=", "preset=mario", "shift=1e30", "=1");
  CAPTURE(text);
  CHECK_THROWS_WITH(assignmentsFrom(text, "here"), startsWith("here: ") && contains("; "));
}

TEST_CASE("a misspelt setting or choice gets a suggestion", "[script]") {
  CHECK_THROWS_WITH(resolved("bufer=0"), R"(test: unknown setting "bufer"; did you mean "buffer"?)");
  CHECK_THROWS_WITH(resolved("boundary=exclusiv"), endsWith(R"(did you mean "exclusive"?)"));
}

TEST_CASE("the presets hold the documented values", "[script]") {
  CHECK(resolved("preset=naive") == "buffer=0s coyote=0s queue.window=0f");
  CHECK(resolved("preset=celeste") ==
        "buffer=0.08s coyote=0.1s boundary=exclusive requireHold=true wallJumps=unlimited");
  CHECK(resolved("preset=celeste-classic") == "buffer=3f coyote=5f wallJumps=unlimited");
  CHECK(resolved("preset=supertux") == "buffer=0.25s coyote=0.1s boundary=exclusive requireHold=true");
}

TEST_CASE("a preset lies under every other setting, and only the last one counts", "[script]") {
  CHECK(resolved("buffer=9f preset=naive") == "buffer=9f coyote=0s queue.window=0f");
  CHECK(resolved("preset=celeste preset=naive") == resolved("preset=naive"));
}

TEST_CASE("a run overrides its scenario, and the command line overrides both with a warning", "[script]") {
  Scenario scenario = scenarioOf("-");
  scenario.config = assignmentsFrom("buffer=1f coyote=1f latency=1 airJumps=1 queue.actions=a,b");
  RunSpec run;
  run.config = assignmentsFrom("coyote=2f latency=2 queue.actions=c");
  Warnings warnings;
  const Assignments overrides = assignmentsFrom("inputLatencyFrames=3 airJumps=3", "--set");
  CHECK(givenValues(resolveSettings(layerAssignments(scenario, run, overrides, warnings))) ==
        "buffer=1f coyote=2f latency=3 airJumps=3 queue.actions=c");
  const std::vector<std::string> given = warnings.take();
  REQUIRE(given.size() == 1);
  CHECK_THAT(given[0], startsWith("--set: warning: this overrides the latency"));
}

TEST_CASE("settings that cannot run a script are refused", "[script]") {
  CHECK_THROWS_WITH(warningsOfRun("-", "queue.order=priority"), startsWith("test: priority order needs queue.actions"));
  CHECK_THROWS_WITH(warningsOfRun("-", "maxFrameTime=0.1"), contains("needs tickRate"));
  for (const char* frames : {"- paused", "- frozen", "- reset"}) {
    CHECK_THROWS_WITH(warningsOfRun(frames, "tickRate=50"), contains("paused, frozen or reset"));
  }
  CHECK_THROWS_WITH(warningsOfRun("@-4e9 @4e9", "tickRate=10000"), contains("20,000,000"));
  CHECK(warningsOfRun("@-4e9 @4e9", "tickRate=10000 maxFrameTime=0.1").empty());
  CHECK_THROWS_WITH(warningsOfRun("-", "buffer=216001f"), contains("an hour"));
  CHECK(warningsOfRun("-", "buffer=216000f").empty());
}

TEST_CASE("keys left out of queue.actions get one warning", "[script]") {
  const std::vector<std::string> warnings = warningsOfRun("a b c b", "queue.actions=a");
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], contains(R"("b" and "c")"));
}

TEST_CASE("work above 1e11 frame steps needs --force", "[script]") {
  CHECK_NOTHROW(requireAffordable(1e11, false));
  CHECK_NOTHROW(requireAffordable(2e11, true));
  CHECK_THROWS_WITH(requireAffordable(2e11, false), contains("--force"));
}

}  // namespace feelsim::test
