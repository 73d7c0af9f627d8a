#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim {
namespace {

JsonObject& addPoint(JsonObject& object, Point at) {
  return object.raw("x", formatRounded(at.x, 3)).raw("y", formatRounded(at.y, 3));
}

JsonObject endsJson(Point from, Point to) {
  const auto end = [](Point at) { return jsonArray({formatRounded(at.x, 3), formatRounded(at.y, 3)}); };
  JsonObject object;
  object.raw("from", end(from)).raw("to", end(to));
  return object;
}

/// Adds the pair's verdict and figures to `object`. `pair` is null for a room without a goal.
JsonObject& addVerdict(JsonObject& object, const solve::GoalResult* pair) {
  const solve::Route* route = pair != nullptr && pair->route ? &*pair->route : nullptr;
  object.text("verdict", nameOf(pair != nullptr ? pair->verdict : solve::Verdict::noGoal))
      .raw("leeway", route != nullptr ? std::to_string(route->leeway) : "null")
      .raw("clearRate", route != nullptr ? formatRounded(route->clearRate, 3) : "null");
  if (pair == nullptr || !pair->confirmation) return object;
  const auto& divergence = pair->confirmation->divergence;
  return object.flag("confirmed", pair->confirmation->finishes)
      .raw("partsAt", divergence ? std::to_string(divergence->frame) : "null");
}

std::string verdictJson(const solve::GoalResult* pair) {
  JsonObject object;
  return addVerdict(object, pair).str();
}

std::string missJson(const solve::GoalResult* pair) {
  if (pair == nullptr || !pair->miss || pair->verdict != solve::Verdict::noRoute) return "null";
  const solve::NearestMiss& miss = *pair->miss;
  JsonObject object;
  addPoint(object.text("what", miss.what), miss.at);
  return object.raw("dx", formatRounded(miss.to.x - miss.from.x, 3))
      .raw("dy", formatRounded(miss.to.y - miss.from.y, 3))
      .str();
}

std::string edgeJson(const solve::GoalResult* pair) {
  if (pair == nullptr || !pair->edge) return "null";
  return JsonObject()
      .text("setting", pair->edge->setting->name)
      .raw("value", formatRounded(pair->edge->value, 6))
      .number("leeway", pair->edge->leeway)
      .raw("clearRate", formatRounded(pair->edge->clearRate, 3))
      .str();
}

std::string pairsJson(const solve::SolvedRoom& room) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < room.now.pairs.size(); ++i) {
    const solve::GoalResult& pair = room.now.pairs[i];
    JsonObject object;
    addVerdict(object.text("from", pair.from).text("to", pair.to), &pair).raw("miss", missJson(&pair));
    object.raw("fastest", pair.sprint ? std::to_string(pair.sprint->frames) : "null").raw("edge", edgeJson(&pair));
    if (room.before) object.text("change", nameOf(room.changeAt(i))).raw("before", verdictJson(&room.before->pairs[i]));
    items.push_back(object.str());
  }
  return jsonArray(items);
}

/// Lists each platform, and whether any entrance reaches it. "reached" is null where the search stopped before it knew.
std::string groundJson(const solve::Solution& solution) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < solution.platforms.size(); ++i) {
    const std::vector<solve::Reachability>& reaches = solution.reaches;
    const bool isReached = std::any_of(reaches.begin(), reaches.end(),
                                       [&](const solve::Reachability& reach) { return reach.platforms[i]; });
    const bool isKnown =
        std::all_of(reaches.begin(), reaches.end(), [](const solve::Reachability& reach) { return reach.isComplete; });
    const std::vector<Point>& line = solution.platforms[i].line;
    items.push_back(endsJson(line.front(), line.back())
                        .raw("reached", isReached ? "true"
                                        : isKnown ? "false"
                                                  : "null")
                        .str());
  }
  return jsonArray(items);
}

