#include "feelsim/analysis/tune/game_match.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace feelsim {
namespace {

constexpr double longestLatencySeconds = 0.25;

struct Fit {
  JumpWindows windows;
  MatchRange buffer;
  MatchRange coyote;
  std::int64_t cost = 0;
};

/// Counts the frames on which the rules and the game disagree, minus the game's number of jumps, which is the same for
/// every guess.
std::int64_t mismatchCost(Playtest& play, JumpWindows windows) {
  const Fates& fates = play.run(windows);
  std::int64_t cost = 0;
  for (std::size_t take = 0; take < fates.size(); ++take) {
    if (!play.takes()[take].logsJumps) continue;
    const std::vector<FrameFlags>& flags = play.takes()[take].script->flags;
    for (const PressOutcome& press : fates[take]) {
      if (firedJump(press)) cost += (flags[press.endedOn] & flag::jumped) != 0 ? -1 : 1;
    }
  }
  return cost;
}

int framesIn(const Playtest& play, double seconds, double most) {
  return static_cast<int>(std::min(std::ceil(seconds / play.frameSeconds() - 1e-3), most));
}

/// Returns the first stretch of windows with the lowest cost. `costs` has an entry for each whole window from 0 up.
MatchRange rangeOfLeast(const std::vector<std::int64_t>& costs, bool inFrames) {
  const auto best = std::min_element(costs.begin(), costs.end());
  const auto worse = std::find_if(best, costs.end(), [&](std::int64_t cost) { return cost != *best; });
  MatchRange range{wholeWindow(static_cast<int>(best - costs.begin()), inFrames), {}};
  if (worse != costs.end()) range.most = wholeWindow(static_cast<int>(worse - costs.begin()) - 1, inFrames);
  return range;
}

/// Tries every value of one window, and takes the best unless `fit` has a better one. Frames win a tie.
void fitWindow(Playtest& play, Fit& fit, Duration JumpWindows::*window, MatchRange& range, bool inFrames) {
  if (range.given) return;
  const int last = inFrames ? framesIn(play, longestMatchMilliseconds / 1000.0, 500) : longestMatchMilliseconds;
  std::vector<std::int64_t> costs;
  JumpWindows guess = fit.windows;
  for (int amount = 0; amount <= last; ++amount) {
    guess.*window = wholeWindow(amount, inFrames);
    costs.push_back(mismatchCost(play, guess));
  }
  const auto best = std::min_element(costs.begin(), costs.end());
  if (*best > fit.cost || (*best == fit.cost && !inFrames && range.least.inFrames)) return;
  fit.cost = *best;
  range = rangeOfLeast(costs, inFrames);
  fit.windows.*window = range.least;
}

/// The two windows act on different presses, nearly always, so each is fitted with the other held still.
void fitWindows(Playtest& play, Fit& fit, bool inFrames) {
  fitWindow(play, fit, &JumpWindows::buffer, fit.buffer, inFrames);
  fitWindow(play, fit, &JumpWindows::coyote, fit.coyote, inFrames);
}

Fit roughFit(Playtest& play, JumpWindows start) {
  Fit fit{start,
          {start.buffer, start.buffer, play.isGiven("buffer")},
          {start.coyote, start.coyote, play.isGiven("coyote")},
          mismatchCost(play, start)};
  fitWindows(play, fit, true);
  return fit;
}

Fit fitLatency(Playtest& play, JumpWindows start, MatchRange& range) {
  range.given = play.isGiven("latency");
  const int first = play.settings().controller.latency;
  const int last = range.given ? first : framesIn(play, longestLatencySeconds, maxLatency);
  Fit best;
  best.cost = std::numeric_limits<std::int64_t>::max();
  for (int latency = first; latency <= last; ++latency) {
    play.setLatency(latency);
    const Fit fit = roughFit(play, start);
    const Duration frames = Duration::frames(static_cast<std::uint32_t>(latency));
    if (fit.cost <= best.cost) range.most = frames;
    if (fit.cost >= best.cost) continue;
    best = fit;
    range.least = frames;
  }
  play.setLatency(static_cast<int>(range.least.amount));
  return best;
}

void compareJumps(Playtest& play, JumpWindows windows, GameMatch& match) {
  const Fates& fates = play.run(windows);
  for (std::size_t take = 0; take < fates.size(); ++take) {
    if (!play.takes()[take].logsJumps) continue;
    const Script& script = *play.takes()[take].script;
    std::vector<bool> rulesJumped(script.frameCount());
    for (const PressOutcome& press : fates[take]) {
      if (firedJump(press)) rulesJumped[press.endedOn] = true;
    }
    for (Frame frame = 0; frame < script.frameCount(); ++frame) {
      const bool gameJumped = (script.flags[frame] & flag::jumped) != 0;
      if (gameJumped) ++match.gameJumps;
      if (gameJumped && rulesJumped[frame]) ++match.sharedJumps;
      if (gameJumped != rulesJumped[frame]) match.disagreements.push_back({take, frame, gameJumped});
    }
  }
}

GameMatch matchWindows(Playtest& play, JumpWindows start) {
  GameMatch match;
  Fit fit = fitLatency(play, start, match.latency);
  fitWindows(play, fit, true);
  fitWindows(play, fit, false);
  match.buffer = fit.buffer;
  match.coyote = fit.coyote;
  compareJumps(play, fit.windows, match);
  return match;
}

/// Tries each wall coyote time in frames with each usual number of wall jumps; the largest number wins a tie. Leaves
/// `play` set to the best pair.
WallMatch fitWallJumps(Playtest& play, JumpWindows windows) {
  const Duration given = play.settings().controller.rules.jump.wallCoyote;
  const bool isGiven = play.isGiven("wallCoyote");
  const int last = isGiven ? 0 : framesIn(play, longestMatchMilliseconds / 1000.0, 500);
  WallMatch wall;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const int jumps : {unlimited, 3, 2, 1}) {
    std::vector<std::int64_t> costs;
    for (int frames = 0; frames <= last; ++frames) {
      play.setWallJumps(jumps, isGiven ? given : wholeWindow(frames, true));
      costs.push_back(mismatchCost(play, windows));
    }
    const std::int64_t cost = *std::min_element(costs.begin(), costs.end());
    if (cost >= least) continue;
    least = cost;
    wall = {jumps, isGiven ? MatchRange{given, given, true} : rangeOfLeast(costs, true)};
  }
  play.setWallJumps(wall.jumps, wall.coyote.least);
  return wall;
}

bool logsWalls(const Take& take) { return take.logsJumps && (take.script->flagsUsed & flag::wall) != 0; }

}  // namespace

GameMatch matchGame(Playtest& play, JumpWindows start) {
  const ControllerConfig given = play.settings().controller;
  GameMatch plain = matchWindows(play, start);
  if (plain.disagreements.empty() || play.isGiven("wallJumps") || given.rules.jump.wallJumps != 0 ||
      std::none_of(play.takes().begin(), play.takes().end(), logsWalls))
    return plain;
  // A log does not say that its game has wall jumps, so they are tried where the other rules leave jumps unexplained.
  const WallMatch wall = fitWallJumps(play, {plain.buffer.least, plain.coyote.least});
  play.setLatency(given.latency);
  GameMatch withWalls = matchWindows(play, start);
  withWalls.wall = wall;
  // An air jump that happens to be beside a wall looks like a wall jump, so wall jumps are accepted only if they
  // explain most of the disagreements.
  if (withWalls.disagreements.size() * 2 < plain.disagreements.size()) return withWalls;
  play.setWallJumps(0, given.rules.jump.wallCoyote);
  play.setLatency(static_cast<int>(plain.latency.least.amount));
  return plain;
}

}  // namespace feelsim
