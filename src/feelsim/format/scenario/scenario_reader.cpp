#include "feelsim/format/scenario/scenario_reader.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/editor/level_file.hpp"
#include "feelsim/format/file/editor_files.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/input_format.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/level/world_json.hpp"
#include "feelsim/format/recording/recording_reader.hpp"
#include "feelsim/format/scenario/event_reader.hpp"
#include "feelsim/format/scenario/frame_reader.hpp"
#include "feelsim/format/scenario/scene_json.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/script/input/time_doubt.hpp"

namespace feelsim {
namespace {

std::string readLabel(const JsonValue& value) {
  const std::string& label = value.asText();
  if (label.empty()) value.fail("the label is empty; give the run a name");
  if (!isPrintable(label)) value.fail("the label " + inQuotes(label) + " has a control character; remove it");
  return label;
}

/// Refuses a setting that stands outside `config`. It is no misspelling, so the nearest key would be poor advice.
void refuseLooseSettings(const JsonValue& owner) {
  for (const JsonValue member : owner.members()) {
    for (const Setting& setting : settingTable()) {
      const bool isAlias = !setting.alias.empty() && member.key() == setting.alias;
      if (!isAlias && member.key() != split(setting.name, ".").front()) continue;
      throw Error(member.whereKey(), inQuotes(member.key()) + R"( belongs with the settings; move it into "config")");
    }
  }
}

Expectation readExpectation(const JsonValue& value) {
  const Column* column = located([&] { return value.whereKey(); }, [&] { return &columnNamed(value.key()); });
  if (value.is(JsonKind::number)) return {column, value.asNumber(), value.asNumber(), value.where()};
  if (!value.is(JsonKind::array) || value.items().size() != 2) value.failExpected("a number or [min, max]");
  const double min = value.items()[0].asNumber();
  const double max = value.items()[1].asNumber();
  if (min > max) value.fail("the range runs backwards; write [" + formatNumber(max) + ", " + formatNumber(min) + "]");
  return {column, min, max, value.where()};
}

/// Adds the `expect` of `owner`, whose entries replace inherited ones for the same column.
void mergeExpectations(const JsonValue& owner, std::vector<Expectation>& expectations) {
  const std::optional<JsonValue> expect = owner.find("expect");
  if (!expect) return;
  for (const JsonValue member : expect->members()) {
    const Expectation expectation = readExpectation(member);
    std::erase_if(expectations, [&](const Expectation& other) { return other.column == expectation.column; });
    expectations.push_back(expectation);
  }
}

std::vector<RunSpec> readRuns(const JsonValue& root, Warnings& warnings) {
  RunSpec common;
  mergeExpectations(root, common.expect);
  const std::optional<JsonValue> label = root.find("label");
  if (label) common.label = readLabel(*label);
  const std::optional<JsonValue> list = root.find("runs");
  if (!list) return {common};
  if (label) warnings.add(label->where(), "each of the runs has its own label, so this one is not used; remove it");
  if (list->items().size() == 0) list->fail("there are no runs; add one, or leave runs out");
  if (list->items().size() > limits::runs) list->fail("the runs are past the limit of 1,000; use a sweep instead");
  std::vector<RunSpec> runs;
  for (const JsonValue item : list->items()) {
    refuseLooseSettings(item);
    item.allowKeys({"label", "config", "expect"});
    RunSpec run = common;
    run.label = readLabel(item.require("label"));
    if (std::any_of(runs.begin(), runs.end(), [&](const RunSpec& other) { return other.label == run.label; })) {
      item.require("label").fail("the label " + inQuotes(*run.label) + " is given twice; give each run its own");
    }
    if (const auto config = item.find("config")) run.config = readConfig(*config, warnings);
    mergeExpectations(item, run.expect);
    runs.push_back(std::move(run));
  }
  return runs;
}

std::vector<Show> readShow(const JsonValue& list, const Script& script, bool hasDriver) {
  std::vector<Show> lines;
  for (const JsonValue item : list.items()) {
    const Show line = item.reading([&] { return parseShow(item.asText(), script, hasDriver); });
    if (std::find(lines.begin(), lines.end(), line) != lines.end()) item.fail("this line is given twice; keep one");
    lines.push_back(line);
  }
  return lines;
}

Assignments readExtends(const JsonValue& value, const std::string& scenarioPath, LevelRequest& world,
                        Warnings& warnings) {
  const std::filesystem::path path = pathFromText(scenarioPath).parent_path() / pathFromText(value.asText());
  std::error_code failed;
  if (!isPrintable(value.asText()) || !std::filesystem::is_regular_file(path, failed)) {
    value.fail("there is no settings file " + inQuotes(pathText(path)) + "; give its path from the scenario's folder");
  }
  return readConfigFile(path.has_parent_path() || path != "-" ? pathText(path) : "./-", warnings, &world);
}

Script readRecording(TextSource& source, InputFormat format, const RecordingOptions& options, Warnings& warnings) {
  return (format == InputFormat::table ? readTableRecording : readJsonLinesRecording)(source, options, warnings);
}

/// Returns the recording's name, if `frames` holds a name in place of a list.
std::optional<JsonValue> findRecordingName(const JsonValue& root) {
  const std::optional<JsonValue> frames = root.is(JsonKind::object) ? root.find("frames") : std::nullopt;
  return frames && frames->is(JsonKind::text) ? frames : std::nullopt;
}

Script readNamedRecording(const JsonValue& root, const JsonValue& name, const std::string& scenarioPath,
                          RecordingOptions options, Warnings& warnings) {
  for (const char* key : {"timeline", "events"}) {
    if (const auto other = root.find(key))
      throw Error(other->whereKey(), "there are both frames and " + inQuotes(key) + "; keep one");
  }
  if (const auto rate = root.find("fps"); rate && !options.fps) options.fps = rate->asNumber(1, limits::rate);
  options.inWorld = root.find("world") || root.find("scene");
  TextSource source =
      TextSource::open(name.reading([&] { return fileBeside(scenarioPath, name.asText(), "recording"); }));
  const InputFormat format = formatOfInput(source.name(), source.peek());
  if (format == InputFormat::scenario)
    name.fail("this is no recording; name a CSV or JSON Lines file, or list the frames");
  return readRecording(source, format, options, warnings);
}

/// `builder` already holds the streamed `frames`, and `events` the streamed events.
Script finishScript(const JsonValue& root, ScriptBuilder& builder, EventReader& events) {
  std::optional<JsonValue> frames = root;
  double fps = Script().fps;
  if (root.is(JsonKind::object)) {
    frames = root.find("frames");
    if (frames) frames->items();
    if (const auto timeline = root.find("timeline")) {
      if (frames) throw Error(timeline->whereKey(), "there are both frames and a timeline; keep one");
      readTimeline(*timeline, builder);
      frames = timeline;
    }
    if (const auto rate = root.find("fps")) fps = rate->asNumber(1, limits::rate);
    if (const auto list = root.find("events")) {
      if (frames) throw Error(list->whereKey(), "there are both events and " + inQuotes(frames->key()) + "; keep one");
      return events.finish(*list, fps);
    }
  }
  if (!frames && (root.find("world") || root.find("scene"))) return builder.finish(fps);
  if (!frames) root.fail(R"(there is no script; add "frames", "timeline" or "events")");
  if (builder.frameCount() == 0) frames->fail("the script is empty; give it at least one frame");
  return builder.finish(fps);
}

/// Reads the world's levels. There is only one, unless the world's file has several.
std::vector<ImportedLevel> readLevels(const JsonValue& world, const std::string& scenarioPath,
                                      const LevelRequest& inherited, const LevelRequest& overrides,
                                      Warnings& warnings) {
  const std::optional<JsonValue> file = world.find("file");
  if (!file) return {{"", std::make_shared<const Level>(readWorld(world, inherited, overrides, warnings)), ""}};
  LevelRequest own;
  own.read(world);
  LevelRequest request = inherited;
  request.overrideWith(own);
  request.overrideWith(overrides);
  TextSource source =
      TextSource::open(file->reading([&] { return fileBeside(scenarioPath, file->asText(), "level file"); }));
  return readLevelFile(source, request, warnings);
}

[[noreturn]] void refuseSeveralLevels(const std::string& where, const std::vector<std::string>& names) {
  throw Error(
      where, "the file has " + counted(names.size(), "level") + R"(; choose one with "level": )" + listOf(names, "or"));
}

/// Throws `Error` unless there is exactly one level and it has a start, since frames are made for one level.
void requireOnePlayable(const JsonValue& world, const std::vector<ImportedLevel>& levels) {
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const ImportedLevel& level : levels) names.push_back(level.name);
  if (levels.size() > 1) refuseSeveralLevels(world.where(), names);
  if (!levels.front().noStart.empty()) world.fail(levels.front().noStart);
}

void noteLevel(Scenario& scenario, const ImportedLevel& level) {
  scenario.levelName = level.name;
  scenario.playerSize = level.playerSize;
  scenario.ignored.clear();
  for (const IgnoredThings& things : level.level->ignored()) scenario.ignored.push_back(things.name);
}

/// A copy of `scenario` for each level. Only a room, whose script is empty, can have several.
std::vector<Scenario> inEachLevel(const Scenario& scenario, const Script& script,
                                  const std::vector<ImportedLevel>& levels) {
  std::vector<Scenario> scenarios;
  for (const ImportedLevel& level : levels) {
    Script own = script;
    own.level = level.level;
    Scenario& copy = scenarios.emplace_back(scenario);
    copy.script = std::make_shared<const Script>(std::move(own));
    noteLevel(copy, level);
    copy.noStart = level.noStart;
  }
  return scenarios;
}

/// Throws `Error` if a script in a world sets `grounded` or `wall`. `whereContact` locates the first frame's field that
/// does so, or is empty.
void refuseContacts(const JsonValue& root, std::string whereContact, const Script& script) {
  if ((script.flagsUsed & flag::contacts) == 0) return;
  if (const auto timeline = root.find("timeline")) {
    whereContact = timeline->require((script.flagsUsed & flag::grounded) != 0 ? "grounded" : "wall").where();
  }
  throw Error(whereContact,
              "in a world, grounded and wall come from the body; remove them from the script, or remove the world");
}

/// Reads the scenario's `scene`, if it has one, and checks the script against it.
void addScene(const JsonValue& root, Scenario& scenario, Script& script, Warnings& warnings) {
  const std::optional<JsonValue> scene = root.find("scene");
  if (const auto recorded = root.find("recorded"); recorded && !scene)
    throw Error(recorded->whereKey(), R"(recorded play belongs to a scene; add "scene", or remove this)");
  if (const auto trail = root.find("trail"); trail && !scene)
    throw Error(trail->whereKey(), R"(a trail belongs to a scene; add "scene", or remove this)");
  if (!scene) return;
  scenario.sceneRoom = std::make_shared<const SceneRoom>(readSceneRoom(root, script.frameCount(), scenario.name));
  if (script.frameCount() == 0) return;
  if (script.level)
    throw Error(scene->whereKey(), "there are both a scene and a world to play the frames in; keep one");
  if ((script.flagsUsed & ~flag::jumped) != 0) {
    scene->fail("in a scene the game decides the ground, walls, pauses and the rest; give the frames only keys");
  }
  if (!script.presses.empty() && script.presses.front().frame == 0)
    warnings.add(scene->where(), R"(nothing is held on frame 0 of a scene; begin with a frame such as {})");
  script.scene = std::make_shared<const Scene>(scenario.sceneRoom->scene);
}

void checkTopLevel(const JsonValue& root) {
  const std::optional<JsonValue> version = root.find("version");
  if (version && version->asNumber() != 1) {
    version->fail("this feelsim reads only version 1; correct the number, or get a newer feelsim");
  }
  refuseLooseSettings(root);
  root.allowKeys({"frames", "timeline", "events", "title", "description", "fps", "config", "extends", "runs", "label",
                  "expect", "show", "world", "scene", "recorded", "trail", "version", "$schema"});
  for (const char* key : {"description", "$schema"}) {
    if (const auto text = root.find(key)) text->asText();
  }
}

std::vector<Scenario> readScenarioJson(TextSource& source, const RecordingOptions& options,
                                       const LevelRequest& overrides, Warnings& warnings) {
  ScriptBuilder builder;
  FrameReader frames(builder);
  EventReader events(builder);
  const JsonDocument document = parseJson(source, {{"frames", [&](const JsonValue& frame) { frames.read(frame); }},
                                                   {"events", [&](const JsonValue& event) { events.read(event); }}});
  const JsonValue root(document);
  if (root.is(JsonKind::object)) {
    checkTopLevel(root);
  } else if (!root.is(JsonKind::array)) {
    root.failExpected("a scenario object or a list of frames");
  }
  Scenario scenario;
  scenario.name = source.name();
  const std::optional<JsonValue> recording = findRecordingName(root);
  scenario.hasRecordedFrames = recording.has_value();
  Script script = recording ? readNamedRecording(root, *recording, source.name(), options, warnings)
                            : finishScript(root, builder, events);
  if (const std::string doubt = recording ? "" : doubtAboutTimes(script); !doubt.empty())
    warnings.add(source.name(), doubt);
  LevelRequest inherited;
  if (const auto extends = root.is(JsonKind::object) ? root.find("extends") : std::nullopt) {
    scenario.config = readExtends(*extends, source.name(), inherited, warnings);
    scenario.extendedFile = pathText(pathFromText(source.name()).parent_path() / pathFromText(extends->asText()));
  }
  std::vector<ImportedLevel> levels;
  const bool readsWorld =
      root.is(JsonKind::object) && !(options.skipsWorldOfScene && root.find("scene") && script.frameCount() == 0);
  if (const auto world = readsWorld ? root.find("world") : std::nullopt) {
    levels = readLevels(*world, source.name(), inherited, overrides, warnings);
    if (script.frameCount() > 0) requireOnePlayable(*world, levels);
    refuseContacts(root, script.isFromEvents ? events.whereContact() : frames.whereContact(), script);
    script.level = levels.front().level;
    noteLevel(scenario, levels.front());
    if (const auto file = world->find("file"))
      scenario.levelFile = fileBeside(source.name(), file->asText(), "level file");
  }
  if (root.is(JsonKind::object)) addScene(root, scenario, script, warnings);
  scenario.script = std::make_shared<const Script>(std::move(script));
  if (root.is(JsonKind::array)) return {scenario};
  if (const auto title = root.find("title")) scenario.title = title->asText();
  scenario.extendedCount = scenario.config.size();
  if (const auto config = root.find("config")) {
    for (Assignment& assignment : readConfig(*config, warnings)) scenario.config.push_back(std::move(assignment));
  }
  scenario.runs = readRuns(root, warnings);
  if (const auto show = root.find("show")) scenario.show = readShow(*show, *scenario.script, options.forDriver);
  return scenario.isRoom() && !levels.empty() ? inEachLevel(scenario, *scenario.script, levels) : std::vector{scenario};
}

std::vector<Scenario> readKnownFormat(TextSource& source, const RecordingOptions& options,
                                      const LevelRequest& overrides, Warnings& warnings) {
  const InputFormat format = formatOfInput(source.name(), source.peek());
  if (format == InputFormat::scenario) return readScenarioJson(source, options, overrides, warnings);
  Scenario scenario;
  scenario.name = source.name();
  scenario.isRecording = true;
  scenario.isPlaytestLog = source.peek().substr(0, 32).find("# feelsim playtest log") != std::string_view::npos;
  RecordingOptions reading = options;
  reading.isOwnLog = scenario.isPlaytestLog;
  scenario.script = std::make_shared<const Script>(readRecording(source, format, reading, warnings));
  return {scenario};
}

/// Reads a scenario or a recording. Other kinds of file are looked for only after a failure, so that no guess can turn
/// a good file away.
std::vector<Scenario> readAnyFormat(TextSource& source, const RecordingOptions& options, const LevelRequest& overrides,
                                    Warnings& warnings) {
  const std::string start(source.peek());
  try {
    return readKnownFormat(source, options, overrides, warnings);
  } catch (const Error&) {
    if (const auto foreign = describeForeignFile(source.name(), start)) throw Error(source.name(), *foreign);
    throw;
  }
}

Scenario onlyScenarioOf(std::vector<Scenario> scenarios) {
  if (scenarios.size() == 1) return std::move(scenarios.front());
  std::vector<std::string> names;
  names.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) names.push_back(scenario.levelName);
  refuseSeveralLevels(scenarios.front().name, names);
}

}  // namespace

