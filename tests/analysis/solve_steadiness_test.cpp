// Changes that should leave a room's figures alone. These take too long without optimisation, so they lack their
// folder's tag, which keeps them out of the sanitized build.
#include <deque>

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/random_settings.hpp"

namespace feelsim::test {
namespace {

constexpr std::size_t roomCount = 200;

/// Two or three ledges over a floor of hazards, top row first.
std::vector<std::string> seededLedges(Random& random) {
  std::vector<std::string> rows(9, "...");
  std::size_t height = 6;
  rows[height] = "###";
  rows[height - 1] = ".P.";
  for (int ledge = 2 + random.between(0, 1); ledge > 0; --ledge) {
    const auto width = static_cast<std::size_t>(random.between(1, 3));
    const std::string gap(static_cast<std::size_t>(2 + random.between(0, 3)) + width, '.');
    for (std::string& row : rows) row += gap;
    height = std::clamp<std::size_t>(height + static_cast<std::size_t>(random.between(0, 3)) - 2, 2, 7);
    rows[height].replace(rows[height].size() - width, width, width, "###="[random.between(0, 3)]);
  }
  rows[height - 1].back() = 'G';
  rows.back().assign(rows.back().size(), 'X');
  return rows;
}

std::vector<std::string> mirroredAndShifted(std::vector<std::string> rows) {
  for (std::string& row : rows)
    row = std::string(3, row.back() == 'X' ? 'X' : '.') + std::string(row.rbegin(), row.rend());
  rows.push_back(rows.back());
  return rows;
}

/// The one goal of each seeded room. The rooms take the `changes` of settings in turn.
std::vector<solve::GoalResult> solveSeededRooms(const std::vector<std::string>& changes, bool mirrors = false) {
  std::deque<Scenario> rooms;
  std::vector<solve::RoomRequest> requests;
  for (std::size_t seed = 0; seed < roomCount; ++seed) {
    Random random(seed);
    const std::vector<std::string> rows = mirrors ? mirroredAndShifted(seededLedges(random)) : seededLedges(random);
    Warnings warnings;
    const Scenario& room = rooms.emplace_back(
        parseScenario("room.json", R"({"world": {"tiles": [")" + join(rows, R"(",")") + R"("]}})", warnings));
    requests.push_back({room.script.get(), settingsOver(room, changes[seed % changes.size()])});
  }
  std::vector<solve::GoalResult> goals;
  for (const solve::Solution& solution : solve::solveRooms(requests, {solve::Effort::quick, 2, {}, true}))
    goals.push_back(*solution.best());
  return goals;
}

void checkSameFigures(const solve::Route& route, const solve::Route& other) {
  CHECK(std::abs(route.leeway - other.leeway) <= 1);
  CHECK(route.clearRate == Approx(other.clearRate).margin(0.05));
}

void checkNoHarder(const solve::Route& route, const solve::Route& before, int mostFramesLost) {
  CHECK(route.leeway >= before.leeway - mostFramesLost);
  CHECK(route.clearRate >= before.clearRate - 0.05);
}

TEST_CASE("a room's figures are steady under changes that should not lower them", "[solve]") {
  const std::vector<solve::GoalResult> plain = solveSeededRooms({""});
  const std::vector<solve::GoalResult> mirrored = solveSeededRooms({""}, true);
  const std::vector<solve::GoalResult> nudged =
      solveSeededRooms({"body.runSpeed=8.008", "body.runSpeed=7.992", "body.jumpSpeed=12.012", "body.gravity=25.025"});
  const std::vector<solve::GoalResult> forgiven = solveSeededRooms({"coyote=7f", "buffer=8f", "coyote=12f buffer=12f"});
  const std::vector<solve::GoalResult> helped =
      solveSeededRooms({"dashes=1 queue.actions=dash", "airJumps=1", "wallJumps=1"});
  std::size_t atEdges = 0;
  for (std::size_t seed = 0; seed < roomCount; ++seed) {
    CAPTURE(seed);
    const solve::Route& route = plain[seed].route.value();
    checkSameFigures(mirrored[seed].route.value(), route);
    if (plain[seed].edge) {
      ++atEdges;
    } else {
      checkSameFigures(nudged[seed].route.value(), route);
    }
    checkNoHarder(forgiven[seed].route.value(), route, 1);
    // An air jump or a wall jump fires on an early press that the buffer would have kept for the landing.
    const int bufferedFrames = 7;
    checkNoHarder(helped[seed].route.value(), route, seed % 3 == 0 ? 1 : bufferedFrames);
  }
  CHECK(atEdges <= roomCount / 10);
}

}  // namespace
}  // namespace feelsim::test
