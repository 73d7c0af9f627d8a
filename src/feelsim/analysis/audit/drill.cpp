#include "feelsim/analysis/audit/drill.hpp"

#include <algorithm>
#include <array>

#include "feelsim/analysis/audit/heights.hpp"
#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::audit {
namespace {

/// Returns the profile with its air taps spaced no closer than a finger can make them.
ControllerProfile unhurried(ControllerProfile profile) {
  profile.airJumpGap = std::max(profile.airJumpGap, framesIn(0.08, profile.fps));
  return profile;
}

int sureFrames(const Window& window) { return window.frames().min; }

/// Returns an age near the window's edge, so that a shorter window shows. The age is not on the edge, where even a
/// sound window may waver.
int lateAge(const Window& window) { return std::max(sureFrames(window) - 1, std::min(sureFrames(window), 2)); }

/// Appends a flight and a landing to the drill. The script then ends on the frame of the buffered jump, or a little
/// later. Returns the frame on which the press is to arrive.
int addBufferedLanding(Drill& drill, const RateReport& rate) {
  const ControllerProfile& profile = rate.profile;
  Probe& probe = drill.probe;
  const int first = probe.size() - 1;
  probe.air(profile.airJumps > 0 ? profile.horizon : 0).air(std::max(profile.firstHold, 1));
  profile.press(probe, first, profile.firstHold);
  profile.tapInAir(probe, profile.airJumps);
  probe.air(std::max(profile.recovery, profile.flight) + profile.landLag + profile.latency);
  const int arrival = probe.size() + profile.landLag;
  drill.launch = probe.air(lateAge(rate.windows.buffer)).size() + profile.landLag;
  // Without a body, any floor after the jump would be another landing.
  const ProbeResult known = rate.windows.buffer.oldestFired.value_or(SampledProbe{}).seen;
  const int lateBy = known.jumps.back() - known.next(true, known.probe.presses().back() + profile.latency);
  probe.ground(profile.landLag + 1 + (profile.flight > 0 ? 1 + profile.grace() : std::max(lateBy, 0)));
  return arrival;
}

/// Returns the frame on which the press is to arrive.
int addTakeoff(Drill& drill, const RateReport& rate) {
  if (drill.takeoff == Takeoff::buffered) return addBufferedLanding(drill, rate);
  if (drill.takeoff == Takeoff::coyote) drill.probe.air(rate.profile.fallLag + lateAge(rate.windows.coyote));
  drill.launch = drill.probe.size() - 1;
  if (drill.takeoff == Takeoff::standing) drill.probe.ground(rate.profile.slack + (rate.profile.flight > 0 ? 2 : 0));
  return drill.launch;
}

}  // namespace

std::string Drill::name() const {
  if (takeoff == Takeoff::ledge) return "walking off a ledge";
  constexpr std::array<const char*, 3> holds{"tap", "half jump", "held jump"};
  const std::string jump = holds[static_cast<std::size_t>(hold)];
  if (takeoff == Takeoff::coyote) return "a " + jump + " in coyote time";
  return takeoff == Takeoff::standing ? "a " + jump
         : hold == HoldLength::full   ? "a buffered jump"
                                      : "a buffered " + jump;
}

bool canDrill(const RateReport& rate, Takeoff takeoff, HoldLength hold) {
  if (takeoff == Takeoff::coyote) return sureFrames(rate.windows.coyote) > 0 && rate.profile.runUp == 0;
  if (takeoff != Takeoff::buffered) return true;
  // A held button would jump on the landing by itself.
  const bool isHeld = hold != HoldLength::tap;
  return sureFrames(rate.windows.buffer) > 0 &&
         (isHeld ? !rate.profile.repeatsWhileHeld : !rate.windows.bufferNeedsHold);
}

void mashInAir(Probe& probe, const ControllerProfile& profile) {
  const ControllerProfile tapping = unhurried(profile);
  probe.air(2 + profile.latency + profile.slack);
  profile.press(probe, probe.size() - 1 - profile.slack);
  tapping.tapInAir(probe, 1 + profile.recovery / tapping.airJumpGap);
}

