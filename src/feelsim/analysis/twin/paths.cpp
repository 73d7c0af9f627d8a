#include "feelsim/analysis/twin/paths.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::twin {
namespace {

/// Returns a script that plays the move after `lead` idle frames. Its first `floorFrames` frames have a floor.
Script scriptOf(const TestMove& move, double fps, std::size_t lead, std::size_t floorFrames) {
  ScriptBuilder builder;
  const Key left = builder.key("left");
  const Key right = builder.key("right");
  FrameEntry entry;
  for (std::size_t frame = 0; frame < lead + move.frames.size(); ++frame) {
    const PadState buttons = frame < lead ? PadState{} : move.frames[frame - lead];
    entry.clear();
    if (frame < floorFrames) entry.flags = flag::grounded;
    if (buttons.jump) entry.held.push_back(jumpKey);
    if (buttons.steer != 0) entry.held.push_back(buttons.steer < 0 ? left : right);
    builder.add(entry);
  }
  return builder.finish(fps);
}

/// Returns for how many of the move's frames the script has a floor. A game that takes the script's word for the ground
/// must be told when it has jumped off it.
std::size_t framesWithFloor(const TestMove& move, const audit::ControllerProfile& profile) {
  if (move.movement == Movement::fall) return 0;
  const std::vector<PadState>& frames = move.frames;
  const auto jump = std::find_if(frames.begin(), frames.end(), [](PadState buttons) { return buttons.jump; });
  if (profile.flight > 0) return frames.size();
  return static_cast<std::size_t>(jump - frames.begin() + profile.latency + 1);
}

std::size_t leadOf(const audit::ControllerProfile& profile) {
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

RecordedMove::RecordedMove(TestMove move, Path inGame, double fps)
    : move_(std::move(move)), inGame_(std::move(inGame)) {
  Level level;
  if (move_.movement != Movement::fall) level.add(endlessFloor);
  Script script = scriptOf(move_, fps, 0, 0);
  script.level = std::make_shared<const Level>(std::move(level));
  script_ = std::make_shared<const Script>(std::move(script));
}

Path RecordedMove::ofBody(const Settings& settings) const {
  const Outcome outcome = play(settings);
  Path path;
  path.reserve(outcome.bodies.size());
  for (const BodySample& body : outcome.bodies) path.push_back(body.position);
  return path;
}

DecidedMove::DecidedMove(const RecordedMove& recording, const Settings& settings) : recording_(&recording) {
  const Script& script = recording.script();
  const Outcome outcome = recording.play(settings);
  const DirectionKeys keys = directionKeys(script.keyNames);
  HeldCursor held(outcome.heldChanges);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    const Keys& down = held.at(frame);
    BodyInput& input = inputs_.emplace_back();
    input.now = {script.times[frame], frame};
    input.dt = frame > 0 ? script.times[frame] - script.times[frame - 1] : 1 / script.fps;
    input.jumpHeld = down.has(jumpKey);
    input.steer = int{down.has(keys.right)} - int{down.has(keys.left)};
  }
  for (const JumpEvent& jump : outcome.jumps) inputs_[lastJump_ = jump.frame].jump = jump.kind;
}

std::vector<double> DecidedMove::follow(const BodyConfig& config, double Point::*coordinate) const {
  const Script& script = recording_->script();
  const Body body(config, *script.level, script.fps, Clock::exact);
  Scratch scratch = body.scratch();
  BodyState state = body.spawn();
  std::vector<double> path(recording_->inGame().size());
  // The floor is at height 0, so nothing is left to work out after the last landing.
  const auto isOver = [&](std::size_t frame) { return coordinate == &Point::y && frame > lastJump_ && state.grounded; };
  for (std::size_t frame = 0; frame < path.size() && !isOver(frame); ++frame) {
    BodyEvents events;
    body.step(state, scratch, inputs_[frame], events);
    path[frame] = state.position.*coordinate;
  }
  return path;
}

Script scriptForGame(const TestMove& move, const audit::ControllerProfile& profile) {
  return scriptOf(move, profile.fps, leadOf(profile), leadOf(profile) + framesWithFloor(move, profile));
}

std::vector<RecordedMove> recordMoves(Runner& game, const Settings& settings, const audit::ControllerProfile& profile,
                                      const std::vector<TestMove>& moves) {
  std::vector<Trial> trials;
  trials.reserve(moves.size());
  for (const TestMove& move : moves)
    trials.push_back({std::make_shared<const Script>(scriptForGame(move, profile)), settings});
  const std::vector<Outcome> outcomes = game.runAll(trials);
  std::vector<RecordedMove> recordings;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Path path = pathAfter(leadOf(profile), outcomes[i]);
    const auto below = std::find_if(path.begin(), path.end(), [](Point at) { return at.y < -1e-6; });
    if (moves[i].movement == Movement::fall) {
      if (below != path.end()) path.erase(path.begin(), below);
    } else if (profile.flight == 0 && below != path.begin()) {
      path.erase(below, path.end());
    }
    recordings.emplace_back(moves[i], std::move(path), profile.fps);
  }
  return recordings;
}

}  // namespace feelsim::twin
