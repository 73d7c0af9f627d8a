#include "feelsim/driver/scene_reply.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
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

std::string optionalText(const JsonValue& owner, const char* key) {
  const std::optional<JsonValue> text = findSet(owner, key);
  return text ? text->asText() : "";
}

std::vector<Point> readPoints(const JsonValue& owner) {
  std::vector<Point> points;
  for (const JsonValue point : owner.require("points").items()) {
    if (point.items().size() != 2) point.failExpected("[x, y]");
    points.push_back({point.items()[0].asNumber(-1e9, 1e9), point.items()[1].asNumber(-1e9, 1e9)});
  }
  return points;
}

SceneShape readSurveyedShape(const JsonValue& given) {
  static const std::vector<std::string> roles{"solid", "oneWay", "hazard", "goal", "other"};
  const JsonValue name = given.require("role");
  const std::string& role =
      roles[static_cast<std::size_t>(name.reading([&] { return parseChoice(name.asText(), roles); }))];
  editor::Outline outline;
  outline.points = readPoints(given);
  if (outline.points.size() < 3) given.fail("a shape needs three points or more");
  const Point first = outline.points.front();
  SceneShape shape{role == "other" ? Role::empty : roleNamed(role),
                   optionalText(given, "node"),
                   optionalText(given, "kind"),
                   {first.x, first.y, first.x, first.y},
                   {}};
  if (const auto inert = findSet(given, "inert")) shape.isInert = inert->asFlag();
  if (shape.kind.empty()) shape.kind = shape.node;
  for (const Point point : outline.points) shape.box = around(shape.box, {point.x, point.y, point.x, point.y});
  if (shape.role == Role::empty) return shape;
  for (const editor::Piece& piece : editor::cutOutline(outline, shape.role, 1, 0.01).pieces)
    shape.pieces.push_back(shapeOf(piece.role, piece.box));
  return shape;
}

void readSurvey(const JsonValue& reply, SceneEvents& events) {
  Level level;
  forEachIn(reply, "shapes", [&](const JsonValue& shape) {
    for (const Shape& piece : events.shapes.emplace_back(readSurveyedShape(shape)).pieces) level.add(piece);
  });
  if (!level.shapes().empty()) events.level = std::make_shared<const Level>(std::move(level));
  forEachIn(reply, "tracks", [&](const JsonValue& track) {
    events.tracks.push_back({track.require("node").asText(), readPoints(track)});
  });
  if (const auto map = findSet(reply, "map")) {
    events.map = join(textsOf(map->require("lines")), "\n");
    events.mapTileSize = map->require("tileSize").asNumber();
  }
}

SceneMoment readMoment(const JsonValue& given, Frame frame) {
  SceneMoment moment{frame, nullptr, {}, 0, optionalText(given, "on")};
  if (const auto state = findSet(given, "state")) moment.state = std::make_shared<const std::string>(state->asText());
  if (const auto health = findSet(given, "health")) moment.health = health->asNumber();
  forEachIn(given, "facts", [&](const JsonValue& fact) {
    if (fact.items().size() != 3) fact.failExpected("[node, property, value]");
    moment.facts.push_back({frame, fact.items()[0].asText(), fact.items()[1].asText(), jsonText(fact.items()[2])});
  });
  return moment;
}

void addSearchQuestions(JsonObject& object, const SceneQuestions& questions) {
  if (questions.saveEvery > 0) object.number("saveEvery", questions.saveEvery);
  if (questions.restore) object.text("restore", *questions.restore);
  if (questions.restore && !questions.spare.empty()) object.raw("spare", jsonStrings(questions.spare));
  if (questions.stopBelow) object.number("stopBelow", questions.stopBelow);
  std::vector<std::string> puts;
  puts.reserve(questions.puts.size());
  for (const auto& [frame, feet] : questions.puts)
    puts.push_back(jsonArray({std::to_string(frame), formatNumber(feet.x), formatNumber(feet.y)}));
  if (!puts.empty()) object.raw("put", jsonArray(puts));
  if (!questions.map.empty()) object.raw("map", questions.map);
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
  addSearchQuestions(object, questions);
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
  readSurvey(reply, events);
  forEachIn(reply, "moments", [&](const JsonValue& moment) {
    events.moments.push_back(readMoment(moment, frameOf(moment.require("frame"))));
  });
  forEachIn(reply, "touches", [&](const JsonValue& touch) {
    if (touch.items().size() != 2) touch.failExpected("[frame, node]");
    events.touches.push_back({frameOf(touch.items()[0]), touch.items()[1].asText()});
  });
  if (const auto keys = findSet(reply, "keys")) events.keys = textsOf(*keys);
  if (const auto stop = findSet(reply, "stoppedAt")) events.stoppedOn = frameOf(*stop);
  if (const auto bottom = findSet(reply, "bottom")) events.bottom = bottom->asNumber();
  if (const auto quit = findSet(reply, "quitAt")) events.quitOn = frameOf(*quit);
  return events;
}

}  // namespace feelsim
