// What a retuning did to each room, as text.
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/report/solve/room_text.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim {
namespace {

using solve::Change;
using solve::GoalResult;
using solve::Solution;
using solve::SolvedRoom;
using namespace room_text;

/// Returns one side's leeway and clear rate. If the two sides have different tick rates, the leeway is shown as a time.
std::string leewayText(const SolvedRoom& room, const Solution& side, std::size_t place) {
  const GoalResult& pair = side.pairs[place];
  if (!pair.route) return std::string(nameOf(pair.verdict));
  const bool isOneRate = room.before && room.before->fps == room.now.fps;
  // The widest window that is measured is a shorter time at the faster rate, and must not read as a loss.
  const char* unit = pair.route->leeway < solve::widestWindow ? " ms" : " ms or more";
  return (isOneRate ? std::to_string(pair.route->leeway)
                    : formatRounded(pair.route->leeway * 1000 / side.fps, 0) + unit) +
         " (" + percentText(pair.route->clearRate) + ')';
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

/// Lists the settings that differ, so that the user notices an unintended change or a missing one.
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

}  // namespace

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
    const bool neverSolved = best != nullptr && !room.now.pairs[room.tellingPair()].route;
    rows.push_back({"same", shortName(room, rooms),
                    best != nullptr ? leewayText(room, *room.before, room.tellingPair()) : "noGoal",
                    best != nullptr ? leewayText(room, room.now, room.tellingPair()) : "noGoal",
                    neverSolved ? "neither side has a route, so the change was not judged" : "-"});
  }
  using enum TextTable::Align;
  writeRows(out, {{"change", left}, {"room", left}, {"before", right}, {"now", right}, {"where", left}}, rows);
  out << "\nEach side shows its leeway, and in brackets its clear rate.\n";
  writeLegend(out, true);
  writeAlerts(out, rooms);
  writeJourneys(out, rooms);
  writeConfirmations(out, rooms);
  writeCaveats(out, rooms);
}

}  // namespace feelsim
