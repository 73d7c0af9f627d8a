#include "feelsim/analysis/twin/paths.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::twin {
namespace {

/// After `lead` idle frames. The first `floorFrames` of all have a floor.
Script scriptOf(const Exercise& exercise, double fps, std::size_t lead, std::size_t floorFrames) {
  ScriptBuilder builder;
  const Key left = builder.key("left");
  const Key right = builder.key("right");
  FrameEntry entry;
  for (std::size_t frame = 0; frame < lead + exercise.frames.size(); ++frame) {
    const Buttons buttons = frame < lead ? Buttons{} : exercise.frames[frame - lead];
    entry.clear();
    if (frame < floorFrames) entry.flags = flag::grounded;
    if (buttons.jump) entry.held.push_back(jumpKey);
    if (buttons.steer != 0) entry.held.push_back(buttons.steer < 0 ? left : right);
    builder.add(entry);
  }
  return builder.finish(fps);
}

/// A game that takes the script's word for the ground must be told that it has left it.
std::size_t framesWithFloor(const Exercise& exercise, const audit::Profile& profile) {
  if (exercise.movement == Movement::fall) return 0;
  const std::vector<Buttons>& frames = exercise.frames;
  const auto jump = std::find_if(frames.begin(), frames.end(), [](Buttons buttons) { return buttons.jump; });
  if (profile.flight > 0) return frames.size();
  return static_cast<std::size_t>(jump - frames.begin() + profile.latency + 1);
}

std::size_t leadOf(const audit::Profile& profile) {
  return static_cast<std::size_t>(profile.standing().ground(profile.recovery).size());
}

Path pathAfter(std::size_t lead, const Outcome& outcome) {
  if (outcome.bodies.empty())
    throw Error("the twin", "the game gives no positions; add x and y to the driver's replies");
  const Point rest = outcome.bodies[lead - 1].position;
  Path path;
  for (std::size_t frame = lead; frame < outcome.bodies.size(); ++frame) {
    const Point at = outcome.bodies[frame].position;
    path.push_back({at.x - rest.x, at.y - rest.y});
  }
  return path;
}

}  // namespace

Performance::Performance(Exercise exercise, Path inGame, double fps)
    : exercise_(std::move(exercise)), inGame_(std::move(inGame)) {
  Level level;
  if (exercise_.movement != Movement::fall) level.add(endlessFloor);
  Script script = scriptOf(exercise_, fps, 0, 0);
  script.level = std::make_shared<const Level>(std::move(level));
  script_ = std::make_shared<const Script>(std::move(script));
}

Path Performance::ofBody(const Settings& settings) const {
  const Outcome outcome = RulesRunner().run({script_, settings});
  Path path;
  path.reserve(outcome.bodies.size());
  for (const BodySample& body : outcome.bodies) path.push_back(body.position);
  return path;
}

Script scriptForGame(const Exercise& exercise, const audit::Profile& profile) {
  return scriptOf(exercise, profile.fps, leadOf(profile), leadOf(profile) + framesWithFloor(exercise, profile));
}

std::vector<Performance> perform(Runner& game, const Settings& settings, const audit::Profile& profile,
                                 const std::vector<Exercise>& exercises) {
  std::vector<Trial> trials;
  trials.reserve(exercises.size());
  for (const Exercise& exercise : exercises)
    trials.push_back({std::make_shared<const Script>(scriptForGame(exercise, profile)), settings});
  const std::vector<Outcome> outcomes = game.runAll(trials);
  std::vector<Performance> performances;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    Path path = pathAfter(leadOf(profile), outcomes[i]);
    const auto below = std::find_if(path.begin(), path.end(), [](Point at) { return at.y < -1e-6; });
    if (exercises[i].movement == Movement::fall) {
      if (below != path.end()) path.erase(path.begin(), below);
    } else if (profile.flight == 0 && below != path.begin()) {
      path.erase(below, path.end());
    }
    performances.emplace_back(exercises[i], std::move(path), profile.fps);
  }
  return performances;
}

}  // namespace feelsim::twin
