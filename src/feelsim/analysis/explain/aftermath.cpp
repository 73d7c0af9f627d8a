#include "feelsim/analysis/explain/aftermath.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/tune/game_match.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {
namespace {

std::string placeText(Point at) { return '(' + formatRounded(at.x, 2) + ", " + formatRounded(at.y, 2) + ')'; }

double distanceBetween(const Box& a, const Box& b) {
  const double across = std::max({0.0, a.left - b.right, b.left - a.right});
  const double up = std::max({0.0, a.bottom - b.top, b.bottom - a.top});
  return std::sqrt(across * across + up * up);
}

/// The frame on which the body was nearest to one of `goals`, and how near.
std::pair<Frame, double> nearestApproach(const std::vector<Box>& goals, const Trial& trial, const Outcome& outcome) {
  const BodyConfig& size = trial.settings.body;
  std::pair<Frame, double> nearest{0, 1e300};
  Box measured;
  double slack = -1;
  for (Frame frame = 0; frame < outcome.bodies.size(); ++frame) {
    const Point at = outcome.bodies[frame].position;
    const Box body{at.x - size.width / 2, at.y, at.x + size.width / 2, at.y + size.height};
    // Skip this frame if the body has not moved far enough since the last measurement to beat the nearest.
    if (std::fabs(body.left - measured.left) + std::fabs(body.bottom - measured.bottom) <= slack) continue;
    double distance = 1e300;
    for (const Box& goal : goals) distance = std::min(distance, distanceBetween(body, goal));
    if (distance < nearest.second) nearest = {frame, distance};
    measured = body;
    slack = distance - nearest.second;
  }
  return nearest;
}

std::string windowArgument(const std::string& name, const MatchRange& range) {
  return " --set " + name + '=' + formatDuration(range.least);
}

}  // namespace

std::map<Frame, Frame> landingsAfterAirJumps(const RunTimeline& run) {
  std::map<Frame, Frame> landings;
  if (run.isObserved() || run.outcome.metrics.byKind[static_cast<std::size_t>(JumpKind::air)] == 0) return landings;
  const Script& script = run.script();
  const SimConfig config = compile(run.trial.settings, script);
  SimConfig withoutAirJumps = config;
  withoutAirJumps.controller.rules.jump.airJumps = 0;
  const double soon = std::clamp(inSeconds(run.rules().jump.buffer, script.fps), 0.1, 0.5);
  SimState state(config);
  Scratch scratch = config.scratch();
  ScriptFeed feed(script, *config.keys);
  Frame frame = 0;
  for (const JumpEvent& jump : run.outcome.jumps) {
    if (jump.kind != JumpKind::air) continue;
    for (; frame < jump.frame; ++frame) step(config, state, scratch, feed.at(frame));
    SimState branch = state;
    ScriptFeed branchFeed = feed;
    for (Frame later = frame; later < script.frameCount(); ++later) {
      const FrameResult result = step(withoutAirJumps, branch, scratch, branchFeed.at(later));
      if (!within(run.times[frame], result.now, Duration::seconds(soon), {}) ||
          (result.flags & (flag::reset | flag::paused)) != 0)
        break;
      if (later == frame || !result.ran() || (result.flags & flag::grounded) == 0) continue;
      landings[frame] = later;
      break;
    }
  }
  return landings;
}

std::vector<std::string> describeJourney(const Trial& trial, const Outcome& outcome) {
  std::vector<std::string> sentences;
  if (!trial.script->level) return sentences;
  const auto on = [&](Frame frame) { return " on " + frameWord(trial) + ' ' + std::to_string(frame); };
  bool reachedGoal = false;
  for (const PathEvent& event : outcome.path) {
    if (event.kind == PathEventKind::hazard)
      sentences.push_back("the body hit a hazard" + on(event.frame) + " at " + placeText(event.at));
    if (event.kind == PathEventKind::goal) sentences.push_back("the body reached the goal" + on(event.frame));
    reachedGoal = reachedGoal || event.kind == PathEventKind::goal;
  }
  std::vector<Box> goals;
  double lowest = trial.script->level->start().y;
  bool hasShapes = false;
  trial.script->level->forEachShape({-1e30, -1e30, 1e30, 1e30}, [&](const Shape& shape) {
    if (shape.kind == Role::goal) goals.push_back(boxOf(shape));
    lowest = std::min(lowest, shape.bottom);
    hasShapes = true;
  });
  const auto isAbove = [&](const BodySample& body) { return body.position.y + trial.settings.body.height >= lowest; };
  const auto lastAbove = std::find_if(outcome.bodies.rbegin(), outcome.bodies.rend(), isAbove);
  if (hasShapes && lastAbove != outcome.bodies.rbegin()) {
    sentences.push_back("the body fell out of the level" + on(static_cast<Frame>(outcome.bodies.rend() - lastAbove)));
  }
  if (goals.empty() || reachedGoal) return sentences;
  const auto [frame, distance] = nearestApproach(goals, trial, outcome);
  sentences.push_back("the body never reached the goal; it came within " + formatRounded(distance, 2) + on(frame) +
                      ", at " + placeText(outcome.bodies[frame].position));
  return sentences;
}

std::string describeGameMismatch(const Trial& trial, const Outcome& outcome) {
  const Script& script = *trial.script;
  if (!logsJumps(script) || !outcome.metrics.known.fates) return "";
  const auto gameJumped = [](FrameFlags flags) { return (flags & flag::jumped) != 0; };
  const auto isShared = [&](const JumpEvent& jump) { return gameJumped(script.flags[jump.frame]); };
  const auto gameJumps = static_cast<std::size_t>(std::count_if(script.flags.begin(), script.flags.end(), gameJumped));
  const auto shared = static_cast<std::size_t>(std::count_if(outcome.jumps.begin(), outcome.jumps.end(), isShared));
  const std::size_t disagreements = gameJumps + outcome.jumps.size() - 2 * shared;
  if (disagreements == 0) return "";
  std::string text = "these are not the game's rules: by the jumped column it jumped " + counted(gameJumps, "time") +
                     ", and they disagree with it on " + counted(disagreements, "frame");
  if (script.level) return text;
  Settings unstated = trial.settings;
  unstated.controller.latency = 0;
  for (const char* name : {"buffer", "coyote", "latency"}) unstated.given.reset(settingIndex(settingNamed(name)));
  Playtest play({{"", trial.script, true}}, unstated);
  const GameMatch match = matchGame(play, {Duration::frames(0), Duration::frames(0)});
  if (match.disagreements.size() >= disagreements) return text + "; no other windows or latency match it better";
  return text + "; to explain what it did, add" + windowArgument("buffer", match.buffer) +
         windowArgument("coyote", match.coyote) + windowArgument("latency", match.latency) +
         (match.disagreements.empty() ? "" : ", which leaves " + counted(match.disagreements.size(), "frame"));
}

}  // namespace feelsim
