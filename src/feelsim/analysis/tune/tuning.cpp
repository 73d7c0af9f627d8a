#include "feelsim/analysis/tune/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/tune/doubts.hpp"

namespace feelsim {
namespace {

/// One of the two windows, and the near misses that it is for.
struct TunedSide {
  Duration JumpWindows::*window;
  std::vector<JudgedPress> misses;
};

TunedSide sideOf(const Tuning& tuning, PressVerdict verdict, Duration JumpWindows::*window) {
  TunedSide side{window, {}};
  for (const JudgedPress& press : tuning.presses) {
    if (press.verdict == verdict) side.misses.push_back(press);
  }
  return side;
}

WindowYield rescueWith(Playtest& play, JumpWindows windows, const TunedSide& side) {
  const Fates& fates = play.run(windows);
  const auto fired = [&](const JudgedPress& miss) { return firedJump(fates[miss.take][miss.id]); };
  return {windows.*side.window, static_cast<std::size_t>(std::count_if(side.misses.begin(), side.misses.end(), fired))};
}

/// In whole frames or milliseconds, rounded up.
int wholeUnits(const Playtest& play, Duration window, bool inFrames) {
  if (inFrames && window.inFrames) return static_cast<int>(window.amount);
  const double units = play.secondsOf(window) / (inFrames ? play.frameSeconds() : 0.001);
  return static_cast<int>(std::min(std::ceil(units - 0.01), 1e9));
}

/// Grows one window until it rescues the share. If none does, it is the smallest of those that rescue most.
Duration grownWindow(Playtest& play, JumpWindows windows, const TunedSide& side, double share) {
  const bool inFrames = (windows.*side.window).inFrames;
  const int first = wholeUnits(play, windows.*side.window, inFrames);
  int last = first;
  for (const JudgedPress& miss : side.misses) {
    const Duration gap = inFrames ? Duration::frames(miss.gap.frame) : Duration::seconds(miss.gap.seconds);
    last = std::max(last, wholeUnits(play, gap, inFrames) + 1);
  }
  const std::size_t wanted = missesToRescue(side.misses.size(), share);
  WindowYield best = rescueWith(play, windows, side);
  for (const Duration window : windowRange(first + 1, last, inFrames)) {
    if (best.rescued >= wanted) break;
    windows.*side.window = window;
    const WindowYield rescue = rescueWith(play, windows, side);
    if (rescue.rescued > best.rescued) best = rescue;
  }
  return best.window;
}

/// Neither window gets shorter than the game's, which would lose presses that work today.
JumpWindows smallestWindows(Playtest& play, JumpWindows current, const TunedSide& early, const TunedSide& late,
                            double share, bool inFrames) {
  const auto inUnit = [&](Duration window) {
    const int units = wholeUnits(play, window, inFrames);
    return windowRange(units, units, inFrames).front();
  };
  JumpWindows windows{inUnit(current.buffer), inUnit(current.coyote)};
  // A jump that one window adds can spend the ground that a miss of the other needs, so go round until both rest.
  for (bool grew = true; grew;) {
    const JumpWindows before = windows;
    windows.coyote = grownWindow(play, windows, late, share);
    windows.buffer = grownWindow(play, windows, early, share);
    grew = windows.buffer.amount > before.buffer.amount;
  }
  return windows;
}

void advise(Playtest& play, JumpWindows current, Tuning& tuning) {
  const TunedSide early = sideOf(tuning, PressVerdict::early, &JumpWindows::buffer);
  const TunedSide late = sideOf(tuning, PressVerdict::late, &JumpWindows::coyote);
  const JumpWindows inSeconds = smallestWindows(play, current, early, late, tuning.goal.share, false);
  const JumpWindows inFrames = smallestWindows(play, current, early, late, tuning.goal.share, true);
  const auto adviceFor = [&](const TunedSide& side) {
    WindowAdvice advice{{}, rescueWith(play, inSeconds, side), rescueWith(play, inFrames, side)};
    for (const JudgedPress& miss : side.misses) advice.gaps.push_back(miss.gap);
    return advice;
  };
  tuning.buffer = adviceFor(early);
  tuning.coyote = adviceFor(late);
  const Fates& fates = play.run(inSeconds);
  for (const JudgedPress& press : tuning.presses) {
    if (press.afterTakeoff && fates[press.take][press.id].report.kind == JumpKind::coyote) ++tuning.secondJumps;
  }
}

Settings withWindows(Settings settings, JumpWindows windows) {
  settings.controller.rules.jump.buffer = windows.buffer;
  settings.controller.rules.jump.coyote = windows.coyote;
  return settings;
}

}  // namespace

std::size_t Tuning::count(PressVerdict verdict) const {
  const auto has = [&](const JudgedPress& press) { return press.verdict == verdict; };
  return static_cast<std::size_t>(std::count_if(presses.begin(), presses.end(), has));
}

Tuning tuneWindows(std::vector<Take> takes, const Settings& settings, TuningGoal goal) {
  Playtest play(takes, settings);
  Tuning tuning;
  tuning.goal = goal;
  tuning.takes = std::move(takes);
  tuning.frameSeconds = play.frameSeconds();
  const JumpConfig& jump = settings.controller.rules.jump;
  JumpWindows current{play.isGiven("buffer") ? jump.buffer : Duration::frames(0),
                      play.isGiven("coyote") ? jump.coyote : Duration::frames(0)};
  if (std::any_of(tuning.takes.begin(), tuning.takes.end(), [](const Take& take) { return take.logsJumps; })) {
    tuning.match = matchGame(play, current);
    current = {tuning.match->buffer.least, tuning.match->coyote.least};
  }
  tuning.current = withWindows(play.settings(), current);
  tuning.presses = judgePresses(play, current, goal.near);
  advise(play, current, tuning);
  weighDoubts(tuning);
  return tuning;
}

}  // namespace feelsim
