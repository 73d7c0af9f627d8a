#include "feelsim/report/solve/solve_writer.hpp"

#include <cmath>
#include <set>

#include "feelsim/analysis/solve/solve.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/settings/config_writer.hpp"

namespace feelsim {
namespace {

using solve::Change;
using solve::GoalResult;
using solve::Solution;
using solve::SolvedRoom;
using SolveRows = std::vector<std::vector<std::string>>;

std::string pointText(Point at) { return formatRounded(at.x, 1) + ", " + formatRounded(at.y, 1); }

std::string inputText(const solve::TimedInput& input) {
  return (input.isRelease ? "letting go of " : "") + input.key + " at " + pointText(input.at);
}

/// "-" where every window is as wide as is measured.
std::string hardestText(const solve::Route& route) {
  return route.leeway < solve::widestWindow ? inputText(*route.hardest) : "-";
}

/// Never "100%" or "0%" by rounding alone.
std::string percentText(double share) {
  return formatRounded(share <= 0 || share >= 1 ? share * 100 : std::clamp(share * 100, 1.0, 99.0), 0) + '%';
}

std::string missText(const solve::NearestMiss& miss) {
  const double up = miss.to.y - miss.from.y;
  const double across = std::fabs(miss.to.x - miss.from.x);
  const auto length = [](double value) { return formatRounded(std::max(value, 0.01), value < 0.95 ? 2 : 1); };
  std::vector<std::string> parts;
  if (up > across / 4) parts.push_back(length(up) + " too high");
  if (across >= up / 4) parts.push_back(length(across) + " too far");
  if (parts.empty()) parts.emplace_back("just out of reach");
  return "the " + miss.what + " at " + pointText(miss.at) + " is " + join(parts, " and ");
}

std::string groundText(const solve::Reachability& reach) {
  return "it reaches " + std::to_string(std::count(reach.platforms.begin(), reach.platforms.end(), true)) + " of " +
         counted(reach.platforms.size(), "stretch of ground", "stretches of ground");
}

/// Where all rooms are levels of one project, its name would only fill the table.
std::string shortName(const SolvedRoom& room, const std::vector<SolvedRoom>& rooms) {
  const auto isOfSameFile = [&](const SolvedRoom& other) { return other.scenario->name == room.scenario->name; };
  const std::string name = roomName(*room.scenario, *room.run);
  const bool isShort = !room.scenario->levelName.empty() && std::all_of(rooms.begin(), rooms.end(), isOfSameFile);
  return isShort ? name.substr(printable(room.scenario->name).size() + 1) : name;
}

std::string pairName(const SolvedRoom& room, const GoalResult& pair, const std::vector<SolvedRoom>& rooms,
                     std::optional<std::size_t> pairs = {}) {
  const bool isPlain = pairs.value_or(room.now.pairs.size()) == 1 && room.scenario->script->level->doorways().empty();
  return shortName(room, rooms) + (isPlain ? "" : ": " + printable(pair.from + " > " + pair.to));
}

void writeRows(TextSink& out, const std::vector<std::pair<std::string, TextTable::Align>>& columns,
               const SolveRows& rows) {
  TextTable table;
  for (const auto& [heading, align] : columns) table.addColumn(heading, align);
  table.writeAll(out, rows);
}

void writePresses(TextSink& out, const solve::Route& route) {
  SolveRows rows;
  for (const solve::TimedInput& press : route.presses) {
    rows.push_back({std::to_string(press.frame), press.key, pointText(press.at), std::to_string(press.window.early),
                    std::to_string(press.window.late), std::to_string(press.window.width())});
  }
  if (!rows.empty()) writePressTable(out, rows);
}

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
    out << name << ": there is no goal; " << groundText(reach);
    if (box.left <= box.right)
      out << ", between " << pointText({box.left, box.bottom}) << " and " << pointText({box.right, box.top});
    if (missed.size() > 6) {
      missed[5] = std::to_string(missed.size() - 5) + " more";
      missed.resize(6);
    }
    if (!missed.empty())
      out << (reach.isComplete ? "; not those at " : "; it gave up on those at ") << join(missed, "; ");
    out << "\n";
  }
}

