#include "feelsim/report/solve/scene_writer.hpp"

#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/report/solve/room_text.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim {
namespace {

constexpr int widestSceneWindow = 2 * route::furthestShift + 1;

std::string sceneInputText(const solve::TimedInput& input) {
  return (input.isRelease ? "letting go of " : "") + input.key + " at " + editorPlace(input.at, 0);
}

std::string_view sceneVerdict(const SolvedScene& room) {
  return room.isSolved() ? "solved" : room.solution ? "gaveUp" : "noGoal";
}

std::string gapText(Point gap) {
  const auto length = [](double value) { return formatRounded(std::max(std::fabs(value), 0.1), 1) + " px too "; };
  std::vector<std::string> parts;
  if (std::fabs(gap.y) > std::fabs(gap.x) / 4) parts.push_back(length(gap.y) + (gap.y > 0 ? "low" : "high"));
  if (std::fabs(gap.x) >= std::fabs(gap.y) / 4) parts.push_back(length(gap.x) + "short");
  return join(parts, " and ");
}

std::string sceneMissJson(const route::Miss& miss) {
  const auto node = [](const std::string& path) { return path.empty() ? "null" : jsonString(path); };
  return JsonObject()
      .raw("from", node(miss.from))
      .raw("to", node(miss.to))
      .raw("killer", node(miss.killer))
      .raw("x", formatRounded(miss.nearest.x, 3))
      .raw("y", formatRounded(miss.nearest.y, 3))
      .raw("dx", formatRounded(miss.gap.x, 3))
      .raw("dy", formatRounded(miss.gap.y, 3))
      .text("message", describeMiss(miss))
      .str();
}

}  // namespace

std::string describeMiss(const route::Miss& miss) {
  const std::string nearest = editorPlace(miss.nearest, 1);
  if (miss.isLocked) return "the player gets to " + printable(miss.to) + ", but the goal never holds there";
  if (miss.to.empty()) return "no try reached the goal, and nothing showed where it is; the search got to " + nearest;
  // All of a tile map has one name, so places must tell its parts apart.
  const std::string from = miss.from.empty()      ? editorPlace(miss.fromAt, 0)
                           : miss.from == miss.to ? miss.from + " at " + editorPlace(miss.fromAt, 0)
                                                  : miss.from;
  const std::string to =
      miss.from == miss.to ? editorPlace(Point{miss.nearest.x + miss.gap.x, miss.nearest.y + miss.gap.y}, 0) : miss.to;
  const std::string hop = printable("the player cannot get from " + from + " to " + to + ": ");
  if (!miss.killer.empty()) return hop + printable(miss.killer) + " kills the nearest tries, at " + nearest;
  return hop + (miss.gap.x == 0 && miss.gap.y == 0 ? "no try got beyond " + nearest
                                                   : "the nearest try is " + gapText(miss.gap) + ", at " + nearest);
}

std::vector<std::string> describeScene(const route::SceneSolution& solution) {
  std::vector<std::string> lines;
  if (!solution.route) {
    lines.push_back(describeMiss(solution.miss));
    lines.push_back(
        "the search gave up after " + formatGrouped(static_cast<double>(solution.ticks)) +
        " ticks, which is no proof; if you can finish the level, `feelsim record` with this room keeps your route");
  }
  if (!solution.staleness.empty()) {
    const char* outcome = !solution.route                        ? ""
                          : solution.how == route::How::repaired ? "; it was repaired"
                                                                 : "; a new one was found";
    lines.push_back("the kept route is stale: " + solution.staleness + outcome);
  }
  if (solution.timing && solution.timing->leeway == 1 && solution.timing->hardest)
    lines.push_back("the only route found needs a single frame for " + sceneInputText(*solution.timing->hardest));
  return lines;
}

std::string askForGoal(const SceneRoom& room) {
  return room.whereGoal +
         R"(: the level's end is not known; fill in "goal" with a node to touch, such as "Doors/Exit", or a condition)";
}

