#include "feelsim/report/solve/room_text.hpp"

#include <cmath>
#include <set>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::room_text {

using solve::GoalResult;
using solve::SolvedRoom;

std::string pointText(Point at) { return formatRounded(at.x, 1) + ", " + formatRounded(at.y, 1); }

std::string inputText(const solve::TimedInput& input) {
  return (input.isRelease ? "letting go of " : "") + input.key + " at " + pointText(input.at);
}

std::string hardestText(const solve::Route& route) {
  return route.leeway < solve::widestWindow ? inputText(*route.hardest) : "-";
}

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
  return "the body reaches " + std::to_string(std::count(reach.platforms.begin(), reach.platforms.end(), true)) +
         " of " + counted(reach.platforms.size(), "platform");
}

std::string shortName(const SolvedRoom& room, const std::vector<SolvedRoom>& rooms) {
  const auto isOfSameFile = [&](const SolvedRoom& other) { return other.scenario->name == room.scenario->name; };
  const std::string name = roomName(*room.scenario, *room.run);
  const bool isShort = !room.scenario->levelName.empty() && std::all_of(rooms.begin(), rooms.end(), isOfSameFile);
  return isShort ? name.substr(printable(room.scenario->name).size() + 1) : name;
}

std::string pairName(const SolvedRoom& room, const GoalResult& pair, const std::vector<SolvedRoom>& rooms,
                     std::optional<std::size_t> pairs) {
  const bool isPlain = pairs.value_or(room.now.pairs.size()) == 1 && room.scenario->script->level->doorways().empty();
  return shortName(room, rooms) + (isPlain ? "" : ": " + printable(pair.from + " > " + pair.to));
}

void writeRows(TextSink& out, const std::vector<std::pair<std::string, TextTable::Align>>& columns,
               const SolveRows& rows) {
  TextTable table;
  for (const auto& [heading, align] : columns) table.addColumn(heading, align);
  table.writeAll(out, rows);
}

void writeLegend(TextSink& out, bool hasClearRate) {
  out << "The leeway is the number of frames on which a route's hardest input works.\n";
  if (hasClearRate) out << "The clear rate is the share of tries that get through when the timing is a little off.\n";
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
          << " passes, because the route to its most forgiving goal was confirmed. To test another goal, make it the "
             "room's only one.\n";
  }
}

void writeCaveats(TextSink& out, const std::vector<SolvedRoom>& rooms) {
  std::set<solve::Verdict> verdicts;
  for (const SolvedRoom& room : rooms) {
    for (const GoalResult& pair : room.now.pairs) verdicts.insert(pair.verdict);
    for (std::size_t i = 0; room.before && i < room.before->pairs.size(); ++i)
      verdicts.insert(room.before->pairs[i].verdict);
  }
  const solve::Resolution finest = solve::finestResolution(rooms.front().now.effort);
  if (verdicts.contains(solve::Verdict::noRoute)) {
    out << "noRoute is no proof: the search can miss a way that must be exact to less than 1/"
        << std::to_string(finest.cellsPerUnit) << " of a tile" << (finest.seconds > 0 ? ", or to 1/30 of a second" : "")
        << ".\n";
  }
  const auto standsInForScene = [](const SolvedRoom& room) { return room.scenario->sceneRoom != nullptr; };
  if (std::any_of(rooms.begin(), rooms.end(), standsInForScene)) {
    out << "These are the twin's answers. It lacks the game's other actions and all that moves or switches, and its\n"
           "places count from the map's bottom left corner. `feelsim check ROOMS --godot DIR` asks the game itself.\n";
  }
  if (verdicts.contains(solve::Verdict::gaveUp)) {
    out << "gaveUp says nothing of the room: the search reached its limit of work"
        << (rooms.front().now.effort == solve::Effort::thorough ? "" : "; try --effort thorough") << ".\n";
  }
}

std::string trapText(const solve::TrapResult& trap) {
  return "whoever lands on the ground from " + pointText(trap.ground.line.front()) + " to " +
         pointText(trap.ground.line.back()) + " can neither go on nor die";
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

}  // namespace feelsim::room_text
