#include "web/session/session.hpp"

#include <random>

#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "web/page_writer.hpp"
#include "web/session/requests.hpp"
#include "web/session/view.hpp"

namespace feelsim::test {
namespace {

web::Entry entryOf(const std::string& scenarioText) {
  Warnings warnings;
  const Scenario scenario = parseScenario("a.json", scenarioText, warnings);
  return web::readEntry(web::entryJson({*scenario.script, scenario.config}));
}

Trial trialOf(const web::SavedTake& saved) {
  Warnings warnings;
  const Scenario take = parseScenario("take.json", saved.file, warnings);
  return makeTrial(take, checkedSettings(take, take.config, warnings));
}

/// The take under the cursor, even if it has no input.
Trial trialOfTake(const web::Session& session) {
  return trialOf(web::saveTake(session.history(), session.cursor() - 1, ""));
}

void advanceBy(web::Session& session, int frames) {
  for (int frame = 0; frame < frames; ++frame) session.advance();
}

bool takeReplaysExactly(const web::Session& session) {
  const Outcome outcome = RulesRunner().run(trialOfTake(session));
  Frame frame = session.shown().origin;
  for (const BodySample& body : outcome.bodies) {
    const BodySample& played = session.history()[frame++].body;
    if (body.position.x != played.position.x || body.position.y != played.position.y) return false;
  }
  return frame >= session.cursor();
}

}  // namespace

TEST_CASE("every take replays to the bit, whatever the player does", "[web]") {
  const std::vector<std::string> sources{"space", "arrowright", "arrowleft", "arrowdown", "keyx", "pad0"};
  const std::vector<std::string> tunings{"", "preset=naive", "latency=3\njitter=5", "airJumps=1\nrequireHold=true",
                                         "preset=celeste-movement"};
  int takes = 0;
  int takesFromRest = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    web::PlayLog log;
    web::Session session(entryOf(web::tourScenario()), log);
    for (int turn = 0; turn < 150; ++turn) {
      const auto choice = random() % 40;
      if (choice == 0) session.tune(tunings[random() % tunings.size()]);
      if (choice == 1) session.seek(session.cursor() - std::min(session.cursor(), static_cast<Frame>(random() % 100)));
      if (choice == 2) session.restart();
      if (choice >= 3 && choice < 7) session.controls().move("leftx", static_cast<double>(random() % 21) / 10 - 1);
      session.takeOver();
      session.controls().move(sources[random() % sources.size()], static_cast<double>(random() % 2));
      if (choice >= 7 && choice < 10) {
        for (const std::string& source : sources) session.controls().move(source, 0);
        session.controls().move("leftx", 0);
        advanceBy(session, 90);
      }
      advanceBy(session, 1 + static_cast<int>(random() % 12));
      if (turn % 5 != 0) continue;
      CAPTURE(seed, turn);
      if (!session.shown().isTake) {
        REQUIRE(trialOfTake(session).script->frameCount() > 0);
        continue;
      }
      REQUIRE(takeReplaysExactly(session));
      ++takes;
      takesFromRest += session.shown().setup->level == session.entry().script.level ? 0 : 1;
    }
  }
  CHECK(takes > 120);
  CHECK(takesFromRest > 8);
}

TEST_CASE("after a change of setting, a take waits for the body to stand still", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {}})"), log);
  session.controls().move("arrowright", 1);
  advanceBy(session, 30);
  session.tune("body.runSpeed=4");
  advanceBy(session, 30);
  CHECK(session.history()[59].body.velocity.x == 4);
  CHECK(session.take("").caveat.starts_with("The values changed on the move"));
  session.controls().move("arrowright", 0);
  advanceBy(session, 60);
  CHECK(trialOfTake(session).script->level->start().x > 6);
  session.seek(10);
  CHECK(trialOfTake(session).script->frameCount() == 30);
}

TEST_CASE("late in a play, an early press gets the sentence of explain once the body lands", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {}, "config": {"buffer": 0, "latency": 2}})"), log);
  advanceBy(session, 5000);
  session.controls().move("space", 1);
  advanceBy(session, 60);
  session.controls().move("space", 0);
  session.controls().move("pad0", 1);
  advanceBy(session, 4);
  REQUIRE(session.loss());
  CHECK(session.loss()->suggestions.empty());
  advanceBy(session, 20);
  const Trial trial = trialOfTake(session);
  RulesRunner runner;
  CHECK(session.loss()->sentence == describePress(trial, runner.run(trial), 1, runner));
  REQUIRE(session.loss()->suggestions.size() == 1);
  CHECK(session.loss()->suggestions.front().setting == "buffer");
}

TEST_CASE("a longer window is offered for an action whose own window is long already", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {}, "config": {"bindings": {"attack": ["KeyX"]},
    "queue": {"actions": [{"key": "attack", "busy": "60f", "window": "40f"}]}}})"),
                       log);
  for (int press = 0; press < 2; ++press) {
    session.controls().move("keyx", 1);
    advanceBy(session, 3);
    session.controls().move("keyx", 0);
    advanceBy(session, 3);
  }
  advanceBy(session, 120);
  REQUIRE(session.loss());
  REQUIRE(session.loss()->suggestions.size() == 1);
  CHECK(session.loss()->suggestions.front().setting == "queue.actions.attack.window");
  CHECK(session.loss()->suggestions.front().value == "54f");
}