Drill makeDrill(const RateReport& rate, Takeoff takeoff, HoldLength hold, Probe history) {
  const ControllerProfile profile = unhurried(rate.profile);
  const int rise = rate.riseFrames();
  Drill drill{takeoff, hold, std::move(history)};
  Probe& probe = drill.probe;
  drill.start = probe.size();
  probe.ground(framesIn(0.25, profile.fps) + profile.latency);
  drill.press = addTakeoff(drill, rate) - profile.latency;
  drill.launch -= profile.latency;
  drill.apex = drill.launch + rise;
  drill.release = hold == HoldLength::tap    ? drill.press + 1 + profile.slack
                  : hold == HoldLength::half ? drill.launch + std::max(rise / 3, 2 + profile.slack)
                                             : drill.launch + std::max(rise + 3, profile.firstHold);
  probe.air(profile.fallLag + std::max(profile.horizon, drill.release - drill.launch + profile.recovery));
  if (takeoff != Takeoff::ledge) probe.hold(drill.press, drill.release - drill.press);
  drill.airTaps = probe.size() - profile.latency;
  profile.tapInAir(probe, profile.airJumps);
  drill.spent = probe.air(profile.latency + profile.airJumpGap).size() - profile.latency;
  mashInAir(probe, profile);
  probe.air(profile.grace());
  return drill;
}

std::optional<Arc> DrillJudge::arcOf(const Drill& drill, const ProbeResult& seen) const {
  if (drill.takeoff == Takeoff::ledge) return std::nullopt;
  return readArc(seen.upTo(drill.airTaps), rate_.profile, ArcKind::standing, drill.press);
}

std::optional<Deviation> DrillJudge::judge(const Drill& drill, const ProbeResult& seen,
                                           const std::optional<Arc>& plain) const {
  using enum Deviation::Kind;
  if (auto deviation = judgeCount(seen, drill.press, drill.airTaps, lostJump)) return deviation;
  // An action that throws the character up passes for a jump, and what is left after that cannot be known.
  if (seen.jumpsIn(drill.start, drill.airTaps - 1) > seen.probe.pressesIn(drill.start, drill.airTaps - 1))
    return std::nullopt;
  const std::optional<Arc> arc = arcOf(drill, seen);
  if (plain && arc && heightsDiffer(*plain, *arc)) {
    const int peaked = std::max(drill.apex + rate_.profile.latency + rate_.profile.recovery / 2,
                                arc->seen.jumps.back() + arc->riseFrames() + 1);
    return Deviation{arc->height < plain->height ? lower : higher,
                     drill.name() + " rises " + lengthText(arc->height) + " in place of " + lengthText(plain->height),
                     seen.upTo(std::min(peaked, drill.airTaps)), expectedHeight(*plain, *arc)};
  }
  if (auto deviation = judgeCount(seen, drill.airTaps, drill.spent, lostAirJump)) return deviation;
  return judgeCount(seen, drill.spent, seen.probe.size(), lostAirJump);
}

std::optional<Deviation> DrillJudge::judgeCount(const ProbeResult& seen, int first, int end,
                                                Deviation::Kind ifFewer) const {
  const FrameRange allowed = rules_.jumpsIn(seen, first, end);
  const int made = seen.jumpsIn(first, end - 1);
  const double before = seen.jumpsIn(0, first - 1);
  if (made < allowed.min) {
    const std::string text =
        ifFewer == Deviation::Kind::lostJump ? "the press on frame " + std::to_string(first) + " gives no jump"
        : allowed.min == 1                   ? "the air jump is gone"
                                             : "only " + std::to_string(made) + " of " +
                                 counted(static_cast<std::size_t>(allowed.min), "air jump") + " can be made";
    const int shown = ifFewer == Deviation::Kind::lostJump
                          ? std::min(end, first + rate_.profile.latency + rate_.profile.recovery)
                          : end;
    return Deviation{ifFewer, text, seen.upTo(shown), {"jumps", before + allowed.min, before + allowed.max}};
  }
  // The take-off has only one press, so a second jump there was not caused by the button.
  if (made <= allowed.max || ifFewer == Deviation::Kind::lostJump) return std::nullopt;
  // A jump may be known only from a gain of speed, which an action or a spring gives too. So the extra jump counts only
  // if it goes away when its press is removed.
  const int surplus = seen.jumps[static_cast<std::size_t>(before + allowed.max)];
  const ProbeResult shown = seen.upTo(surplus + 1);
  const std::vector<int> presses = shown.probe.presses();
  const auto press = std::upper_bound(presses.begin(), presses.end(), surplus - rate_.profile.latency);
  if (press == presses.begin() || press[-1] < first) return std::nullopt;
  Probe without = shown.probe;
  for (int frame = press[-1]; frame < without.size(); ++frame) without.at(frame).held = false;
  if (controller_.observe(without).jumpCount() >= shown.jumpCount()) return std::nullopt;
  return Deviation{Deviation::Kind::extraJump,
                   "the press on frame " + std::to_string(press[-1]) + " gives a jump too many",
                   shown,
                   {"jumps", 0, shown.jumpCount() - 1.0}};
}

}  // namespace feelsim::audit