void writeConfirmations(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  for (const SolvedRoom& room : rooms) {
    bool hasFailure = false;
    for (const GoalResult& pair : room.now.pairs) {
      if (!pair.confirmation) continue;
      out << pairName(room, pair, rooms) << ": " << describeConfirmation(*pair.confirmation) << ".\n";
      hasFailure = hasFailure || !pair.confirmation->finishes;
    }
    if (hasFailure && !solve::isRefuted(room.now))
      out << shortName(room, rooms)
          << " passes by its most forgiving goal; name only the goal that matters to test another.\n";
  }
}

/// What an empty-handed search does and does not show.
void writeCaveats(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  std::set<solve::Verdict> verdicts;
  for (const SolvedRoom& room : rooms) {
    for (const GoalResult& pair : room.now.pairs) verdicts.insert(pair.verdict);
    for (std::size_t i = 0; room.before && i < room.before->pairs.size(); ++i)
      verdicts.insert(room.before->pairs[i].verdict);
  }
  const solve::Resolution finest = solve::finestResolution(rooms.front().now.effort);
  if (verdicts.contains(solve::Verdict::noRoute)) {
    out << "noRoute is no proof: the search chose inputs "
        << (finest.seconds > 0 ? "30 times a second" : "on every frame") << ", and merged states within 1/"
        << std::to_string(finest.cellsPerUnit) << " of a tile.\n";
  }
  if (verdicts.contains(solve::Verdict::gaveUp)) {
    out << "gaveUp says nothing of the room: the search ran out of states"
        << (rooms.front().now.effort == solve::Effort::thorough ? "" : "; try --effort thorough") << ".\n";
  }
}

/// Ticks of different lengths are shown as times.
std::string leewayText(const SolvedRoom& room, const Solution& side, std::size_t place) {
  const GoalResult& pair = side.pairs[place];
  if (!pair.route) return std::string(nameOf(pair.verdict));
  const bool isOneRate = room.before && room.before->fps == room.now.fps;
  return (isOneRate ? std::to_string(pair.route->leeway)
                    : formatRounded(pair.route->leeway * 1000 / side.fps, 0) + " ms") +
         " (" + percentText(pair.route->clearRate) + ')';
}

std::string trapText(const solve::TrapResult& trap) {
  return "whoever lands on the ground from " + pointText(trap.ground.line.front()) + " to " +
         pointText(trap.ground.line.back()) + " can neither go on nor die";
}

void writeAlerts(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  for (const SolvedRoom& room : rooms) {
    for (std::size_t i = 0; room.before && i < room.now.pairs.size(); ++i) {
      const std::optional<solve::Sprint>& was = room.before->pairs[i].sprint;
      const std::optional<solve::Sprint>& is = room.now.pairs[i].sprint;
      if (!was || !is || !room.hasShortcutAt(i)) continue;
      out << pairName(room, room.now.pairs[i], rooms) << ": there is a new shortcut; the quickest route takes "
          << formatRounded(is->frames / room.now.fps, 1) << " s, where it took "
          << formatRounded(was->frames / room.before->fps, 1) << " s.\n";
    }
    for (const solve::TrapResult* trap : room.newTraps())
      out << shortName(room, rooms) << ": there is a new trap; " << trapText(*trap) << ".\n";
  }
}

