#include "feelsim/driver/godot/godot_runner.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim {

GodotRunner::GodotRunner(GodotOptions options, LineHandler print) : game_(std::move(options), std::move(print)) {}

std::vector<Outcome> GodotRunner::runAll(const std::vector<Trial>& trials) {
  if (failure_) throw Error("--godot", *failure_);
  std::vector<Outcome> outcomes;
  bool isInScene = false;
  try {
    game_.player();
    for (auto first = trials.begin(); first != trials.end();) {
      isInScene = first->script->scene != nullptr;
      const auto end = std::find_if(first, trials.end(), [&](const Trial& trial) {
        return trial.script->scene ? !isInScene || trial.script->fps != first->script->fps : isInScene;
      });
      for (Outcome& outcome : isInScene ? playScenes({first, end}) : playOnStage({first, end})) {
        outcome.about = game_.player().about;
        outcomes.push_back(std::move(outcome));
      }
      first = end;
    }
  } catch (const std::runtime_error& error) {
    stage_.stopAll();
    std::string problem = error.what();
    if (problem.starts_with("--godot: ")) problem.erase(0, problem.find(' ') + 1);
    problem += game_.takeErrorsFor(problem);
    // A failure in a scene is not remembered, since the next scene gets a new engine anyway.
    if (!isInScene) failure_ = problem;
    throw Error("--godot", problem);
  }
  // A search restores the level again and again, which may cause script errors that no real play would.
  if (!trials.empty() && trials.front().questions.isOfSearch()) game_.forgetGameErrors();
  game_.printScriptErrors();
  return outcomes;
}

void GodotRunner::restart() {
  stage_.stopAll();
  failure_.reset();
}

std::vector<Outcome> GodotRunner::playScenes(const std::vector<Trial>& trials) {
  const double rate = game_.player().about.tickRate.value_or(60);
  if (trials.front().script->fps != rate)
    warnOnce("a scene's frames are the game's ticks; add \"fps\": " + formatNumber(rate) +
             " for the times to be right");
  std::vector<Outcome> outcomes = scenes_.play(trials);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const SceneEvents& events = *outcomes[i].scene;
    if (events.quitOn && !trials[i].questions.isExperiment)
      warnOnce("the game quit on frame " + std::to_string(*events.quitOn) + ", before the script's end");
    if (!events.partsOn || !warnsOfPartings) continue;
    const RecordedPlay& play = *trials[i].script->scene->recorded;
    warnOnce("the replay parts from the recording on frame " + std::to_string(*events.partsOn) +
             (play.game != game_.copy.contentStamp()       ? ", and the game has changed since"
              : play.engine != game_.player().about.engine ? ", which was made with " + printable(play.engine)
                                                           : "") +
             "; from there on this is not the play that was recorded");
  }
  return outcomes;
}

std::vector<Outcome> GodotRunner::playOnStage(const std::vector<Trial>& trials) {
  const FoundPlayer& player = game_.player();
  if (!player.muted.empty()) {
    warnOnce("the player is tried without " + printable(player.muted) +
             ", a menu that takes key events and may change it in play");
  }
  for (const Trial& trial : trials) {
    if (trial.script->level) requireRoomFits(*trial.script->level);
  }
  std::vector<Outcome> outcomes = stage_.play(trials);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    if (const Level* level = trials[i].script->level.get())
      addGoalAndHazard(outcomes[i], *level, player.about.size.value_or(Point{}));
  }
  return outcomes;
}

void GodotRunner::warnOnce(const std::string& warning) {
  if (warned_.insert(warning).second) game_.print("--godot: warning: " + warning);
}

void GodotRunner::requireRoomFits(const Level& level) {
  if (!game_.player().isFlat || !game_.player().about.size)
    throw BadValue(R"(only a 2D player with a collision shape can play a "world"; script the ground instead)");
  if (level.has(Role::spring) || level.has(Role::ladder))
    warnOnce("springs and ladders are a game's own objects, so only their tops are built");
}

const std::vector<LevelScene>& GodotRunner::levels() {
  // An empty run finds the player.
  runAll({});
  if (!levels_) levels_ = readLevels();
  return *levels_;
}

std::optional<double> GodotRunner::tickRate() {
  // An empty run finds the player.
  runAll({});
  return game_.player().about.tickRate;
}

void GodotRunner::requireCurrent(const std::string& levelFile) {
  const std::string stamp = stampOfMap(readWholeText(TextSource::open(levelFile)));
  if (stamp.empty()) return;
  for (const LevelScene& level : levels()) {
    if (stampOfMap(level.map) == stamp) return;
  }
  throw Error(pathText(pathFromText(levelFile).lexically_normal()),
              "its scene has changed or gone since this was made; run `feelsim init --godot` again");
}

std::vector<LevelScene> GodotRunner::readLevels() {
  if (!game_.player().isFlat) return {};
  const JsonObject task = JsonObject().raw("levels_of", game_.player().json);
  const JsonDocument document =
      located([] { return "--godot"; },
              [&] { return game_.ask(task, "reading the levels; check that its editor opens them"); });
  std::vector<LevelScene> levels;
  for (const JsonValue level : JsonValue(document).require("levels").items()) {
    const auto names = [&](const char* key) { return textsOf(level.require(key)); };
    levels.push_back({level.require("scene").asText(), join(names("map"), "\n"), level.require("tileSize").asNumber(),
                      level.require("start").asText(), names("goal"), names("hazard"), names("other"), names("moving"),
                      level.require("isBase").asFlag()});
  }
  game_.printScriptErrors();
  return levels;
}

}  // namespace feelsim
