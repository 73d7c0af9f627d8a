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

std::string pairName(const SolvedRoom& room, const GoalResult& pair, const std::vector<SolvedRoom>& rooms) {
  const bool isPlain = room.now.pairs.size() == 1 && room.scenario->script->level->doorways().empty();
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

std::string leewayText(const GoalResult& pair) {
  return pair.route ? std::to_string(pair.route->leeway) + " (" + percentText(pair.route->clearRate) + ')'
                    : std::string(nameOf(pair.verdict));
}

/// So that a setting that was not meant to differ, or was meant to and does not, shows.
void writeDifferences(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  std::vector<std::string> lines;
  for (const SolvedRoom& room : rooms) {
    const Settings before = resolveSettings(room.before->config);
    const Settings now = resolveSettings(room.now.config);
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

void writeSolveText(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  SolveRows rows;
  StringSink details;
  for (const SolvedRoom& room : rooms) {
    if (room.now.pairs.empty()) {
      rows.push_back({shortName(room, rooms), "noGoal", "-", "-", "-"});
      writeReach(details, room, shortName(room, rooms));
    }
    for (const GoalResult& pair : room.now.pairs) {
      rows.push_back({pairName(room, pair, rooms), std::string(nameOf(pair.verdict)), "-", "-", "-"});
      if (!pair.route) {
        details << pairName(room, pair, rooms) << ": " << describeFailure(room.now, pair) << "\n";
        continue;
      }
      rows.back()[2] = std::to_string(pair.route->leeway);
      rows.back()[3] = percentText(pair.route->clearRate);
      rows.back()[4] = hardestText(*pair.route);
    }
  }
  using enum TextTable::Align;
  writeRows(out, {{"room", left}, {"verdict", left}, {"leeway", right}, {"clearRate", right}, {"hardest", left}}, rows);
  if (rows.size() == 1 && rooms.front().now.verdict() == solve::Verdict::solved)
    writePresses(out, *rooms.front().now.best()->route);
  writeConfirmations(details, rooms);
  writeCaveats(details, rooms);
  if (!details.text.empty()) out << "\n" << details.text;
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
        rows.push_back({std::string(nameOf(change)), pairName(room, pair, rooms), leewayText(room.before->pairs[i]),
                        leewayText(pair), where});
      }
    }
  }
  for (const SolvedRoom& room : rooms) {
    if (room.change() != Change::same) continue;
    const GoalResult* best = room.now.best();
    rows.push_back({"same", shortName(room, rooms),
                    best != nullptr ? leewayText(room.before->pairs[room.tellingPair()]) : "noGoal",
                    best != nullptr ? leewayText(*best) : "noGoal", "-"});
  }
  using enum TextTable::Align;
  writeRows(out, {{"change", left}, {"room", left}, {"before", right}, {"now", right}, {"where", left}}, rows);
  out << "\nA figure is the leeway in frames, with the clear rate.\n";
  writeConfirmations(out, rooms);
  writeCaveats(out, rooms);
}

}  // namespace feelsim
