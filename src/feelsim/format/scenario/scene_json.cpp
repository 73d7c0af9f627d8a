#include "feelsim/format/scenario/scene_json.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim {
namespace {

const std::string& nonEmptyText(const JsonValue& value, const char* wanted) {
  if (!value.is(JsonKind::text) || value.asText().empty()) value.failExpected(wanted);
  return value.asText();
}

std::string readCondition(const JsonValue& condition) {
  if (!condition.is(JsonKind::object)) {
    nonEmptyText(condition, R"(a node's path, or an object with "property" or "scene")");
  } else if (const auto scene = condition.find("scene")) {
    condition.allowKeys({"scene"});
    nonEmptyText(*scene, "a scene's path");
  } else {
    condition.allowKeys({"node", "property", "is", "atLeast", "scene"});
    nonEmptyText(condition.require("node"), R"(a node's path, such as ".")");
    nonEmptyText(condition.require("property"), "a property's name");
    const auto is = condition.find("is");
    const auto atLeast = condition.find("atLeast");
    if (is.has_value() == atLeast.has_value()) condition.fail(R"(give either "is" or "atLeast")");
    if (is) is->asScalarText("true, false, a number or a text");
    if (atLeast) atLeast->asNumber();
  }
  return jsonText(condition);
}

std::string readConditions(const std::optional<JsonValue>& given) {
  if (!given) return "";
  if (!given->is(JsonKind::array)) return jsonArray({readCondition(*given)});
  std::vector<std::string> conditions;
  for (const JsonValue item : given->items()) conditions.push_back(readCondition(item));
  return jsonArray(conditions);
}

SceneValue readSceneChange(const JsonValue& change, Frame frameCount) {
  change.allowKeys({"frame", "node", "property", "value"});
  const auto node = change.find("node");
  const JsonValue frame = change.require("frame");
  if (frame.asNumber() == 0) frame.fail("the scene is not ready before frame 0; change it on frame 1 or later");
  return {static_cast<Frame>(frame.asWhole(1, frameCount - 1)), node ? nonEmptyText(*node, "a node's path") : "",
          nonEmptyText(change.require("property"), "a property's name"), jsonText(change.require("value"))};
}

/// Reads a frame number that may be past the end, since a recording cut short by hand may still hold later events.
Frame recordedFrame(const JsonValue& value) { return static_cast<Frame>(value.asWhole(0, limits::frames)); }

std::vector<std::optional<Point>> readSeen(const JsonValue& list, Frame frameCount) {
  std::vector<std::optional<Point>> seen;
  Frame next = 0;
  for (const JsonValue entry : list.items()) {
    const auto parts = entry.items();
    if (parts.size() != 1 && parts.size() != 3)
      entry.failExpected("[frame, x, y], or [frame] where there is no player");
    const Frame frame = recordedFrame(parts[0]);
    if (frame < next) entry.fail("the places are out of order; record the play again");
    next = frame + 1;
    if (frame >= frameCount) continue;
    seen.resize(frame, seen.empty() ? std::nullopt : seen.back());
    seen.push_back(parts.size() == 3 ? std::optional(Point{parts[1].asNumber(), parts[2].asNumber()}) : std::nullopt);
  }
  return seen;
}

RecordedPlay readRecorded(const JsonValue& recorded, Frame frameCount) {
  recorded.allowKeys({"engine", "game", "marks", "events", "seen"});
  RecordedPlay play;
  if (const auto engine = recorded.find("engine")) play.engine = engine->asText();
  if (const auto game = recorded.find("game")) play.game = game->asText();
  if (const auto marks = recorded.find("marks")) {
    for (const JsonValue mark : marks->items()) play.marks.push_back(recordedFrame(mark));
  }
  for (const JsonValue event : recorded.require("events").items()) {
    if (event.items().size() != 2) event.failExpected("[frame, event]");
    event.items()[1].members();
    play.events.push_back({recordedFrame(event.items()[0]), jsonText(event.items()[1])});
  }
  play.seen = readSeen(recorded.require("seen"), frameCount);
  return play;
}

TrailPoint readTrailPoint(const JsonValue& point) {
  const auto parts = point.items();
  if (parts.size() != 3) point.failExpected("[frame, x, y]");
  return {recordedFrame(parts[0]), {parts[1].asNumber(-1e9, 1e9), parts[2].asNumber(-1e9, 1e9)}};
}

TrailStep readTrailStep(const JsonValue& step) {
  step.allowKeys({"on", "takes", "from", "to"});
  const TrailPoint from = readTrailPoint(step.require("from"));
  if (const auto thing = step.find("takes")) return {thing->asText(), true, from};
  return {step.require("on").asText(), false, from, readTrailPoint(step.require("to"))};
}

std::string listOnLines(const std::vector<std::string>& items, std::string_view separator) {
  return '[' + std::string(items.empty() ? "" : separator) + join(items, ',' + std::string(separator)) + ']';
}

}  // namespace

