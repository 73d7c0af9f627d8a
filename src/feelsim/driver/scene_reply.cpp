#include "feelsim/driver/scene_reply.hpp"

#include "feelsim/format/editor/polygon_cutter.hpp"
#include "feelsim/format/scenario/scene_json.hpp"

namespace feelsim {
namespace {

template <class Visit>
void forEachIn(const JsonValue& reply, const char* key, const Visit& visit) {
  if (const std::optional<JsonValue> list = findSet(reply, key)) {
    for (const JsonValue item : list->items()) visit(item);
  }
}

void addSurveyedShape(Level& level, const JsonValue& shape) {
  static const std::vector<std::string> roles{"solid", "oneWay", "hazard", "goal"};
  const JsonValue name = shape.require("role");
  const Role role =
      roleNamed(roles[static_cast<std::size_t>(name.reading([&] { return parseChoice(name.asText(), roles); }))]);
  editor::Outline outline;
  for (const JsonValue point : shape.require("points").items()) {
    if (point.items().size() != 2) point.failExpected("[x, y]");
    outline.points.push_back({point.items()[0].asNumber(-1e9, 1e9), point.items()[1].asNumber(-1e9, 1e9)});
  }
  if (outline.points.size() < 3) shape.fail("a shape needs three points or more");
  for (const editor::Piece& piece : editor::cutOutline(outline, role, 1, 0.01).pieces)
    level.add(shapeOf(piece.role, piece.box));
}

}  // namespace

std::string sceneForDriver(const Trial& trial) {
  const Scene& scene = *trial.script->scene;
  const SceneQuestions& questions = trial.questions;
  JsonObject object = sceneJson(scene);
  if (scene.recorded) {
    std::vector<std::string> events;
    for (const RecordedEvent& event : scene.recorded->events) {
      if (event.frame < trial.script->frameCount()) events.push_back(eventJson(event));
    }
    object.raw("events", jsonArray(events));
  }
  std::vector<std::string> watch;
  watch.reserve(questions.watch.size());
  for (const Frame frame : questions.watch) watch.push_back(std::to_string(frame));
  if (!watch.empty()) object.raw("watch", jsonArray(watch));
  if (questions.survey) object.number("survey", *questions.survey);
  if (questions.isExperiment) object.flag("trial", true);
  return object.str();
}

SceneEvents readSceneReply(const JsonValue& reply, const Scene& scene, std::vector<std::optional<Point>> seen) {
  SceneEvents events;
  events.seen = std::move(seen);
  const auto frameOf = [&](const JsonValue& value) {
    return static_cast<Frame>(value.asWhole(0, static_cast<double>(events.seen.size()) - 1));
  };
  for (const std::optional<Point>& place : events.seen) events.isInPlay.push_back(place.has_value());
  forEachIn(reply, "paused", [&](const JsonValue& frame) { events.isInPlay[frameOf(frame)] = false; });
  forEachIn(reply, "taps", [&](const JsonValue& frame) { events.taps.push_back(frameOf(frame)); });
  forEachIn(reply, "goals", [&](const JsonValue& frame) { events.goals.push_back(frameOf(frame)); });
  forEachIn(reply, "hazards", [&](const JsonValue& frame) { events.hazards.push_back(frameOf(frame)); });
  forEachIn(reply, "visits", [&](const JsonValue& visit) {
    if (visit.items().size() != 2) visit.failExpected("[frame, path]");
    events.visits.push_back({frameOf(visit.items()[0]), visit.items()[1].asText()});
  });
  if (events.visits.empty() || events.visits.front().frame > 0)
    events.visits.insert(events.visits.begin(), {0, scene.path});
  forEachIn(reply, "values", [&](const JsonValue& value) {
    static const std::vector<std::string> kinds{"level", "place", "variable", "setting"};
    const JsonValue kind = value.require("kind");
    events.values.push_back({frameOf(value.require("frame")), value.require("node").asText(),
                             value.require("property").asText(), jsonText(value.require("value")),
                             static_cast<ValueKind>(kind.reading([&] { return parseChoice(kind.asText(), kinds); }))});
  });
  Level level;
  forEachIn(reply, "shapes", [&](const JsonValue& shape) { addSurveyedShape(level, shape); });
  if (!level.shapes().empty()) events.level = std::make_shared<const Level>(std::move(level));
  if (const auto bottom = findSet(reply, "bottom")) events.bottom = bottom->asNumber();
  if (const auto quit = findSet(reply, "quitAt")) events.quitOn = frameOf(*quit);
  return events;
}

}  // namespace feelsim
