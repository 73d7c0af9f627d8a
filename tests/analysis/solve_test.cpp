// The slowest of these carry no folder tag, which keeps them out of the sanitized build.
#include "feelsim/analysis/solve/solve.hpp"

#include "feelsim/analysis/solve/comparison.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

Scenario roomOf(const std::string& json) {
  Warnings warnings;
  return parseScenario("room.json", json, warnings);
}

solve::Solution solveRoom(const Scenario& room, const std::string& settings = "",
                          solve::Effort effort = solve::Effort::normal) {
  Assignments layers = room.config;
  for (const Assignment& more : assignmentsFrom(settings)) layers.push_back(more);
  return solve::solveRooms({{room.script.get(), resolveSettings(layers)}}, {effort, 2, {}, true}).front();
}

solve::Solution solveTiles(const std::string& rows, const std::string& settings = "") {
  return solveRoom(roomOf(R"({"world": {"tiles": [)" + rows + "]}}"), settings, solve::Effort::quick);
}

TEST_CASE("on one gap, leeway is the number of shifts that clear it with right held", "[solve]") {
  const auto gap = GENERATE(as<std::size_t>(), 5, 7, 8, 9, 10);
  const std::string settings = GENERATE("", "coyote=0", "latency=3", "body.integrator=exact body.runAcceleration=60",
                                        "body.jumpSpeed=13 coyote=10f");
  CAPTURE(gap, settings);
  const Scenario room = roomOf(R"({"world": {"tiles": ["P)" + std::string(19 + gap, '.') + R"(G...", ")" +
                               std::string(14, '#') + std::string(gap, '.') + std::string(10, '#') + R"("]}})");
  int shifts = 0;
  for (int press = 1; press < 140; ++press) {
    Script script = scriptFrom("_right*" + std::to_string(press) + " _right+_jump*200");
    script.level = room.script->level;
    shifts += Play(script, resolveSettings(assignmentsFrom(settings))).outcome.metrics.body->goalAt >= 0 ? 1 : 0;
  }
  const solve::Solution solution = solveRoom(room, settings, solve::Effort::quick);
  REQUIRE(solution.verdict() == (shifts > 0 ? solve::Verdict::solved : solve::Verdict::noRoute));
  if (shifts > 0) CHECK(solution.best()->route->leeway == shifts);
}

TEST_CASE("the solver waits for a timer where that opens the way", "[analysis][solve]") {
  const std::string shaft = R"("#...G#", "#...##", "#....#", "#....#", "#..=.#", "#....#", "#P...#", "######")";
  const std::string islands = R"("XXXXXXXXXXXXXXXXX", "P...............G", "##.....#.....####")";
  const std::string dashing = "dashes=1 body.jumpSpeed=0 body.dashTime=0.4 queue.actions=dash queue.actions.dash.";
  const auto [rows, settings, leastFrames] =
      GENERATE_COPY(table<std::string, std::string, Frame>({{shaft, "takeoffGuard=2s", 120},
                                                            {shaft, "takeoffGuard=500f", 500},
                                                            {islands, dashing + "busy=1s", 60},
                                                            {islands, dashing + "cooldown=7s", 420}}));
  CAPTURE(settings);
  const solve::Solution solution = solveTiles(rows, settings);
  REQUIRE(solution.verdict() == solve::Verdict::solved);
  CHECK(solution.best()->route->script.frameCount() > leastFrames);
}

