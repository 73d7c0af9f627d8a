#include <set>

#include "feelsim/analysis/explain/explain.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

class RerunCounter : public RulesRunner {
 public:
  Outcome run(const Trial& trial) override {
    ++runs;
    return RulesRunner::run(trial);
  }

  std::size_t runs = 0;
};

/// What becomes of a press with one setting changed, as a user would change it.
PressOutcome pressWith(Trial trial, PressId id, const std::string& setting, const std::string& value) {
  Warnings warnings;
  const std::string ownWindow = "queue.actions[";
  if (setting.starts_with(ownWindow)) {
    trial.settings.actions->at(std::stoul(setting.substr(ownWindow.size()))).window =
        std::get<Duration>(parseAssignment("queue.window", value, "test", warnings).value);
  } else {
    const Assignment assignment = parseAssignment(setting, value, "test", warnings);
    assign(trial.settings, *assignment.setting, assignment.value);
  }
  return RulesRunner().run(trial).presses[id];
}

/// No window short of the suggested one carries the press further than it got and fires it.
void checkShortestWait(const Trial& trial, const PressFacts& press, const Suggestion& suggestion) {
  for (int frames = 0; frames < std::stoi(suggestion.value); ++frames) {
    const PressOutcome shorter = pressWith(trial, press.id, suggestion.setting, std::to_string(frames) + 'f');
    REQUIRE_FALSE((shorter.report.fate == Fate::fired && shorter.endedOn >= press.endedOn));
  }
}

TEST_CASE("Each suggested value, applied, fires its press", "[analysis]") {
  std::set<std::string> suggested;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Script script = randomScript(random);
    const Play play(script, randomSettings(random));
    RulesRunner runner;
    explainPresses(play.trial, play.outcome, runner, [&](const Explanation& press) {
      INFO("seed " << seed << ": " << press.sentence);
      for (const Suggestion& suggestion : press.rescue.suggestions) {
        const PressOutcome changed = pressWith(play.trial, press.facts.id, suggestion.setting, suggestion.value);
        REQUIRE(changed.report.fate == Fate::fired);
        REQUIRE(changed.endedOn == suggestion.firedOn);
        if (suggestion.setting == "buffer" || suggestion.setting.ends_with(".window")) {
          checkShortestWait(play.trial, press.facts, suggestion);
        }
        suggested.insert(suggestion.setting);
      }
    });
  }
  for (const char* setting : {"buffer", "coyote", "wallCoyote", "requireHold", "takeoffGuard", "latency", "airJumps",
                              "wallJumps", "queue.window", "queue.capacity", "queue.consume"}) {
    INFO(setting);
    CHECK(suggested.contains(setting));
  }
}

TEST_CASE("Presses that need the same value share its run", "[analysis]") {
  std::string frames;
  for (int i = 0; i < 500; ++i) frames += "reset jump -*3 grounded reset jump -*5 grounded ";
  const Play play(frames + "-", "buffer=0");
  RerunCounter runner;
  std::size_t rescued = 0;
  explainPresses(play.trial, play.outcome, runner,
                 [&](const Explanation& press) { rescued += press.rescue.suggestions.size(); });
  CHECK(rescued == 1000);
  CHECK(runner.runs == 2);
  describePress(play.trial, play.outcome, 7, runner);
  CHECK(runner.runs == 3);
}

TEST_CASE("A long script gets a bounded number of re-runs, and says what they left out", "[analysis]") {
  /// Fires nothing, at no cost, so that every value is worth trying.
  struct Unmoved : Runner {
    Outcome run(const Trial& /*trial*/) override {
      ++runs;
      return outcome;
    }
    Outcome outcome;
    std::size_t runs = 0;
  };
  const Play play("jump -*200000 grounded*1000", "");
  Unmoved runner;
  runner.outcome.presses = play.outcome.presses;
  CHECK_THAT(describePress(play.trial, play.outcome, 0, runner),
             endsWith("; too far from the present `buffer` to search in a script this long"));
  CHECK(runner.runs == 160);
}

TEST_CASE("presses in one long wait share their re-runs", "[analysis]") {
  struct CountingRunner : RulesRunner {
    int runs = 0;
    Outcome run(const Trial& trial) override {
      ++runs;
      return RulesRunner::run(trial);
    }
  };
  std::string frames;
  for (int press = 0; press < 500; ++press) frames += "busy+a busy*3 ";
  const test::Play play(frames + '-');
  CountingRunner runner;
  explainPresses(play.trial, play.outcome, runner, [](const Explanation& /*press*/) {});
  CHECK(runner.runs < 100);
}

}  // namespace
}  // namespace feelsim::test