ScenarioDraft sceneRouteDraft(const Scenario& room, const route::SceneSolution& solution) {
  const Script& script = solution.route.value();
  return {"Route: " + (room.title.empty() ? script.scene->path : room.title),
          "It is played in the game itself, and reached the goal on frame " + std::to_string(solution.goalAt) + '.',
          script,
          {},
          {{&columnNamed("goalAt"), 0, script.frameCount() - 1.0, ""}}};
}

void writeScenesText(TextSink& out, const std::vector<SolvedScene>& rooms) {
  std::vector<std::vector<std::string>> rows;
  std::string details;
  for (const SolvedScene& room : rooms) {
    const std::string name = roomName(*room.scenario, *room.run);
    rows.push_back({name, std::string(sceneVerdict(room)), "-", "-", "-", "-"});
    if (!room.solution) details += askForGoal(*room.scenario->sceneRoom) + '\n';
    if (!room.solution) continue;
    for (const std::string& line : describeScene(*room.solution))
      details.append(name).append(": ").append(line).append("\n");
    if (!room.isSolved()) continue;
    rows.back()[2] = nameOf(room.solution->how);
    rows.back()[3] = std::to_string(room.solution->goalAt);
    const std::optional<route::Timing>& timing = room.solution->timing;
    if (timing) rows.back()[4] = std::to_string(timing->leeway);
    if (timing && timing->hardest && timing->leeway < widestSceneWindow)
      rows.back()[5] = sceneInputText(*timing->hardest);
  }
  TextTable table;
  for (const std::string heading : {"room", "verdict", "how", "goalAt", "leeway", "hardest"})
    table.addColumn(heading,
                    heading == "goalAt" || heading == "leeway" ? TextTable::Align::right : TextTable::Align::left);
  table.writeAll(out, rows);
  if (const auto& solution = rooms.front().solution; rooms.size() == 1 && solution && solution->timing)
    writePressTable(out, solution->timing->presses, [](Point at) { return editorPlace(at, 0); });
  const auto isMeasured = [](const SolvedScene& room) { return room.isSolved() && room.solution->timing; };
  const bool hasLeeway = std::any_of(rooms.begin(), rooms.end(), isMeasured);
  if (hasLeeway || !details.empty()) out << "\n";
  if (hasLeeway) room_text::writeLegend(out, false);
  out << details;
}

std::string solvedSceneJson(const SolvedScene& room) {
  const route::SceneSolution solution = room.solution.value_or(route::SceneSolution{});
  const route::Timing timing = solution.timing.value_or(route::Timing{});
  std::vector<std::string> presses;
  presses.reserve(timing.presses.size());
  for (const solve::TimedInput& press : timing.presses) presses.push_back(timedInputJson(press));
  const bool isSolved = room.isSolved();
  return JsonObject()
      .text("scenario", room.scenario->name)
      .raw("run", jsonStringOrNull(room.run->label))
      .raw("level", "null")
      .text("verdict", sceneVerdict(room))
      .raw("how", isSolved ? jsonString(nameOf(solution.how)) : "null")
      .raw("goalAt", isSolved ? std::to_string(solution.goalAt) : "null")
      .raw("leeway", solution.timing ? std::to_string(timing.leeway) : "null")
      .raw("clearRate", "null")
      .flag("confirmed", isSolved)
      .raw("presses", jsonArray(presses))
      .raw("hardest", timing.hardest ? timedInputJson(*timing.hardest) : "null")
      .raw("miss", room.solution && !isSolved ? sceneMissJson(solution.miss) : "null")
      .raw("pairs", "[]")
      .raw("searched", JsonObject().raw("ticks", std::to_string(solution.ticks)).str())
      .raw("route", isSolved ? scenarioJson(sceneRouteDraft(*room.scenario, solution)) : "null")
      .str();
}

}  // namespace feelsim
