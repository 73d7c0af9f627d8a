#include "feelsim/analysis/tune/doubts.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// With fewer, the 95th percentile is simply the worst press.
constexpr std::size_t enoughMisses = 20;

std::size_t pressesThat(const Tuning& tuning, bool JudgedPress::*trait) {
  const auto has = [&](const JudgedPress& press) { return press.*trait; };
  return static_cast<std::size_t>(std::count_if(tuning.presses.begin(), tuning.presses.end(), has));
}

std::string amongPresses(const Tuning& tuning, std::size_t count) {
  return std::to_string(count) + " of " + counted(tuning.presses.size(), "press", "presses");
}

/// Signs that the rules are not the game's, which spoil both windows.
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

/// Returns whether the window's own near misses bear it out.
bool doubtWindow(Tuning& tuning, const WindowAdvice& advice, const std::string& name, const std::string& side) {
  const std::size_t misses = advice.gaps.size();
  if (misses == 0) return false;
  const std::size_t before = tuning.warnings.size();
  if (misses < enoughMisses) {
    tuning.warnings.push_back({"smallSample", "The sample is too small: the " + name + " rests on " +
                                                  counted(misses, side + " press", side + " presses") +
                                                  ". Record more play, until there are at least " +
                                                  std::to_string(enoughMisses) + "."});
  } else if (advice.inSeconds.window.amount > 0.9 * tuning.goal.near) {
    tuning.warnings.push_back({"nearLimit", "The " + side + " presses do not thin out before the limit of --near, so " +
                                                "that limit sets the " + name +
                                                ". They may be mashing; try another --near, or a lower --rescue."});
  }
  if (advice.inSeconds.rescued < missesToRescue(misses, tuning.goal.share)) {
    tuning.warnings.push_back({"outOfReach", "No " + name + " rescues the share asked for, because jumps that the " +
                                                 "other window adds get in the way. This one rescues the most."});
  }
  return tuning.warnings.size() == before;
}

}  // namespace

std::size_t missesToRescue(std::size_t misses, double share) {
  return static_cast<std::size_t>(std::ceil(static_cast<double>(misses) * share - 1e-9));
}

void weighDoubts(Tuning& tuning) {
  doubtModel(tuning);
  const bool modelHolds = tuning.warnings.empty();
  tuning.buffer.confident = doubtWindow(tuning, tuning.buffer, "buffer", "early") && modelHolds;
  tuning.coyote.confident = doubtWindow(tuning, tuning.coyote, "coyote time", "late") && modelHolds;
  if (tuning.buffer.gaps.empty() && tuning.coyote.gaps.empty()) {
    tuning.warnings.push_back({"smallSample", "The sample is too small: with no near miss in " +
                                                  counted(tuning.presses.size(), "press", "presses") +
                                                  ", there is nothing to tune from. Record more play."});
  }
  tuning.confident = tuning.warnings.empty();
  if (tuning.secondJumps > 0) {
    tuning.warnings.push_back(
        {"secondJumps", "This coyote time would also give a second jump to " +
                            counted(tuning.secondJumps, "press", "presses") +
                            " made just after a take-off, because grounded stays true for a moment after a jump. "
                            "The takeoffGuard setting prevents that."});
  }
}

}  // namespace feelsim