Scene readScene(const JsonValue& scenario, Frame frameCount) {
  const JsonValue given = scenario.require("scene");
  if (!given.is(JsonKind::object)) given.failExpected(R"(an object such as {"path": "res://level.tscn"})");
  given.allowKeys({"path", "goal", "hazard", "seed", "clock", "changes", "route", "keys"});
  Scene scene{nonEmptyText(given.require("path"), "a scene's path"), readConditions(given.find("goal")),
              readConditions(given.find("hazard"))};
  if (const auto seed = given.find("seed")) scene.seed = seed->asWhole(0, 4'294'967'295);
  if (const auto clock = given.find("clock")) scene.clock = clock->asWhole(0, limits::frames);
  if (const auto changes = given.find("changes")) {
    if (frameCount == 0) changes->fail("a room is played as the game has it; remove the changes, or add frames");
    for (const JsonValue change : changes->items()) scene.changes.push_back(readSceneChange(change, frameCount));
  }
  if (const auto recorded = scenario.find("recorded"))
    scene.recorded = std::make_shared<const RecordedPlay>(readRecorded(*recorded, frameCount));
  if (const auto trail = scenario.find("trail")) {
    for (const JsonValue step : trail->items()) scene.trail.push_back(readTrailStep(step));
  }
  return scene;
}

SceneRoom readSceneRoom(const JsonValue& scenario, Frame frameCount, const std::string& scenarioPath) {
  const JsonValue given = scenario.require("scene");
  SceneRoom room{readScene(scenario, frameCount), "", {}, given.find("goal").value_or(given).whereKey()};
  if (const auto route = given.find("route")) {
    const std::string& name = nonEmptyText(*route, "a file's path");
    if (!isPrintable(name) || !asciiLower(name).ends_with(".json")) route->failExpected("a path that ends in .json");
    room.routeFile = pathText((pathFromText(scenarioPath).parent_path() / pathFromText(name)).lexically_normal());
  }
  if (const auto keys = given.find("keys")) {
    for (const JsonValue key : keys->items())
      room.keys.push_back(key.reading([&] { return normalKeyName(key.asText()); }));
    if (room.keys.empty()) keys->fail("there is no key to press; list some, or leave this out");
  }
  return room;
}

std::string trailJson(const std::vector<TrailStep>& trail, std::string_view separator) {
  const auto pointJson = [](const TrailPoint& point) {
    return jsonArray({std::to_string(point.frame), formatRounded(point.feet.x, 1), formatRounded(point.feet.y, 1)});
  };
  std::vector<std::string> steps;
  for (const TrailStep& step : trail) {
    JsonObject object;
    object.text(step.isTaken ? "takes" : "on", step.node).raw("from", pointJson(step.from));
    steps.push_back((step.isTaken ? object : object.raw("to", pointJson(step.to))).str());
  }
  return listOnLines(steps, separator);
}

JsonObject sceneJson(const Scene& scene, std::string_view separator) {
  JsonObject object;
  object.text("path", scene.path);
  if (!scene.goal.empty()) object.raw("goal", scene.goal);
  if (!scene.hazard.empty()) object.raw("hazard", scene.hazard);
  if (scene.seed != 0) object.raw("seed", std::to_string(scene.seed));
  if (scene.clock != 0) object.raw("clock", std::to_string(scene.clock));
  std::vector<std::string> changes;
  for (const SceneValue& change : scene.changes) {
    JsonObject one;
    one.number("frame", change.frame);
    if (!change.node.empty()) one.text("node", change.node);
    changes.push_back(one.text("property", change.property).raw("value", change.value).str());
  }
  if (!changes.empty()) object.raw("changes", listOnLines(changes, separator));
  return object;
}

std::string eventJson(const RecordedEvent& event) { return jsonArray({std::to_string(event.frame), event.json}); }

std::string recordedJson(const RecordedPlay& play) {
  std::vector<std::string> marks;
  std::vector<std::string> events;
  std::vector<std::string> places;
  marks.reserve(play.marks.size());
  events.reserve(play.events.size());
  for (const Frame mark : play.marks) marks.push_back(std::to_string(mark));
  for (const RecordedEvent& event : play.events) events.push_back(eventJson(event));
  std::string before;
  for (Frame frame = 0; frame < play.seen.size(); ++frame) {
    const std::optional<Point>& feet = play.seen[frame];
    std::string place = feet ? ',' + formatRounded(feet->x, 4) + ',' + formatRounded(feet->y, 4) + ']' : "]";
    // The last frame is always there, to show how far the recording goes.
    if (place != before || frame + 1 == play.seen.size()) places.push_back('[' + std::to_string(frame) + place);
    before = std::move(place);
  }
  return "{\n    \"engine\": " + jsonString(play.engine) + ",\n    \"game\": " + jsonString(play.game) +
         ",\n    \"marks\": " + jsonArray(marks) + ",\n    \"events\": " + listOnLines(events, "\n      ") +
         ",\n    \"seen\": " + listOnLines(places, "\n      ") + "\n  }";
}

}  // namespace feelsim
