#include "feelsim/driver/godot/play_recorder.hpp"

#include <random>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim {
namespace {

/// Gathers the batches of frames that the recorder in the engine sends.
class PlayInProgress {
 public:
  PlayInProgress(GodotGame& game, const std::optional<Scene>& start) : game_(game), scene_(start.value_or(Scene{})) {
    if (!start) scene_.seed = std::random_device()() % 1'000'000;
    play_.engine = game.player().about.engine;
    play_.game = game.copy.contentStamp();
  }

  JsonObject task() const {
    return game_.liveTask("recorder").raw("seed", std::to_string(scene_.seed)).text("scene", scene_.path);
  }

  void add(std::string_view line) {
    TextSource source = TextSource::fromMemory("the recorder's message", line);
    const JsonDocument document = parseJson(source);
    const JsonValue batch(document);
    if (const auto error = batch.find("error")) throw BadValue(printable(error->asText()));
    if (const auto path = batch.find("scene")) {
      scene_.path = path->asText();
      return;
    }
    for (const JsonValue frame : batch.require("frames").items()) addFrame(frame);
    const auto frameOf = [](const JsonValue& value) { return static_cast<Frame>(value.asNumber()); };
    for (const JsonValue event : batch.require("events").items())
      play_.events.push_back({frameOf(event.items()[0]), jsonText(event.items()[1])});
    for (const JsonValue mark : batch.require("marks").items()) {
      play_.marks.push_back(frameOf(mark));
      game_.print("record: marked frame " + std::to_string(play_.marks.back()));
    }
    ownSeconds = batch.require("ownSeconds").asNumber();
  }

  Frame frameCount() const { return builder_.frameCount(); }

  Script script() const {
    Script script = ScriptBuilder(builder_).finish(game_.player().about.tickRate.value_or(60));
    Scene scene = scene_;
    scene.recorded = std::make_shared<const RecordedPlay>(play_);
    script.scene = std::make_shared<const Scene>(std::move(scene));
    return script;
  }

  double ownSeconds = 0;

 private:
  void addFrame(const JsonValue& frame) {
    FrameEntry entry;
    for (const JsonValue key : frame.require("keys").items()) entry.held.push_back(builder_.key(key.asText()));
    for (const JsonValue key : frame.require("pressed").items()) entry.presses.push_back(builder_.key(key.asText()));
    builder_.add(entry);
    const auto at = frame.find("at");
    play_.seen.push_back(at ? std::optional(Point{at->items()[0].asNumber(), at->items()[1].asNumber()})
                            : std::nullopt);
  }

  GodotGame& game_;
  ScriptBuilder builder_;
  Scene scene_;
  RecordedPlay play_;
};

/// Returns a clause that names the scripts' calls whose results feelsim does not hold still, or "" if there are none.
std::string unsteadyReadings(ProjectCopy& copy) {
  std::vector<std::string> found;
  for (const std::string call :
       {"Thread.new", "WorkerThreadPool", "load_threaded", "_from_system", "OS.get_", "DisplayServer.", "Crypto",
        "HTTPRequest", "get_connected_joypads", "get_playback_position", "get_frames_per_second", "Performance.",
        "VisibleOnScreenNotifier3D", "VisibleOnScreenEnabler3D", "frame_post_draw", "Input.parse_input_event"}) {
    for (const std::string& file : copy.findInScripts(call))
      found.push_back(std::string("`").append(call).append("` in ").append(file));
  }
  return found.empty() ? "" : "; look at " + printable(shortListOf(found, 6, "and"));
}

}  // namespace

RecordedSession recordPlay(GodotGame& game, const std::optional<Scene>& start,
                           const std::function<void(const Script&)>& save) {
  using Time = std::chrono::steady_clock;
  PlayInProgress play(game, start);
  game.undoWrites();
  const FreshHome home(game.copy);
  const double rate = game.player().about.tickRate.value_or(60);
  DriverProcess process(game.command(play.task(), rate, home.path, true), Transport::tcp);
  game.print("record: play in the game's window, " +
             std::string(start ? "finish the level, and quit"
                               : "press F9 when something was wrong, and quit when you are done"));
  LineGatherer messages;
  LineGatherer log(longestLogLine);
  std::optional<Time::time_point> began;
  Time::time_point savedAt = Time::now();
  Frame saved = 0;
  std::optional<std::string> ending;
  RecordedSession session;
  for (bool hasMore = true; hasMore;) {
    ending = process.ending();
    const Traffic traffic = process.exchange({}, std::chrono::milliseconds(ending ? 0 : 20));
    log.add(traffic.log, [&](std::string_view line) { game.log.add(line); });
    messages.add(traffic.replies, [&](std::string_view line) { play.add(line); });
    hasMore = !ending || !traffic.log.empty() || !traffic.replies.empty();
    if (play.frameCount() == saved) continue;
    began = began.value_or(Time::now());
    if (!traffic.replies.empty()) session.seconds = std::chrono::duration<double>(Time::now() - *began).count();
    if (hasMore && Time::now() - savedAt < std::chrono::milliseconds(500)) continue;
    savedAt = Time::now();
    session.script = play.script();
    save(session.script);
    saved = play.frameCount();
  }
  if (saved == 0) {
    throw BadValue("Godot " + ending.value_or("") +
                   " before the game began; recording needs a display to open a window on" +
                   game.log.engineErrorsText());
  }
  session.ownSeconds = play.ownSeconds;
  if (ending != "exited with code 0") session.ending = ending.value_or("");
  return session;
}

std::string causeOfParting(GodotRunner& runner, const Trial& trial, const Outcome& replay) {
  const std::string readings = unsteadyReadings(runner.game().copy);
  if (firstParting(runner.run(trial).scene->seen, replay.scene->seen))
    return "two replays differ from each other too, so the game reads something that changes from run to run" +
           readings;
  const Frame parting = replay.scene->partsOn.value_or(0);
  for (const RecordedEvent& event : trial.script->scene->recorded->events) {
    const bool isJustBefore = event.frame > 0 && event.frame <= parting && parting - event.frame < trial.script->fps;
    if (isJustBefore && (event.json.starts_with(R"({"size")") || event.json == R"({"window":"blur"})"))
      return "the window changed its size or lost the focus on frame " + std::to_string(event.frame);
  }
  return "two replays agree with each other, so the game reads something that is different without a window" + readings;
}

}  // namespace feelsim
