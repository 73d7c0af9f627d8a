#include "feelsim/analysis/tune/misses.hpp"

#include <algorithm>
#include <optional>

#include "feelsim/analysis/tune/edges.hpp"
#include "feelsim/analysis/tune/game_match.hpp"

namespace feelsim {
namespace {

bool frameBefore(Instant a, Instant b) { return a.frame < b.frame; }

/// A take's fates with the game's windows, and with each of them opened wide.
struct TakeFates {
  const std::vector<PressOutcome>& current;
  const std::vector<PressOutcome>& wideBuffer;
  const std::vector<PressOutcome>& wideCoyote;
};

class TakeJudge {
 public:
  TakeJudge(const Take& take, TakeFates fates, double near, int latency)
      : take_(take), script_(*take.script), fates_(fates), near_(near), times_(runningTimes(script_)) {
    for (Frame frame = 0; frame < script_.frameCount(); ++frame) {
      if ((script_.flags[frame] & (flag::grounded | flag::stopped)) == flag::grounded) ground_.push_back(times_[frame]);
    }
    for (std::size_t id = 0; id < script_.presses.size(); ++id) {
      if (script_.presses[id].key == jumpKey) ids_.push_back(id);
    }
    findAccepted(latency);
    findTakeoffs();
  }

  void appendTo(std::vector<JudgedPress>& judged, std::size_t take) {
    for (std::size_t index = 0; index < ids_.size(); ++index) {
      judged.push_back(judge(index));
      judged.back().take = take;
    }
  }

 private:
  const PressOutcome& outcome(std::size_t index) const { return fates_.current[ids_[index]]; }
  Instant pressedAt(std::size_t index) const { return times_[script_.presses[ids_[index]].frame]; }
  bool gameJumped(Frame frame) const { return (script_.flags[frame] & flag::jumped) != 0; }
  bool isNear(Instant gap) const { return isWithin(gap, near_); }

  void findAccepted(int latency) {
    std::vector<bool> explained(script_.frameCount());
    for (std::size_t index = 0; index < ids_.size(); ++index) {
      const PressOutcome& press = outcome(index);
      accepted_.push_back(firedJump(press) && (!take_.logsJumps || gameJumped(press.endedOn)));
      if (accepted_.back()) explained[press.endedOn] = true;
    }
    // A jump that the rules do not make belongs to the latest press before it.
    std::size_t made = 0;
    for (Frame frame = 0; take_.logsJumps && frame < script_.frameCount(); ++frame) {
      while (made < ids_.size() && script_.presses[ids_[made]].frame <= frame) ++made;
      if (!gameJumped(frame) || explained[frame] || made == 0) continue;
      const Instant wait = gapBetween(pressedAt(made - 1), times_[frame]);
      if (wait.seconds <= longestMatchMilliseconds / 1000.0 + near_ || static_cast<int>(wait.frame) <= latency) {
        accepted_[made - 1] = true;
      }
    }
  }

  /// Without a log of jumps, even a press that the rules lose may have been one.
  void findTakeoffs() {
    for (Frame frame = 0; take_.logsJumps && frame < script_.frameCount(); ++frame) {
      if (gameJumped(frame)) takeoffs_.push_back(times_[frame]);
    }
    for (std::size_t index = 0; !take_.logsJumps && index < ids_.size(); ++index) {
      const PressOutcome& press = outcome(index);
      if (press.report.arrived) takeoffs_.push_back(firedJump(press) ? times_[press.endedOn] : press.report.arrivedAt);
    }
  }

  bool leftByJump(Instant lastGround, Instant now) const {
    const auto next = std::lower_bound(takeoffs_.begin(), takeoffs_.end(), now, frameBefore);
    if (next == takeoffs_.begin()) return false;
    return toMicroseconds(lastGround.seconds - (next - 1)->seconds) <= toMicroseconds(longestTakeoffSeconds);
  }

  bool pressedAgain(std::size_t index) const {
    return index + 1 < ids_.size() && isNear(gapBetween(pressedAt(index), pressedAt(index + 1)));
  }

  JudgedPress judge(std::size_t index) {
    JudgedPress press;
    press.id = ids_[index];
    if (accepted_[index]) press.verdict = PressVerdict::accepted;
    const PressReport& report = outcome(index).report;
    if (!report.arrived || report.fate == Fate::fired) return press;
    const Instant now = report.arrivedAt;
    const auto landing = std::lower_bound(ground_.begin(), ground_.end(), now, frameBefore);
    if (landing != ground_.end() && landing->frame == now.frame) return press;

    std::optional<Instant> early;
    std::optional<Instant> ledge;
    if (landing != ground_.end() && isNear(gapBetween(now, *landing))) early = gapBetween(now, *landing);
    if (landing != ground_.begin() && isNear(gapBetween(*(landing - 1), now))) ledge = *(landing - 1);
    const bool repeatsLate = ledge && missedLedge_ == ledge->frame;
    press.afterTakeoff = ledge && !repeatsLate && leftByJump(*ledge, now);
    if (press.afterTakeoff) ledge.reset();
    press.justOffGround = ledge && now.frame == ledge->frame + 1;
    press.likeAirJump = !early && !ledge && (accepted_[index] || !take_.logsJumps);
    if (accepted_[index]) return press;

    const bool lateHelps = ledge && !repeatsLate && fates_.wideCoyote[press.id].report.kind == JumpKind::coyote;
    const bool earlyHelps = early && firedJump(fates_.wideBuffer[press.id]);
    if (lateHelps && (!earlyHelps || now.seconds - ledge->seconds <= early->seconds)) {
      press.verdict = PressVerdict::late;
      press.gap = gapBetween(*ledge, now);
      missedLedge_ = ledge->frame;
    } else if (earlyHelps && !repeatsLate) {
      press.verdict = PressVerdict::early;
      press.gap = gapBetween(now, times_[fates_.wideBuffer[press.id].endedOn]);
    } else if (repeatsLate || (early && pressedAgain(index))) {
      press.verdict = PressVerdict::retried;
    } else if (!early && !ledge) {
      press.verdict = PressVerdict::midAir;
    }
    const bool nearMiss = press.verdict == PressVerdict::early || press.verdict == PressVerdict::late;
    if (nearMiss && pressedAgain(index) && accepted_[index + 1]) press.verdict = PressVerdict::retried;
    return press;
  }

  const Take& take_;
  const Script& script_;
  TakeFates fates_;
  double near_;
  std::vector<Instant> times_;
  std::vector<Instant> ground_;    ///< The running frames on the ground.
  std::vector<Instant> takeoffs_;  ///< In order.
  std::vector<std::size_t> ids_;   ///< Of the jump presses. An `index` is a place in this list.
  std::vector<bool> accepted_;
  std::optional<std::uint32_t> missedLedge_;  ///< The last ground before the latest late press.
};

}  // namespace

std::vector<JudgedPress> judgePresses(Playtest& play, JumpWindows current, double near) {
  // Just over `near`, so that an exclusive boundary holds a press at `near` too.
  const Duration wide = Duration::seconds(near + 0.001);
  const Fates wideBuffer = play.run({wide, current.coyote});
  const Fates wideCoyote = play.run({current.buffer, wide});
  const Fates& fates = play.run(current);
  std::vector<JudgedPress> judged;
  for (std::size_t take = 0; take < fates.size(); ++take) {
    TakeJudge(play.takes()[take], {fates[take], wideBuffer[take], wideCoyote[take]}, near,
              play.settings().controller.latency)
        .appendTo(judged, take);
  }
  return judged;
}

}  // namespace feelsim
