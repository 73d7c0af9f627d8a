// Levels with several entrances, which share their hops. The slow tests lack their folder's tag, which keeps them out
// of the sanitized build.
#include "feelsim/analysis/solve/solve.hpp"
#include "support/catch.hpp"
#include "support/doorway_shaft.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

solve::Solution solveShaft(const Script& shaft, const std::string& settings = "", unsigned threads = 2) {
  return solve::solveRooms({{&shaft, resolveSettings(assignmentsFrom(settings))}}, {solve::Effort::quick, threads})
      .front();
}

const solve::Route& routeBetween(const solve::Solution& solution, const std::string& from, const std::string& to) {
  const auto pair = std::find_if(solution.pairs.begin(), solution.pairs.end(),
                                 [&](const solve::GoalResult& one) { return one.from == from && one.to == to; });
  REQUIRE(pair != solution.pairs.end());
  return pair->route.value();
}

std::string otherSideOf(const std::string& doorway) {
  return (doorway.starts_with("left") ? "right" : "left") + doorway.substr(doorway.find(' '));
}

TEST_CASE("entrances that share their hops get sound and direct routes", "[solve]") {
  const solve::Solution shared = solveShaft(doorwayShaft(6));
  REQUIRE(shared.pairs.size() == 132);
  for (const solve::GoalResult& pair : shared.pairs) {
    CAPTURE(pair.from, pair.to);
    const solve::Route& route = pair.route.value();
    const solve::Route& mirrored = routeBetween(shared, otherSideOf(pair.from), otherSideOf(pair.to));
    CHECK(route.leeway == mirrored.leeway);
    CHECK(route.clearRate == Approx(mirrored.clearRate));
    // A hard jump leads to the next floor, so a fall to the bottom and a climb of more such jumps gains nothing.
    const double from = pair.level->start().y;
    const double to = route.hops.back().to.y;
    if (route.leeway > 20 || std::fabs(from - to) > 5) continue;
    for (const solve::RouteHop& hop : route.hops) CHECK(hop.to.y > std::min(from, to) - 5);
  }
  // The top entrance comes last, so nearly all its hops were found for another. On the whole, that costs it little.
  double leeway = 0;
  double clearRate = 0;
  const solve::Solution alone = solveShaft(doorwayShaft(6, "left 5"));
  for (const solve::GoalResult& pair : alone.pairs) {
    const solve::Route& route = routeBetween(shared, pair.from, pair.to);
    leeway += static_cast<double>(route.leeway) / pair.route.value().leeway;
    clearRate += route.clearRate - pair.route.value().clearRate;
  }
  CHECK(leeway / 11 > 0.9);
  CHECK(clearRate / 11 > -0.05);
}

TEST_CASE("shared hops give the same routes on any number of threads", "[solve]") {
  const Script shaft = doorwayShaft(2);
  const solve::Solution one = solveShaft(shaft, "airJumps=1", 1);
  const solve::Solution many = solveShaft(shaft, "airJumps=1", 8);
  for (const solve::GoalResult& pair : one.pairs)
    CHECK(solve::padsOf(pair.route.value().chain) == solve::padsOf(routeBetween(many, pair.from, pair.to).chain));
}

TEST_CASE("a wide body that starts in its own doorway has not left by it", "[analysis][solve]") {
  const solve::Solution solution = solveShaft(doorwayShaft(1), "body.width=1.5");
  CHECK(routeBetween(solution, "left 0", "right 0").leeway == solve::widestWindow);
}

TEST_CASE("a hop from another entrance is joined for a body that is slow to start and stop", "[solve]") {
  const std::string body = "body.runAcceleration=30 body.groundFriction=8 body.jumpSpeed=14";
  for (const solve::GoalResult& pair : solveShaft(doorwayShaft(3), body).pairs) {
    CAPTURE(pair.from, pair.to);
    CHECK(pair.verdict == solve::Verdict::solved);
  }
}

}  // namespace
}  // namespace feelsim::test
