#include "feelsim/report/solve/solve_writer.hpp"

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/report/solve/room_text.hpp"

namespace feelsim {
namespace {

using solve::GoalResult;
using solve::Solution;
using solve::SolvedRoom;
using namespace room_text;

void writeReach(TextSink& out, const SolvedRoom& room, const std::string& name) {
  const Solution& now = room.now;
  for (const solve::Reachability& reach : now.reaches) {
    std::vector<std::string> missed;
    Box box{1e300, 1e300, -1e300, -1e300};
    for (std::size_t i = 0; i < now.platforms.size(); ++i) {
      const std::vector<Point>& line = now.platforms[i].line;
      if (!reach.platforms[i]) missed.push_back(pointText({(line.front().x + line.back().x) / 2, line.front().y}));
      for (const Point at : reach.platforms[i] ? line : std::vector<Point>{})
        box = around(box, {at.x, at.y, at.x, at.y});
    }
    out << name << ": the room has no goal; " << groundText(reach);
    if (box.left <= box.right)
      out << ", between " << pointText({box.left, box.bottom}) << " and " << pointText({box.right, box.top});
    if (missed.size() > 6) {
      missed[5] = std::to_string(missed.size() - 5) + " more";
      missed.resize(6);
    }
    if (!missed.empty())
      out << (reach.isComplete ? "; it does not reach those at " : "; the search gave up on those at ")
          << join(missed, "; ");
    out << "\n";
  }
}

void writeRouteFacts(TextSink& out, const solve::GoalResult& pair) {
  if (const solve::RouteHop* hop = pair.route ? pair.route->riskiestHop() : nullptr;
      hop != nullptr && hop->clearRate < 0.995) {
    out << "The hop from " << pointText(hop->from) << " to " << pointText(hop->to)
        << " loses the most tries: " << percentText(1 - hop->clearRate) << ".\n";
  }
  if (pair.sprint)
    out << "The quickest route that was found takes " << counted(static_cast<std::size_t>(pair.sprint->frames), "frame")
        << ".\n";
}

std::string describeEdge(const solve::Edge& edge) {
  const std::string text =
      "a change of 0.1% matters here; with " + edge.setting->name + " at " + formatRounded(edge.value, 6);
  if (edge.leeway == 0) return text + ", this route fails";
  return text + ", this route has a leeway of " + counted(static_cast<std::size_t>(edge.leeway), "frame") +
         " and a clear rate of " + percentText(edge.clearRate);
}

/// Why a pair has no route, in a sentence without its full stop.
std::string describeFailure(const Solution& solution, const GoalResult& pair) {
  const solve::Reachability& reach = solution.reaches[pair.entrance];
  if (!reach.fits) return "the body does not fit in at " + pointText(reach.entrance.start);
  std::string text = groundText(reach);
  if (pair.approach) text += ", and comes nearest to the goal at " + pointText(*pair.approach);
  if (pair.verdict == solve::Verdict::gaveUp)
    return "the search gave up after " + formatGrouped(static_cast<double>(reach.states)) + " states; so far " + text;
  return pair.miss ? missText(*pair.miss) + "; " + text : text;
}

}  // namespace

void writePressTable(TextSink& out, const std::vector<solve::TimedInput>& presses, std::string (*placeText)(Point)) {
  if (presses.empty()) return;
  SolveRows rows;
  for (const solve::TimedInput& press : presses) {
    rows.push_back({std::to_string(press.frame), press.key, placeText(press.at), std::to_string(press.window.early),
                    std::to_string(press.window.late), std::to_string(press.window.width())});
  }
  using enum TextTable::Align;
  out << "\n";
  writeRows(out, {{"frame", right}, {"key", left}, {"at", left}, {"early", right}, {"late", right}, {"window", right}},
            rows);
}

std::string roomName(const Scenario& scenario, const RunSpec& run) {
  return printable(scenario.name + (scenario.levelName.empty() ? "" : ' ' + scenario.levelName) +
                   (run.label ? " [" + *run.label + ']' : ""));
}

std::string describePair(const Solution& solution, const GoalResult& pair) {
  if (!pair.route) return std::string(nameOf(pair.verdict)) + ": " + describeFailure(solution, pair);
  const solve::Route& route = *pair.route;
  return "solved, with a leeway of " + counted(static_cast<std::size_t>(route.leeway), "frame") +
         (route.hardest && route.leeway < solve::widestWindow ? " for " + inputText(*route.hardest) : "");
}

std::string describeConfirmation(const solve::GameReplay& confirmation) {
  const auto& [finishes, dies, divergence] = confirmation;
  const std::string verdict = finishes ? "confirmed on a copy of the geometry: the game finishes the route"
                              : dies   ? "not confirmed: the game meets a hazard"
                                       : "not confirmed: the game misses the goal";
  if (!divergence) return verdict + ", and stays with the twin all the way";
  return verdict + "; it parts from the twin on frame " + std::to_string(divergence->frame) + ", at " +
         pointText(divergence->inGame) + " where the twin is at " + pointText(divergence->inTwin);
}

std::vector<std::string> describeDoubts(const Solution& solution, bool withTraps) {
  std::vector<std::string> all;
  if (solution.verdict() != solve::Verdict::solved) return all;
  for (const solve::TrapResult& trap : solution.traps) {
    if (withTraps) all.push_back("there is a trap; " + trapText(trap));
  }
  if (!solution.knowsTraps()) all.emplace_back("the search for traps gave up, so there may be some");
  const auto leaves = std::find_if(solution.pairs.begin(), solution.pairs.end(),
                                   [](const GoalResult& pair) { return pair.leavesMapAt.has_value(); });
  if (leaves != solution.pairs.end()) {
    all.push_back("the route leaves the map at " + pointText(leaves->leavesMapAt.value_or(Point{})) +
                  R"(; if the game keeps the player inside, set "edges" to "walls" in the world)");
  }
  if (const auto missed = solution.goalsMissed(); missed && !missed->empty()) {
    all.push_back("there is no route to " + printable(shortListOf(*missed, 6, "or")) +
                  R"(; to fail on that, expect "goalsMissed": 0)");
  }
  return all;
}

ScenarioDraft routeDraft(const SolvedRoom& room, const GoalResult& pair) {
  const Trial trial = room.now.trial(pair);
  const std::string& title = room.scenario->title;
  return {"Route: " + (title.empty() ? pairName(room, pair, {}) : title),
          "It is " + describePair(room.now, pair) + '.',
          *trial.script,
          room.now.config,
          {{&columnNamed("goalAt"), 0, trial.script->frameCount() - 1.0, ""}, {&columnNamed("hazards"), 0, 0, ""}},
          true};
}

bool isSavedRoute(TextSource& source) {
  int signs = 0;
  scanJsonMembers(source, [&](std::string_view key, JsonKind /*kind*/, std::string_view text) {
    if ((key == "title" && text.starts_with("Route: ")) || (key == "description" && text.starts_with("It is ")))
      ++signs;
    return signs < 2;
  });
  return signs == 2;
}

SolveTable::SolveTable(TextSink& out, const std::vector<SolvedRoom>& rooms) : out_(out), rooms_(rooms) {
  using enum TextTable::Align;
  for (const auto& [heading, align] :
       {std::pair{"room", left}, {"verdict", left}, {"leeway", right}, {"clearRate", right}, {"hardest", left}})
    table_.addColumn(heading, align);
  // The names are known before any search, so the columns can be as wide as they will need to be.
  for (const SolvedRoom& room : rooms) {
    const Level& level = *room.scenario->script->level;
    std::vector<GoalResult> pairs;
    for (const solve::Entrance& entrance : solve::entrancesOf(level)) {
      for (const solve::Goal& goal : solve::goalsFrom(level, entrance))
        pairs.push_back({0, entrance.name, goal.name, {}, {}});
    }
    table_.fit({shortName(room, rooms), "", "", "", ""});
    for (const GoalResult& pair : pairs) table_.fit({pairName(room, pair, rooms, pairs.size()), "", "", "", ""});
  }
}

void SolveTable::writeRowsOf(const SolvedRoom& room) {
  if (rows_ == 0) table_.writeHeadings(out_);
  if (room.now.pairs.empty()) table_.writeRow(out_, {shortName(room, rooms_), "noGoal", "-", "-", "-"});
  for (const GoalResult& pair : room.now.pairs) {
    const std::optional<solve::Route>& route = pair.route;
    table_.writeRow(out_, {pairName(room, pair, rooms_), std::string(nameOf(pair.verdict)),
                           route ? std::to_string(route->leeway) : "-", route ? percentText(route->clearRate) : "-",
                           route ? hardestText(*route) : "-"});
  }
  rows_ += std::max<std::size_t>(room.now.pairs.size(), 1);
}

void SolveTable::writeDetails() {
  StringSink details;
  const auto isSolved = [](const SolvedRoom& room) { return room.now.verdict() == solve::Verdict::solved; };
  if (std::any_of(rooms_.begin(), rooms_.end(), isSolved)) writeLegend(details, true);
  if (const GoalResult* only = rooms_.front().now.best(); rows_ == 1 && only != nullptr && only->route) {
    writePressTable(out_, only->route->presses, pointText);
    writeRouteFacts(details, *only);
  }
  for (const SolvedRoom& room : rooms_) {
    if (room.now.pairs.empty()) writeReach(details, room, shortName(room, rooms_));
    for (const GoalResult& pair : room.now.pairs) {
      if (!pair.route) details << pairName(room, pair, rooms_) << ": " << describeFailure(room.now, pair) << "\n";
      if (pair.edge) details << pairName(room, pair, rooms_) << ": " << describeEdge(*pair.edge) << ".\n";
    }
    for (const solve::TrapResult& trap : room.now.traps)
      details << shortName(room, rooms_) << ": there is a trap; " << trapText(trap) << ".\n";
  }
  writeJourneys(details, rooms_);
  writeConfirmations(details, rooms_);
  writeCaveats(details, rooms_);
  if (!details.text.empty()) out_ << "\n" << details.text;
}

}  // namespace feelsim