TEST_CASE("each move is used where a room needs it, and no route is found without it", "[solve]") {
  const auto [rows, without, with] = GENERATE(table<std::string, std::string, std::string>(
      {{R"("P..............G", "##............##")", "", "airJumps=1 dashes=0"},
       {R"("P.............G", "##...........##")", "", "dashes=1 queue.actions=dash queue.actions.dash.cooldown=0.3"},
       {R"("#G.#", "#..#", "#..#", "#..#", "#..#", "#..#", "#..#", "#P.#", "####")", "", "wallJumps=unlimited"},
       {R"("#G.#", "#..#", "#..#", "#..#", "#..#", "#..#", "#..#", "#P.#", "####")", "dashes=1",
        "dashes=1 body.dashAim=held"},
       {R"("#P.#", "#==#", "#.G#", "####")", "", "body.dropThrough=true"},
       {R"("#..G#", "#...#", "#...#", "#...#", "#...#", "#...#", "#PS.#", "#####")", "body.springSpeed=5", ""},
       {R"("#..G#", "#.H.#", "#.H.#", "#.H.#", "#.H.#", "#.H.#", "#PH.#", "#####")",
        "body.climbSpeed=0 body.jumpSpeed=0", "body.jumpSpeed=0"},
       {R"("XXXXXXXX", "........", "........", "P......G", "###XX###")", "body.releaseCut=1 body.holdGravity=1", ""}}));
  CAPTURE(rows, with);
  CHECK(solveTiles(rows, with).verdict() == solve::Verdict::solved);
  CHECK(solveTiles(rows, without).verdict() == solve::Verdict::noRoute);
}

TEST_CASE("the forgiving way round is taken, and not the short one", "[analysis][solve]") {
  const std::string direct = R"(".....P...............G..", "#########.........######")";
  const int across = solveTiles(direct).best()->route->leeway;
  CHECK(across < 12);
  CHECK(solveTiles(direct + R"(, "............####........")").best()->route->leeway >= 30);
}

TEST_CASE("a route goes onto a pillar, and not over it and back", "[solve]") {
  const solve::Route route =
      *solveTiles(R"(".................G", ".............#####", "..................", "..................",
      ".......##.........", ".......##.........", "P......##.........", "#############.....")")
           .best()
           ->route;
  CHECK(route.presses.size() == 2);
  CHECK(route.clearRate > 0.95);
}

TEST_CASE("a gap that needs an air move is crossed from its own edge, and not from a ledge behind", "[solve]") {
  const auto gap = GENERATE(as<std::size_t>(), 10, 11);
  const std::string air(gap, '.');
  const std::string rows = "\"....." + air + "G\", \"....P" + air + ".\", \"#..##" + air + "#\"";
  const solve::Route route = *solveTiles(rows, "airJumps=1").best()->route;
  CHECK(route.presses.size() == 2);
  for (const solve::TimedInput& press : route.presses) CHECK(press.at.x > 4);
}

TEST_CASE("the way that the body faces at the start does not favour a room over its mirror image", "[solve]") {
  // A dash with no direction held goes to the right, and would need no turn to be timed.
  const std::string dashing = "dashes=1 queue.actions=dash";
  const solve::Route right = *solveTiles(R"("P.....G", "#.....#")", dashing).best()->route;
  const solve::Route left = *solveTiles(R"("G.....P", "#.....#")", dashing).best()->route;
  CHECK(right.leeway == left.leeway);
  solve::PadSequence mirrored = solve::padsOf(left.chain);
  for (solve::PadState& pad : mirrored) pad.steer = static_cast<std::int8_t>(-pad.steer);
  CHECK(solve::padsOf(right.chain) == mirrored);
}

TEST_CASE("a long way round is taken to avoid a hard jump, but not an easy one", "[solve]") {
  // The way round drops through the gap, passes under the goal and comes back to it, with windows of 60 frames.
  const auto [gap, goesRound] = GENERATE(table<std::size_t, bool>({{3, false}, {5, false}, {8, true}}));
  const std::string air(gap, '.');
  const std::string hall = "#" + air + "....................#";
  const std::string step = "#" + air + "................#####";
  const std::vector<std::string> rows{
      ".P......" + air + "..G..........#", "########" + air + "#########....#", hall, hall, step, step,
      std::string(gap + 22, '#')};
  const solve::Route route = *solveTiles('"' + join(rows, R"(",")") + '"').best()->route;
  CAPTURE(gap);
  CHECK((route.presses.back().at.y < 6) == goesRound);
  CHECK(route.leeway >= 30);
}

TEST_CASE("the clear rate of one jump is the normal share of its window", "[analysis][solve]") {
  const solve::Route route =
      *solveTiles(R"("P.....................G.", "#########.........######")", "player.spread=5f").best()->route;
  const auto below = [](double frames) { return std::erfc(-frames / 5 / std::sqrt(2)) / 2; };
  REQUIRE(route.presses.size() == 1);
  const solve::TimingWindow window = route.presses[0].window;
  CHECK(route.clearRate == Approx(below(window.late + 0.5) - below(-window.early - 0.5)).margin(0.02));
}

TEST_CASE("a jump from a standstill has no timing, however soon after the landing it could come", "[analysis][solve]") {
  CHECK(solveTiles(R"("P..............G", "##....###....###")").best()->route->leeway == solve::widestWindow);
}

TEST_CASE("a fall onto a long floor does not cost the jump at its end a turn", "[solve]") {
  const std::string floor = '"' + std::string(24, '#') + ".......####\"";
  const std::string air = '"' + std::string(35, '.') + "\", ";
  const std::string goal = '"' + std::string(34, '.') + "G\", ";
  const std::string start = "\"...P" + std::string(31, '.') + "\", ";
  const std::string fromFloor = "\"...P" + std::string(30, '.') + "G\", ";
  CHECK(solveTiles(start + air + air + air + goal + floor).best()->route->leeway ==
        solveTiles(fromFloor + floor).best()->route->leeway);
}

TEST_CASE("a jump that only just reaches its ledge is shown to be at an edge", "[solve]") {
  // Under constant gravity this jump rises 10.005² / 50 = 2.002 tiles, and one that is 0.1% slower rises just under 2.
  const std::string step = R"("....G", "...##", "P..##", "#####")";
  const std::string body = "body.integrator=exact body.holdGravity=1 body.jumpSpeed=";
  const solve::Solution barely = solveTiles(step, body + "10.005");
  const solve::Edge edge = barely.best()->edge.value();
  CHECK(edge.setting->name == "body.jumpSpeed");
  CHECK(edge.value == Approx(9.994995));
  CHECK(edge.leeway == 0);
  CHECK_FALSE(solveTiles(step, body + "11").best()->edge);
}

TEST_CASE("a long route survives the rounding of the run speed that it was sought under", "[solve]") {
  std::string floor = "###";
  for (int ledge = 0; ledge < 40; ++ledge) floor += "....###";
  const std::string rows = "\"P" + std::string(floor.size() - 2, '.') + "G\", \"" + floor + '"';
  const solve::Solution round = solveTiles(rows);
  const solve::Solution faster = solveTiles(rows, "body.runSpeed=8.024");
  CHECK(faster.best()->route->leeway == Approx(round.best()->route->leeway).margin(1));
  // The states of one search show that no second one had to be made under the real speed.
  CHECK(faster.reaches[0].states == round.reaches[0].states);
}

const std::string pitRoom =
    R"("#.......#", "#P.....G#", "###..####", "###..####", "###..####", "###..####", "###..####", )";

TEST_CASE("a pit that neither kills nor lets go is a trap, with a route into it", "[analysis][solve]") {
  const solve::Solution solution = solveTiles(pitRoom + R"("#########")");
  REQUIRE(solution.traps.size() == 1);
  CHECK(solution.knowsTraps());
  const solve::TrapResult& trap = solution.traps[0];
  CHECK(trap.ground.middle().x == Approx(4));
  CHECK(Play(trap.script, resolveSettings(solution.config)).outcome.bodies.back().position.y == Approx(1));
}

TEST_CASE("a pit with a way out, or a way to die, is no trap", "[solve]") {
  const auto [floor, settings] = GENERATE(table<std::string, std::string>({{R"("#########")", "wallJumps=unlimited"},
                                                                           {R"("####X####")", ""},
                                                                           {R"("####.####")", ""},
                                                                           {R"("####G####")", ""}}));
  CAPTURE(floor, settings);
  const solve::Solution solution = solveTiles(pitRoom + floor, settings);
  CHECK(solution.knowsTraps());
  CHECK(solution.traps.empty());
}

TEST_CASE("an endless floor from which there is no way back up is a trap", "[analysis][solve]") {
  const Scenario room = roomOf(R"({"world": {"start": [1, 9], "solids": [{"x": 0, "y": 8, "width": 5, "height": 1},
      {"x": 4, "y": 9, "width": 1, "height": 1, "type": "goal"}]}})");
  CHECK(solveRoom(room, "", solve::Effort::quick).traps.size() == 1);
}

TEST_CASE("the quickest route on a flat floor is the distance over the speed", "[analysis][solve]") {
  // The body's edge is 0.2 from the next tile, and it moves 8 tiles a second.
  CHECK(solveTiles(R"("P........G", "##########")").fastest() == 62);
  CHECK(solveTiles(R"("P........G", "##########")", "latency=5").fastest() == 67);
}

TEST_CASE("a route round the outside of the map is pointed out", "[analysis][solve]") {
  CHECK(solveTiles(R"("#######", "P..#..G", "#######")").best()->leavesMapAt.has_value());
  CHECK_FALSE(solveTiles(R"("P.....G", "##...##")").best()->leavesMapAt.has_value());
}

solve::SolvedRoom compareTiles(const std::string& rows, const std::string& before, const std::string& now) {
  const Scenario room = roomOf(R"({"world": {"tiles": [)" + rows + "]}}");
  solve::SolvedRoom solved{nullptr, nullptr, solveRoom(room, now, solve::Effort::quick)};
  solve::exchangeRoutes(*room.script->level, solved.now,
                        solved.before.emplace(solveRoom(room, before, solve::Effort::quick)), 1);
  return solved;
}

TEST_CASE("a comparison allows for noise and for the length of a tick", "[solve]") {
  const std::string gap = R"("P....................G...", "#########........########")";
  CHECK(compareTiles(gap, "", "coyote=7f").change() == solve::Change::same);
  CHECK(compareTiles(gap, "", "coyote=12f").change() == solve::Change::easier);
  CHECK(compareTiles(gap, "", "coyote=0").change() == solve::Change::harder);
  CHECK(compareTiles(gap, "", "coyote=12f player.spread=0.3").change() == solve::Change::harder);
  CHECK(compareTiles(gap, "body.integrator=exact", "body.integrator=exact tickRate=120").change() ==
        solve::Change::same);
}

TEST_CASE("a comparison raises an alert for a new shortcut or trap, and none for a faster run", "[solve]") {
  const std::string steps =
      R"("#.................#", "#................G#", "#.....=========####", "#..............####",
      "#..............####", "#==............####", "#..............####", "#.............P####", "###################")";
  CHECK(compareTiles(steps, "", "wallJumps=unlimited body.wallJumpAway=3").alerts() ==
        std::vector<std::string>{"shortcut"});
  CHECK(compareTiles(steps, "", "body.runSpeed=12").alerts().empty());
  CHECK(compareTiles(pitRoom + R"("#########")", "wallJumps=unlimited", "").alerts() ==
        std::vector<std::string>{"trap"});
}

TEST_CASE("a miss says how far short the body is", "[analysis][solve]") {
  const solve::Solution solution =
      solveRoom(roomOf(R"({"world": {"start": [1, 0], "solids": [{"x": 3, "y": 0, "width": 30, "height": 3.5},
      {"x": 20, "y": 3.5, "width": 1, "height": 1, "type": "goal"}, {"x": 33, "y": 0, "width": 1, "height": 9}]}})"),
                "body.integrator=exact body.holdGravity=1", solve::Effort::quick);
  REQUIRE(solution.verdict() == solve::Verdict::noRoute);
  const solve::NearestMiss miss = solution.best()->miss.value();
  CHECK(miss.at.x == Approx(3));
  CHECK(miss.to.y - miss.from.y == Approx(3.5 - 12 * 12 / 50.0).margin(0.03));
}

TEST_CASE("of several goals each has its verdict, and without one the ground has", "[analysis][solve]") {
  const solve::Solution several = solveTiles(R"("G.P.G#G", "#######")", "body.jumpSpeed=1");
  REQUIRE(several.pairs.size() == 3);
  CHECK(several.pairs[0].verdict == solve::Verdict::solved);
  CHECK(several.pairs[1].verdict == solve::Verdict::solved);
  CHECK(several.pairs[2].verdict == solve::Verdict::noRoute);
  CHECK(several.goalsMissed() == std::vector<std::string>{"goal at 6.5, 1"});
  const solve::Solution none = solveTiles(R"("...=", "....", "....", "....", "....", "P.#.", "###.")");
  CHECK(none.verdict() == solve::Verdict::noGoal);
  CHECK(none.reaches[0].platforms == std::vector{true, true, false});
}

}  // namespace
}  // namespace feelsim::test
