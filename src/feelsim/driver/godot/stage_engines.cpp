#include "feelsim/driver/godot/stage_engines.hpp"

#include <cmath>

#include "feelsim/analysis/search/in_parallel.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim {
namespace {

constexpr std::size_t mostEngines = 6;

/// Fewer frames than this take less time than an engine needs to start.
constexpr double framesWorthAnEngine = 5'000;

/// A player settles for about this many frames before each script.
constexpr double framesToSettle = 40;

}  // namespace

std::vector<Outcome> StageEngines::play(const std::vector<Trial>& trials) {
  const std::map<Slot, std::vector<std::size_t>> shares = share(trials);
  std::vector<Outcome> outcomes(trials.size());
  for (auto next = shares.begin(); next != shares.end();) {
    if (engines_.size() >= mostEngines && !engines_.contains(next->first)) stopAll();
    std::vector<std::pair<DriverRunner*, const std::vector<std::size_t>*>> jobs;
    for (; next != shares.end() && (engines_.size() < mostEngines || engines_.contains(next->first)); ++next)
      jobs.emplace_back(&driverAt(next->first), &next->second);
    // The highest rates take longest, so they go first.
    inParallel(jobs.size(), game_.hasOneSaveFolder() ? 1 : 2, [&](std::size_t job) {
      const auto [driver, places] = jobs[jobs.size() - 1 - job];
      std::vector<Trial> own;
      for (const std::size_t place : *places) own.push_back(trials[place]);
      std::vector<Outcome> played = driver->runAll(own);
      for (std::size_t i = 0; i < own.size(); ++i) outcomes[(*places)[i]] = std::move(played[i]);
    });
  }
  return outcomes;
}

/// Divides the trials among the engines. The division must not depend on timing, since a game may keep something from
/// one script to the next.
std::map<StageEngines::Slot, std::vector<std::size_t>> StageEngines::share(const std::vector<Trial>& trials) const {
  std::map<double, double> framesAt;
  for (const Trial& trial : trials) framesAt[trial.script->fps] += trial.script->frameCount() + framesToSettle;
  std::map<Slot, std::vector<std::size_t>> shares;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const double fps = trials[i].script->fps;
    const bool isWorthTwo = framesAt.size() == 1 && framesAt[fps] >= framesWorthAnEngine && !game_.hasOneSaveFolder();
    shares[{fps, isWorthTwo || engines_.contains({fps, 1}) ? i % 2 : 0}].push_back(i);
  }
  return shares;
}

DriverRunner& StageEngines::driverAt(Slot slot) {
  const double fps = slot.first;
  if (fps != std::floor(fps))
    throw BadValue("Godot takes only whole frame rates, and " + formatNumber(fps) + " is none; round it");
  Engine& engine = engines_[slot];
  if (engine.driver) return *engine.driver;
  game_.undoWrites();
  const JsonObject task = JsonObject().number("fps", fps).raw("player", game_.player().json);
  DriverOptions options{game_.command(task, fps, engine.home.emplace(game_.copy).path), Transport::tcp,
                        game_.options.timeout, "--godot", true};
  return engine.driver.emplace(std::move(options), [this](std::string_view line) {
    const std::scoped_lock lock(output_);
    game_.log.add(line);
  });
}

}  // namespace feelsim
