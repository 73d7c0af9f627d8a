#include "feelsim/driver/godot/scene_engines.hpp"

#include <algorithm>
#include <atomic>
#include <future>

namespace feelsim {

std::vector<Outcome> SceneEngines::play(const std::vector<Trial>& trials) {
  // A search skips the check for writes: it asks hundreds of times a second, and a fresh replay confirms its result.
  const auto isOfSearch = [](const Trial& trial) { return trial.questions.isOfSearch(); };
  if (std::all_of(trials.begin(), trials.end(), isOfSearch) && !game_.hasOneSaveFolder()) return playTogether(trials);
  game_.undoWrites();
  if (trials.size() > 1 && !writesToProject_ && !game_.hasOneSaveFolder()) {
    std::vector<Outcome> outcomes = playTogether(trials);
    // One engine may have read what the other wrote, so such a game is played again, in turn.
    writesToProject_ = game_.undoWrites();
    if (!writesToProject_) return outcomes;
  }
  std::vector<Outcome> outcomes;
  for (const Trial& trial : trials) {
    outcomes.push_back(playOne(trial, used_.front()));
    writesToProject_ = game_.undoWrites() || writesToProject_;
  }
  return outcomes;
}

std::vector<Outcome> SceneEngines::playTogether(const std::vector<Trial>& trials) {
  std::vector<Outcome> outcomes(trials.size());
  std::atomic<bool> hasFailed = false;
  // Which engine gets a trial must not depend on timing, since a used engine is only nearly fresh.
  const auto playShare = [&](std::size_t share) {
    try {
      for (std::size_t i = share; i < trials.size() && !hasFailed; i += used_.size())
        outcomes[i] = playOne(trials[i], used_[share]);
    } catch (...) {
      hasFailed = true;
      throw;
    }
  };
  std::future<void> other = std::async(std::launch::async, playShare, 1);
  playShare(0);
  other.get();
  return outcomes;
}

Outcome SceneEngines::playOne(const Trial& trial, Engine& used) {
  Engine fresh;
  Engine& engine = trial.questions.isRough ? used : fresh;
  // What an engine has saved of one level is of no use in another, or under other values.
  const std::pair level{trial.script->scene->path, trial.settings.game};
  if (std::exchange(engine.level, level) == level && engine.driver) {
    try {
      return engine.driver->run(trial);
    } catch (const Error&) {
      // The game may have quit after the last trial, or failed on what that trial left behind. Retry in a new engine.
      engine.driver.reset();
    }
  }
  start(engine);
  return engine.driver->run(trial);
}

void SceneEngines::start(Engine& engine) {
  engine.driver.reset();
  const std::scoped_lock turn(output_);
  engine.home.emplace(game_.copy);
  const JsonObject task = game_.liveTask("replay");
  DriverOptions options{game_.command(task, game_.player().about.tickRate.value_or(60), engine.home->path),
                        Transport::tcp, game_.options.timeout, "--godot"};
  options.isOwn = true;
  options.progress = [this](std::string_view line) {
    const std::scoped_lock lock(output_);
    game_.print(line);
  };
  engine.driver.emplace(std::move(options), [this](std::string_view line) {
    const std::scoped_lock lock(output_);
    game_.log.add(line);
  });
}

}  // namespace feelsim