std::string trapsJson(const solve::Solution& solution) {
  if (!solution.knowsTraps() && solution.traps.empty()) return "null";
  std::vector<std::string> items;
  items.reserve(solution.traps.size());
  for (const solve::TrapResult& trap : solution.traps) {
    const ScenarioDraft draft{"The way into a trap", "", trap.script, solution.config, {}, true};
    items.push_back(
        endsJson(trap.ground.line.front(), trap.ground.line.back()).raw("route", scenarioJson(draft)).str());
  }
  return jsonArray(items);
}

/// Adds the findings besides the verdict, such as the riskiest hop, the traps and the quickest route.
void addQuestions(JsonObject& object, const solve::SolvedRoom& room) {
  const solve::GoalResult* best = room.now.best();
  const solve::RouteHop* hop = best != nullptr && best->route ? best->route->riskiestHop() : nullptr;
  const auto missed = room.now.goalsMissed();
  object
      .raw("riskiestHop", hop != nullptr
                              ? endsJson(hop->from, hop->to).raw("clearRate", formatRounded(hop->clearRate, 3)).str()
                              : "null")
      .raw("edge", edgeJson(best))
      .raw("goalsMissed", missed ? std::to_string(missed->size()) : "null")
      .raw("traps", trapsJson(room.now))
      .number("fastest", room.now.fastest())
      .flag("leavesMap", best != nullptr && best->leavesMapAt);
  object.raw("ignored", jsonStrings(room.scenario->ignored));
  if (room.journey)
    object.raw("journey", JsonObject()
                              .text("verdict", nameOf(room.journey->verdict))
                              .raw("levels", jsonStrings(room.journey->levels))
                              .str());
  if (room.before) object.raw("alerts", jsonStrings(room.alerts()));
}

std::string searchedJson(const solve::Solution& solution) {
  std::size_t states = 0;
  for (const solve::Reachability& reach : solution.reaches) states += reach.states;
  return JsonObject()
      .raw("states", std::to_string(states))
      .number("finestGrid", 1.0 / solve::finestResolution(solution.effort).cellsPerUnit)
      .str();
}

std::string solvedRoomJson(const solve::SolvedRoom& room) {
  const solve::GoalResult* best = room.now.best();
  const solve::Route* route = best != nullptr && best->route ? &*best->route : nullptr;
  const std::string& level = room.scenario->levelName;
  JsonObject object;
  object.text("scenario", room.scenario->name)
      .raw("run", jsonStringOrNull(room.run->label))
      .raw("level", level.empty() ? "null" : jsonString(level));
  std::vector<std::string> presses;
  for (std::size_t i = 0; route != nullptr && i < route->presses.size(); ++i)
    presses.push_back(timedInputJson(route->presses[i]));
  addVerdict(object, best).raw("presses", jsonArray(presses));
  object.raw("hardest", route != nullptr && route->hardest ? timedInputJson(*route->hardest) : "null");
  object.raw("miss", missJson(best)).raw("pairs", pairsJson(room));
  if (room.before) object.text("change", nameOf(room.change())).raw("before", verdictJson(room.before->best()));
  if (route == nullptr) object.raw("ground", groundJson(room.now));
  addQuestions(object, room);
  object.raw("searched", searchedJson(room.now));
  return object.raw("route", route != nullptr ? scenarioJson(routeDraft(room, *best)) : "null").str();
}

}  // namespace

std::string timedInputJson(const solve::TimedInput& input) {
  JsonObject object;
  addPoint(object.number("frame", input.frame).text("key", input.key), input.at);
  object.number("early", input.window.early).number("late", input.window.late);
  return (input.isRelease ? object.flag("release", true) : object).str();
}

void writeSolveJson(TextSink& out, const std::vector<solve::SolvedRoom>& rooms, std::vector<std::string> others) {
  std::transform(rooms.begin(), rooms.end(), std::inserter(others, others.begin()), solvedRoomJson);
  out << (others.empty() ? "[]\n" : "[\n" + join(others, ",\n") + "\n]\n");
}

}  // namespace feelsim
