#include "feelsim/analysis/tune/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

std::size_t pressesThat(const Tuning& tuning, bool JudgedPress::*trait) {
  const auto has = [&](const JudgedPress& press) { return press.*trait; };
  return static_cast<std::size_t>(std::count_if(tuning.presses.begin(), tuning.presses.end(), has));
}

std::string amongPresses(const Tuning& tuning, std::size_t count) {
  return std::to_string(count) + " of " + counted(tuning.presses.size(), "press", "presses");
}

/// Warns of signs that the rules are not the game's, which would spoil the advice on both windows.
void doubtModel(Tuning& tuning) {
  const std::size_t inAir = pressesThat(tuning, &JudgedPress::likeAirJump);
  if (inAir >= 3 && inAir * 10 >= tuning.presses.size()) {
    const bool hasAirJumps = tuning.current.controller.rules.jump.airJumps != 0;
    tuning.warnings.push_back(
        {"airJumps", "This looks like a game with " + std::string(hasAirJumps ? "more " : "") +
                         "air jumps or wall jumps: " + amongPresses(tuning, inAir) +
                         " came in mid-air. The near misses may be such jumps too. Give the game's number with --set "
                         "airJumps=N or --set wallJumps=N" +
                         (tuning.match ? "." : ", or log a jumped column.")});
  }
  const std::size_t offGround = pressesThat(tuning, &JudgedPress::justOffGround);
  if (!tuning.match && offGround >= 3 && offGround * 2 > tuning.presses.size()) {
    tuning.warnings.push_back(
        {"loggedAfterMove", amongPresses(tuning, offGround) +
                                " came on the first frame in the air, so they are probably jumps that worked. Log "
                                "grounded before the jump is applied, or pass --set shift=-1."});
  }
  if (tuning.match && tuning.match->gameJumps == 0) {
    tuning.warnings.push_back({"noGameJumps",
                               "The jumped column is never true, so nothing shows which rules the game has. Log it as "
                               "true on the frame of each jump, or leave it out."});
  } else if (tuning.match && tuning.match->disagreements.size() * 10 > tuning.match->gameJumps) {
    tuning.warnings.push_back(
        {"poorMatch", "The rules match this game poorly: they disagree on " +
                          counted(tuning.match->disagreements.size(), "frame") + ", and the game jumped " +
                          counted(tuning.match->gameJumps, "time") +
                          ". Check that jumped is true on just the frame of each jump, and give the game's other "
                          "rules with --set, such as airJumps or requireHold."});
  }
}

/// Whether the rules fail to fire the lost presses that the advised window holds.
bool isOutOfReach(const WindowAdvice& advice) {
  const auto isHeld = [&](Instant gap) { return gap.seconds < advice.inSeconds.window.amount - 1e-6; };
  const auto held = static_cast<std::size_t>(std::count_if(advice.gaps.begin(), advice.gaps.end(), isHeld));
  return advice.inSeconds.rescued * 10 < held * 9;
}

bool opensAtAnotherTime(const Settings& settings, const std::string& key) {
  const auto decides = [&](const NamedAction& action) {
    const auto takesKey = [&](const NamedCancel& cancel) { return cancel.into == key; };
    return (action.key == key && (action.cooldown.amount > 0 || action.when != When::anywhere)) ||
           std::any_of(action.cancels.begin(), action.cancels.end(), takesKey);
  };
  return settings.actions && std::any_of(settings.actions->begin(), settings.actions->end(), decides);
}

/// Warns of reasons to doubt one window's advice. Returns true if there are presses to go by and no such reason.
bool doubtWindow(Tuning& tuning, const WindowAdvice& advice, const std::string& name, const std::string& side) {
  const WindowEstimate& estimate = advice.estimate;
  if (!estimate.hasPresses()) return false;
  const std::size_t before = tuning.warnings.size();
  const auto misses = static_cast<std::size_t>(std::lround(estimate.misses));
  if (estimate.misses + estimate.unrelated < enoughMisses || (estimate.misses < enoughMisses && !estimate.blurred)) {
    tuning.warnings.push_back(
        {"smallSample", "The sample is too small: the " + name + " rests on " +
                            counted(misses, side + " press", side + " presses") +
                            (estimate.unrelated >= 0.5 ? ", besides those that may be unrelated" : "") +
                            ". Record more play, until there are at least 20."});
  } else if (estimate.atLimit) {
    tuning.warnings.push_back(
        {"nearLimit", "The " + side + " presses do not thin out well before the limit of --near, " +
                          "so that limit may set the " + name + ". Try a longer --near, or a lower --rescue."});
  } else if (estimate.blurred || estimate.misses < enoughMisses) {
    tuning.warnings.push_back(
        {"background", "The " + side + " presses cannot be told well enough from unrelated ones " + "to set the " +
                           name + ". Record more play, or try a lower --rescue."});
  }
  if (isOutOfReach(advice)) {
    tuning.warnings.push_back({"outOfReach", "This " + name + " rescues fewer presses than it holds, because jumps " +
                                                 "that the other window adds get in the way."});
  }
  return tuning.warnings.size() == before;
}

}  // namespace

void weighDoubts(Tuning& tuning) {
  doubtModel(tuning);
  const bool modelHolds = tuning.warnings.empty();
  tuning.buffer.confident = doubtWindow(tuning, tuning.buffer, "buffer", "early") && modelHolds;
  tuning.coyote.confident = doubtWindow(tuning, tuning.coyote, "coyote time", "late") && modelHolds;
  const bool hasJumpMisses = tuning.buffer.estimate.hasPresses() || tuning.coyote.estimate.hasPresses();
  if (!hasJumpMisses && tuning.actions.empty()) {
    tuning.warnings.push_back({"smallSample", "The sample is too small: with no near miss in " +
                                                  counted(tuning.presses.size(), "press", "presses") +
                                                  ", there is nothing to tune from. Record more play."});
  }
  tuning.confident = tuning.warnings.empty();
  for (auto& [key, advice] : tuning.actions) {
    advice.confident = doubtWindow(tuning, advice, key + " window", "early");
    if (!opensAtAnotherTime(tuning.current, key)) continue;
    advice.confident = false;
    tuning.warnings.push_back({"moves", "The " + key +
                                            " window is estimated against the end of busy time, but a cooldown, a when "
                                            "or a cancel also decides when it fires. Sweep it instead."});
  }
  // A key that was hardly used is no reason to doubt the jump's windows.
  if (!hasJumpMisses) tuning.confident = tuning.warnings.empty();
  if (tuning.secondJumps > 0) {
    tuning.warnings.push_back(
        {"secondJumps", "This coyote time would also give a second jump to " +
                            counted(tuning.secondJumps, "press", "presses") +
                            " made just after a take-off, because grounded stays true for a moment after a jump. "
                            "The takeoffGuard setting prevents that."});
  }
}

}  // namespace feelsim