void writeJourneys(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  for (const SolvedRoom& room : rooms) {
    if (!room.journey) continue;
    const auto& [verdict, levels, goalsIn] = *room.journey;
    out << "From the start in " << shortName(room, rooms);
    if (verdict == solve::Verdict::solved) {
      out << ", the goal in " << printable(levels.back()) << " can be reached"
          << (levels.size() > 2 ? ", through " + printable(listOf({levels.begin() + 1, levels.end() - 1}, "and")) : "")
          << ".\n";
      continue;
    }
    out << ", no way was found to the goal in " << printable(shortListOf(goalsIn, 6, "or")) << ". The body gets into "
        << printable(shortListOf(levels, 12, "and"))
        << (verdict == solve::Verdict::gaveUp ? ", and some ways on from there could not be judged.\n"
                                              : ", and no further.\n");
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

/// So that a setting that was not meant to differ, or was meant to and does not, shows.
void writeDifferences(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  std::vector<std::string> lines;
  for (const SolvedRoom& room : rooms) {
    Settings before = resolveSettings(room.before->config);
    Settings now = resolveSettings(room.now.config);
    before.tickRate = room.before->fps;
    now.tickRate = room.now.fps;
    for (const Setting& setting : settingTable()) {
      const std::string was = settingJson(setting, setting.load(before));
      const std::string is = settingJson(setting, setting.load(now));
      const std::string line = std::string(setting.name).append(" from ").append(was).append(" to ").append(is);
      if (was != is && std::count(lines.begin(), lines.end(), line) == 0) lines.push_back(line);
    }
  }
  out << (lines.empty() ? "No setting of the body or the rules differs."
                        : "Changed: " + printable(join(lines, "; ")) + '.')
      << "\n\n";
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

void writePressTable(TextSink& out, const SolveRows& rows) {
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
  if (!divergence) return verdict + ", and never parts from the twin";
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
  if (const GoalResult* only = rooms_.front().now.best(); rows_ == 1 && only != nullptr && only->route) {
    writePresses(out_, *only->route);
    writeRouteFacts(details, *only);
  }
  for (const SolvedRoom& room : rooms_) {
    if (room.now.pairs.empty()) writeReach(details, room, shortName(room, rooms_));
    for (const GoalResult& pair : room.now.pairs) {
      if (!pair.route) details << pairName(room, pair, rooms_) << ": " << describeFailure(room.now, pair) << "\n";
    }
    for (const solve::TrapResult& trap : room.now.traps)
      details << shortName(room, rooms_) << ": there is a trap; " << trapText(trap) << ".\n";
  }
  writeJourneys(details, rooms_);
  writeConfirmations(details, rooms_);
  writeCaveats(details, rooms_);
  if (!details.text.empty()) out_ << "\n" << details.text;
}

void writeComparisonText(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  writeDifferences(out, rooms);
  SolveRows rows;
  for (const Change change : {Change::broken, Change::unknown, Change::harder, Change::opened, Change::easier}) {
    for (const SolvedRoom& room : rooms) {
      for (std::size_t i = 0; i < room.now.pairs.size(); ++i) {
        const GoalResult& pair = room.now.pairs[i];
        if (room.changeAt(i) != change) continue;
        const std::string where = pair.route                              ? hardestText(*pair.route)
                                  : pair.miss && change == Change::broken ? missText(*pair.miss)
                                                                          : "-";
        rows.push_back({std::string(nameOf(change)), pairName(room, pair, rooms), leewayText(room, *room.before, i),
                        leewayText(room, room.now, i), where});
      }
    }
  }
  for (const SolvedRoom& room : rooms) {
    if (room.change() != Change::same) continue;
    const GoalResult* best = room.now.best();
    rows.push_back({"same", shortName(room, rooms),
                    best != nullptr ? leewayText(room, *room.before, room.tellingPair()) : "noGoal",
                    best != nullptr ? leewayText(room, room.now, room.tellingPair()) : "noGoal", "-"});
  }
  using enum TextTable::Align;
  writeRows(out, {{"change", left}, {"room", left}, {"before", right}, {"now", right}, {"where", left}}, rows);
  out << "\nA figure is the leeway in frames, with the clear rate.\n";
  writeAlerts(out, rooms);
  writeJourneys(out, rooms);
  writeConfirmations(out, rooms);
  writeCaveats(out, rooms);
}

}  // namespace feelsim
