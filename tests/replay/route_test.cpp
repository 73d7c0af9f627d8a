#include "feelsim/report/solve/scene_writer.hpp"
#include "replay/toy_game.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

using route::How;

route::SceneRequest toyRequest() {
  route::SceneRequest request{{{"toy", R"(["E"])"}, "", {}, ""}, {}};
  request.effort = 0.1;
  request.polishes = false;
  request.measures = false;
  return request;
}

/// Plays the script with nothing asked of the game but that.
bool finishesToy(ToyGame& game, Script script) {
  script.scene = std::make_shared<const Scene>(Scene{"toy"});
  const Outcome outcome = game.run({std::make_shared<const Script>(std::move(script)), {}});
  return !outcome.scene->goals.empty() &&
         (outcome.scene->deaths.empty() || outcome.scene->deaths.front().frame > outcome.scene->goals.front());
}

ToyGame pitsAndStep() {
  return ToyGame({"#                        E#",  //
                  "#                    ######",  //
                  "#S                   ######",  //
                  "#######^^^#####^^^#########",  //
                  "###########################"});
}

TEST_CASE("a search takes the key that opens a gate", "[replay]") {
  ToyGame game({"###################",  //
                "#k            G   #",  //
                "###           G   #",  //
                "###      S    G  E#",  //
                "###################"});
  game.saves = GENERATE(true, false);
  const route::SceneSolution solution = route::solveScene(game, toyRequest());
  REQUIRE(solution.route);
  CHECK(solution.how == How::searched);
  CHECK(finishesToy(game, *solution.route));
  CHECK(!findKey(solution.route->keyNames, "oops"));
}

TEST_CASE("a search takes every coin where the exit is locked until then", "[replay]") {
  ToyGame game({"#c              c#",  //
                "###            ###",  //
                "### c  S E  c  ###",  //
                "##################"});
  const route::SceneSolution solution = route::solveScene(game, toyRequest());
  REQUIRE(solution.route);
  CHECK(finishesToy(game, *solution.route));
  const std::vector<TrailStep>& trail = solution.route->scene->trail;
  CHECK(std::count_if(trail.begin(), trail.end(), [](const TrailStep& step) { return step.isTaken; }) == 4);
}

TEST_CASE("a near exit that is walled off does not keep the search from a far one", "[replay]") {
  ToyGame game({"#                                                  E#",  //
                "#                                         ###  ######",  //
                "#S                                ###  ######  ######",  //
                "#####^^#####^^#####^^#####^^#########^^######^^######",  //
                "#E###################################################",  //
                "#####################################################"});
  const route::SceneSolution solution = route::solveScene(game, toyRequest());
  REQUIRE(solution.route);
  CHECK(finishesToy(game, *solution.route));
}

TEST_CASE("a search climbs a ladder", "[replay]") {
  std::vector<std::string> rows(16, "#        H         #");
  rows[0] = "#                 E#";
  rows[1] = "#        H##########";
  rows[14] = "#S       H         #";
  rows[15] = "####################";
  ToyGame game(rows);
  const route::SceneSolution solution = route::solveScene(game, toyRequest());
  REQUIRE(solution.route);
  CHECK(finishesToy(game, *solution.route));
}

TEST_CASE("only the keys of the room are pressed", "[replay]") {
  // A walking jump is 39 frames and 78 long, and the body's width adds 8. The gap is 96.
  ToyGame game({"#S           E#",  //
                "#####      ####"});
  route::SceneRequest request = toyRequest();
  const route::SceneSolution free = route::solveScene(game, request);
  REQUIRE(free.route);
  CHECK(findKey(free.route->keyNames, "sprint"));
  request.room.keys = {"jump", "left", "right"};
  const route::SceneSolution walking = route::solveScene(game, request);
  CHECK(!walking.route);
  CHECK(describeMiss(walking.miss).find("px too short") != std::string::npos);
}

