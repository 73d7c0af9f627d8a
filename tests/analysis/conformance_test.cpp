// `diff` with a game: planted faults are found, and a game that is right agrees.
#include "feelsim/analysis/compare/conformance.hpp"

#include <functional>

#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/script/run/frame_events.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/program.hpp"
#include "support/timer_controller.hpp"

namespace feelsim::test {
namespace {

/// The built-in rules as a game would run them, after `plant` has changed the settings or the script.
class PlantedGame : public Runner {
 public:
  std::function<void(Settings&, Script&)> plant = [](Settings& /*settings*/, Script& /*script*/) {};

  Outcome run(const Trial& trial) override {
    Settings settings = trial.settings;
    Script script = *trial.script;
    plant(settings, script);
    Outcome outcome = RulesRunner().run({std::make_shared<const Script>(std::move(script)), settings});
    outcome.flags = trial.script->flags;
    return outcome;
  }
};

Settings knightSettings() {
  Warnings warnings;
  return resolveSettings(readConfigFile((sourceDir() / "scenarios/knight/knight.config.json").string(), warnings));
}

compare::Conformance conformanceOf(Runner& game, const Settings& settings) {
  return compare::checkConformance(settings, game, {60, 0.05});
}

// Without their folder's tag, these two are left out of the sanitized run, where they would take minutes.
TEST_CASE("a game whose value is one step off is caught", "[compare]") {
  const std::string wrong =
      GENERATE("buffer=7f", "coyote=4f", "airJumps=2", "latency=1", "holdToRepeat=true", "queue.window=5f",
               "queue.order=priority", "queue.actions.dodge.cooldown=13f", "queue.actions.attack.cancel.attack2.to=13f",
               "queue.actions.attack2.cancel.dodge.from=7f", "queue.actions.dodge.when=ground");
  CAPTURE(wrong);
  PlantedGame game;
  game.plant = [&](Settings& settings, Script& /*script*/) {
    const Assignment fault = assignmentsFrom(wrong).front();
    assign(settings, *fault.setting, fault.value);
  };
  const compare::Conformance found = conformanceOf(game, knightSettings());
  REQUIRE(found.disagreement);
  const compare::Disagreement& disagreement = *found.disagreement;
  CHECK(traceOf(*disagreement.trial.script, disagreement.ofGame) !=
        traceOf(*disagreement.trial.script, disagreement.ofRules));
  CHECK(disagreement.frame + 1 == disagreement.input.frames.size());
  CHECK(disagreement.input.frames.size() <= 21);
  CHECK(std::count(found.keys.begin(), found.keys.end(), "attack2") == 0);
}

TEST_CASE("a fault that no setting describes is caught, and shrunk", "[compare]") {
  PlantedGame game;
  // Hit-stop eats a dodge.
  game.plant = [](Settings& /*settings*/, Script& script) {
    std::erase_if(script.presses, [&](const ScriptPress& press) {
      return script.keyNames[press.key] == "dodge" && (script.flags[press.frame] & flag::frozen) != 0;
    });
  };
  const compare::Conformance found = conformanceOf(game, knightSettings());
  REQUIRE(found.disagreement);
  CHECK(traceOf(*found.disagreement->trial.script, found.disagreement->ofRules) == "0*dodge 1^dodge");

  TimerController timers;
  timers.flaw =
      GENERATE(Flaw::coyoteNotSpent, Flaw::pressNotSpent, Flaw::heldButtonRepeats, Flaw::bufferNeverExpires,
               Flaw::bufferOnlyAfterJump, Flaw::jumpsAtSpawn, Flaw::coyoteNeverExpires, Flaw::eatsPressOnLanding);
  CAPTURE(timers.flaw);
  CHECK(conformanceOf(timers, resolveSettings(assignmentsFrom("buffer=0.12 coyote=0.09"))).disagreement);
}

TEST_CASE("a game that is right agrees on every transition, and a field that it ignores is named",
          "[analysis][compare]") {
  PlantedGame game;
  game.plant = [](Settings& /*settings*/, Script& script) {
    for (FrameFlags& flags : script.flags)
      flags &= static_cast<FrameFlags>(~(flag::frozen | flag::reset | flag::bounce));
  };
  const compare::Conformance jump = conformanceOf(game, resolveSettings(assignmentsFrom("buffer=3f coyote=2f")));
  CHECK(!jump.disagreement);
  CHECK(jump.ignored == std::vector<std::string>{"frozen", "reset", "bounce"});
  CHECK(jump.transitions > 100);
  CHECK(jump.taken == jump.transitions);
  CHECK(jump.bound.empty());

  const compare::Conformance chain = conformanceOf(game, knightSettings());
  CHECK(!chain.disagreement);
  CHECK(chain.taken < chain.transitions);
  CHECK(!chain.bound.empty());
}

}  // namespace
}  // namespace feelsim::test