Scenario readScenario(const std::string& path, Warnings& warnings, const RecordingOptions& options,
                      const LevelRequest& overrides) {
  if (isEditorFile(path)) {
    throw Error(
        path,
        R"(this is a level file, not a scenario; give it to `feelsim solve` or `feelsim plot`, or name it as "file" in a scenario's "world")");
  }
  return onlyScenarioOf(readScenarioOrRooms(path, warnings, options, overrides));
}

std::vector<Scenario> readScenarioOrRooms(const std::string& path, Warnings& warnings, const RecordingOptions& options,
                                          const LevelRequest& overrides) {
  TextSource source = TextSource::open(path);
  if (isEditorFile(path)) {
    Scenario room;
    room.name = source.name();
    room.levelFile = path;
    return inEachLevel(room, ScriptBuilder().finish(Script().fps), readLevelFile(source, overrides, warnings));
  }
  if (asciiLower(path).ends_with(".config.json")) {
    throw Error(path, "a *.config.json file holds settings, not a scenario; pass it with --config");
  }
  if (asciiLower(path).ends_with(".grid.json")) {
    throw Error(path, "a *.grid.json file holds a sweep's axes, not a scenario; pass it with --grid");
  }
  return readAnyFormat(source, options, overrides, warnings);
}

Scenario parseScenario(const std::string& name, std::string_view bytes, Warnings& warnings,
                       const RecordingOptions& options) {
  TextSource source = TextSource::fromMemory(name, bytes);
  return onlyScenarioOf(readAnyFormat(source, options, {}, warnings));
}

}  // namespace feelsim