TEST_CASE("a route that wins only on a restored level is not believed", "[replay]") {
  // The flames are 224 long, and even a sprint covers only 192 while they are out.
  ToyGame game({"#####################",  //
                "#S ffffffffffffff  E#",  //
                "#####################"});
  game.forgetsClock = true;
  CHECK(!route::solveScene(game, toyRequest()).route);
  game.runSpeed = 5;
  route::SceneRequest request = toyRequest();
  request.effort = 1;
  const route::SceneSolution solution = route::solveScene(game, request);
  REQUIRE(solution.route);
  CHECK(finishesToy(game, *solution.route));
}

TEST_CASE("a polished route has no needless input, and its windows are the game's", "[replay]") {
  ToyGame game = pitsAndStep();
  route::SceneRequest request = toyRequest();
  request.room.keys = {"jump", "left", "right"};
  request.polishes = request.measures = true;
  const route::SceneSolution solution = route::solveScene(game, request);
  REQUIRE(solution.route);
  REQUIRE(solution.timing);
  CHECK(finishesToy(game, *solution.route));
  // Two pits and a step.
  REQUIRE(solution.timing->presses.size() == 3);
  KeyNames keys{"jump", "left", "right"};
  const route::Tape tape = route::tapeOf(*solution.route, keys);
  CHECK(route::inputsOf(tape).size() <= 9);
  const solve::TimedInput& first = solution.timing->presses.front();
  CHECK(std::min(first.window.early, first.window.late) >= 5);
  const auto survivesFirstPit = [&](int shift) {
    Script script = route::scriptOf(
        route::cut(route::withInputMoved(tape, {first.frame, route::jumpButton}, shift), 0, first.frame + 52), keys,
        60);
    script.scene = solution.route->scene;
    return game.run({std::make_shared<const Script>(std::move(script)), {}}).scene->deaths.empty();
  };
  CHECK(survivesFirstPit(-first.window.early));
  CHECK(survivesFirstPit(first.window.late));
  CHECK((first.window.early == route::furthestShift || !survivesFirstPit(-first.window.early - 1)));
  CHECK((first.window.late == route::furthestShift || !survivesFirstPit(first.window.late + 1)));
}

TEST_CASE("a kept route is replayed, then repaired, and then given up with the nearest miss", "[replay]") {
  ToyGame game = pitsAndStep();
  route::SceneRequest request = toyRequest();
  request.room.keys = {"jump", "left", "right"};
  Script kept = route::solveScene(game, request).route.value_or(Script());
  if (GENERATE(false, true)) kept.scene = nullptr;
  request.kept = std::make_shared<const Script>(kept);
  game.runs = 0;
  CHECK(route::solveScene(game, request).how == How::replayed);
  CHECK(game.runs == 1);

  game.runSpeed = 1.6;
  REQUIRE(!finishesToy(game, kept));
  const route::SceneSolution mended = route::solveScene(game, request);
  REQUIRE(mended.route);
  CHECK(mended.how == How::repaired);
  CHECK(finishesToy(game, *mended.route));

  // The jump is now 3.75 + 3.5 + ... + 0.25 = 30 high, and the step is 32.
  game.runSpeed = 2.5;
  game.jumpSpeed = 4;
  const route::SceneSolution broken = route::solveScene(game, request);
  CHECK(!broken.route);
  CHECK(describeMiss(broken.miss)
            .starts_with("the player cannot get from Ground1 to Ground3: the nearest try is 2 px too low"));
}

TEST_CASE("a moved input keeps the rest of the tape as it was", "[replay]") {
  using route::withInputMoved;
  const route::Tape tape{0, 4, 4, 5, 5, 4, 4, 5, 4};
  CHECK(withInputMoved(tape, {3, 1}, -2) == route::Tape{0, 5, 5, 4, 4, 4, 4, 5, 4});
  CHECK(withInputMoved(tape, {3, 1}, 2) == route::Tape{0, 4, 4, 4, 4, 5, 4, 5, 4});
  CHECK(withInputMoved(tape, {5, 1}, 1) == route::Tape{0, 4, 4, 5, 5, 5, 4, 5, 4});
  CHECK(withInputMoved(tape, {5, 1}, 2).empty());
  CHECK(withInputMoved(tape, {7, 1}, -2).empty());
  CHECK(withInputMoved(tape, {1, 4}, 1) == route::Tape{0, 0, 4, 4, 5, 5, 4, 4, 5, 4});
}

}  // namespace
}  // namespace feelsim::test