TEST_CASE("a retry makes the jump in a take of its own, and leaves the failure as it was", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(web::tourScenario()), log);
  session.tune("coyote=0\nbuffer=0");
  CHECK_THROWS_AS(session.take(""), BadValue);
  session.controls().move("arrowright", 1);
  advanceBy(session, 44);
  session.controls().move("space", 1);
  advanceBy(session, 40);
  REQUIRE(session.loss());
  const std::string failure = session.takeOfLoss("").file;
  const PressId press = session.loss()->press;
  const Suggestion cure = session.loss()->suggestions.at(0);
  REQUIRE(cure.setting == "coyote");
  session.tune("buffer=0\ncoyote=" + cure.value);
  CHECK(session.loss()->isMended);
  session.replayPress(press);
  CHECK(session.cursor() >= 84);
  for (int frame = 0; frame < 400 && session.advance(); ++frame) {
  }
  CHECK(session.history().presses().back().fate == Fate::fired);
  CHECK(session.take("").caveat.empty());
  CHECK(takeReplaysExactly(session));
  CHECK(session.takeOfLoss("").file == failure);
}

TEST_CASE("a height brings the time of the jump as it was, and gravity takes over again", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {}, "config": {"body": {"gravity": 40}}})"), log);
  session.tune("body.jumpHeight=3");
  CHECK(session.setup().settings.body.jumpHeight == 3);
  CHECK(session.setup().settings.body.timeToApex.amount > 0.1);
  session.tune("body.jumpHeight=3\nbody.jumpSpeed=9");
  CHECK(session.setup().settings.body.jumpHeight == 0);
  CHECK(session.setup().settings.body.gravity == 40);
}

TEST_CASE("a fall out of the level starts a take, and the log marks it", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {"tiles": ["P.", "#."]}})"), log);
  session.controls().move("arrowright", 1);
  advanceBy(session, 55);
  CHECK(session.shown().origin > 0);
  Warnings warnings;
  const Scenario recording = parseScenario("log.csv", log.csv(), warnings);
  CHECK(recording.script->frameCount() == 55);
  CHECK((recording.script->flags[session.shown().origin] & flag::reset) != 0);
  CHECK(warnings.take().empty());
}

TEST_CASE("a press that still waits at a hazard is explained before the next take", "[web]") {
  web::PlayLog log;
  web::Session session(
      entryOf(R"({"world": {"tiles": ["P.....", "#.....", "#XXXXX"]}, "config": {"buffer": 1, "coyote": 0}})"), log);
  session.controls().move("arrowright", 1);
  while (session.cursor() == 0 || (session.history()[session.cursor() - 1].seen & flag::grounded) != 0)
    session.advance();
  session.controls().move("space", 1);
  advanceBy(session, 30);
  REQUIRE(session.shown().origin > 0);
  REQUIRE(session.loss());
  const std::string sentence = session.loss()->sentence;
  session.seek(session.shown().origin);
  const Trial trial = trialOfTake(session);
  RulesRunner runner;
  CHECK(sentence == describePress(trial, runner.run(trial), 1, runner));
}

TEST_CASE("a scenario's own bindings are the keys, and other actions get free ones", "[web]") {
  web::PlayLog log;
  const web::Session session(entryOf(R"({"world": {}, "config": {"bindings": {"jump": ["KeyX"]}}})"), log);
  const auto& sources = session.controls().bindings().sources;
  CHECK(sources.at("jump") == std::vector<std::string>{"keyx", "button.jump"});
  CHECK(sources.at("dash") == std::vector<std::string>{"pad2", "keyc", "button.dash"});
}

TEST_CASE("a preset replaces the file's values that it has, and a refusal changes nothing", "[web]") {
  web::Requests requests;
  requests.answer("open\n" + web::entryJson(entryOf(R"({"world": {}, "config": {"buffer": "9f", "airJumps": 1}})")));
  requests.answer("tune\npreset=naive\ncoyote=2f");
  const std::string config = requests.answer("config");
  CHECK(config == R"({"value":"{\n  \"coyote\": \"2f\",\n  \"airJumps\": 1,\n  \"preset\": \"naive\"\n}\n"})");
  for (const char* request :
       {"tune\nbuffer=soon", "tune\nbody.jumpHeight=-3", "tune\nnothing", "seek\nx", "open\n{", "?"}) {
    CAPTURE(request);
    CHECK(requests.answer(request).starts_with(R"({"error":)"));
    CHECK(requests.answer("config") == config);
  }
}

TEST_CASE("the grid is that of the take, through rewinds and takeovers", "[web]") {
  const std::vector<std::string> sources{"space", "arrowright", "arrowleft", "arrowdown", "arrowup"};
  web::PlayLog log;
  web::Session session(entryOf(R"({"timeline": {"keys": {"right": "#.", "space": ".#"}}})"), log);
  std::mt19937 random(1);
  std::size_t marks = 0;
  for (int turn = 0; turn < 300; ++turn) {
    if (turn % 17 == 16) session.seek(session.cursor() - 5);
    session.takeOver();
    session.controls().move(sources[random() % sources.size()], static_cast<double>(random() % 2));
    advanceBy(session, 1 + static_cast<int>(random() % 8));
    if (turn % 3 == 0) continue;
    const Trial trial = trialOfTake(session);
    const CursorWalk whole = walkCursor(*trial.script, RulesRunner().run(trial));
    const CursorWalk shown = session.grid();
    CAPTURE(turn);
    REQUIRE((shown.path.back() == whole.path.back() && shown.marked == whole.marked));
    marks = shown.marked.size();
  }
  CHECK(marks > 3);
}

TEST_CASE("the view does not grow with the play", "[web]") {
  web::PlayLog log;
  web::Session session(entryOf(R"({"world": {}})"), log);
  advanceBy(session, 300);
  const std::size_t early = web::viewJson(session).size();
  advanceBy(session, 20'000);
  CHECK(web::viewJson(session).size() < early + 20);
}

}  // namespace feelsim::test
