#include "feelsim/analysis/tune/tuning.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim {
namespace {

/// Returns the window in whole frames or milliseconds, rounded up.
int wholeUnits(const Playtest& play, Duration window, bool inFrames) {
  if (inFrames && window.inFrames) return static_cast<int>(window.amount);
  const double units = play.secondsOf(window) / (inFrames ? play.frameSeconds() : 0.001);
  return static_cast<int>(std::min(std::ceil(units - (inFrames || window.inFrames ? 0.01 : 1e-6)), 1e9));
}

/// The shortest window in that unit that holds a gap of so many whole units.
int unitsToHold(int gap, Timing timing, bool inFrames) {
  const bool mayMissEdge = timing.boundary == Boundary::exclusive || (!inFrames && timing.clock == Clock::rawDouble);
  return gap > 0 && mayMissEdge ? gap + 1 : gap;
}

/// Returns the window to advise. It is never shorter than the game's window, nor than a gap that the game has saved.
Duration advisedWindow(const Playtest& play, const WindowAdvice& advice, bool inFrames) {
  const Instant saved = advice.errors.longestSaved;
  const int savedUnits = static_cast<int>(inFrames ? saved.frame : (toMicroseconds(saved.seconds) + 999) / 1000);
  const int needed = std::max((inFrames ? advice.estimate.frames : advice.estimate.milliseconds).value, savedUnits);
  const int units = std::max(unitsToHold(needed, play.settings().controller.rules.timing, inFrames),
                             wholeUnits(play, advice.current, inFrames));
  return wholeWindow(units, inFrames);
}

WindowAdvice adviceFor(const Playtest& play, TimingErrors errors, Duration current, TuningGoal goal) {
  WindowAdvice advice;
  advice.estimate = estimateWindow(errors, goal, play.frameSeconds());
  advice.errors = std::move(errors);
  advice.current = current;
  advice.inSeconds.window = advisedWindow(play, advice, false);
  advice.inFrames.window = advisedWindow(play, advice, true);
  return advice;
}

/// Runs the rules with the advice in each unit, and counts the lost presses that now fire.
void countRescues(Playtest& play, Tuning& tuning) {
  for (const auto unit : {&WindowAdvice::inFrames, &WindowAdvice::inSeconds}) {
    const bool isLast = unit == &WindowAdvice::inSeconds;
    const Fates& fates = play.run({(tuning.buffer.*unit).window, (tuning.coyote.*unit).window});
    for (const JudgedPress& press : tuning.presses) {
      const PressOutcome& fate = fates[press.take][press.id];
      if (isLast && press.afterTakeoff && fate.report.kind == JumpKind::coyote) ++tuning.secondJumps;
      if (press.verdict != PressVerdict::early && press.verdict != PressVerdict::late) continue;
      WindowAdvice& advice = press.verdict == PressVerdict::early ? tuning.buffer : tuning.coyote;
      if (firedJump(fate)) ++(advice.*unit).rescued;
      if (isLast) advice.gaps.push_back(press.gap);
    }
  }
}

void adviseActions(const Playtest& play, PlayerErrors& errors, Tuning& tuning) {
  for (auto& [key, actionErrors] : errors.actions) {
    const NamedAction* listed = tuning.current.findAction(key);
    std::optional<Duration> own;
    if (listed != nullptr) own = listed->window;
    if (!own && play.isGiven("queue.window")) own = tuning.current.controller.rules.queue.window;
    // The default window is not the game's, so what it saved shows nothing.
    if (!own) actionErrors.longestSaved = {};
    WindowAdvice advice = adviceFor(play, std::move(actionErrors), own.value_or(Duration::frames(0)), tuning.goal);
    if (advice.estimate.hasPresses()) tuning.actions.push_back({key, std::move(advice)});
  }
}

/// Whether the game's window may be longer than the advice by a frame or more.
bool mayBeLonger(const Playtest& play, const MatchRange& range, const WindowAdvice& advice) {
  if (range.given) return false;
  if (!range.most) return true;
  return play.secondsOf(*range.most) >= play.secondsOf(advice.inSeconds.window) + play.frameSeconds() - 0.001;
}

/// Chooses whether each window is saved in frames or as a time. A game that counts frames goes on counting them, since
/// no time stands for them where frames are uneven. A window that the game lacks, or that matches as well in either
/// unit, gets the unit of the other window.
void chooseUnits(const Playtest& play, Tuning& tuning) {
  const auto hasWindowIn = [&](bool frames) {
    const auto isIn = [&](Duration own) { return own.amount > 0 && own.inFrames == frames; };
    return isIn(tuning.buffer.current) || isIn(tuning.coyote.current);
  };
  const bool countsFrames = hasWindowIn(true) && !hasWindowIn(false);
  const auto choose = [&](WindowAdvice& advice, bool isGiven) {
    advice.savesFrames = isGiven && advice.current.amount > 0 ? advice.current.inFrames : countsFrames;
  };
  choose(tuning.buffer, play.isGiven("buffer"));
  choose(tuning.coyote, play.isGiven("coyote"));
  for (ActionAdvice& action : tuning.actions) choose(action.window, true);
}

}  // namespace

std::size_t Tuning::count(PressVerdict verdict) const {
  const auto has = [&](const JudgedPress& press) { return press.verdict == verdict; };
  return static_cast<std::size_t>(std::count_if(presses.begin(), presses.end(), has));
}

Settings Tuning::advised() const {
  Settings settings = withWindows(current, {buffer.toSave(), coyote.toSave()});
  std::optional<Duration> shared;
  for (const auto& [key, advice] : actions) {
    if (!advice.confident) continue;
    const Duration window = advice.toSave();
    if (current.findAction(key) != nullptr) {
      assign(settings, settingNamed("queue.actions." + key + ".window"), window);
    } else if (!shared || window.amount > shared->amount) {
      shared = window;
    }
  }
  if (shared) assign(settings, settingNamed("queue.window"), *shared);
  return settings;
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
  // The wall jumps that were found only serve to judge the presses. They are no advice, and so are not saved.
  tuning.current.controller.rules.jump.wallJumps = jump.wallJumps;
  tuning.current.controller.rules.jump.wallCoyote = jump.wallCoyote;
  tuning.presses = judgePresses(play, current, goal.near);
  PlayerErrors errors = findTimingErrors(play, tuning.current, tuning.presses, goal.near);
  tuning.atLandings = landingSpread(errors, goal, tuning.frameSeconds);
  tuning.atLedges = ledgeSpread(errors, goal, tuning.frameSeconds);
  tuning.mashed = errors.mashed;
  tuning.buffer = adviceFor(play, std::move(errors.early), current.buffer, goal);
  tuning.coyote = adviceFor(play, std::move(errors.late), current.coyote, goal);
  adviseActions(play, errors, tuning);
  chooseUnits(play, tuning);
  tuning.buffer.keepsOwn = tuning.match && mayBeLonger(play, tuning.match->buffer, tuning.buffer);
  tuning.coyote.keepsOwn = tuning.match && mayBeLonger(play, tuning.match->coyote, tuning.coyote);
  countRescues(play, tuning);
  weighDoubts(tuning);
  return tuning;
}

}  // namespace feelsim
