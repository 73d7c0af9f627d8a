#include "feelsim/analysis/audit/profile.hpp"

#include <algorithm>
#include <array>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"

#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {
namespace {

/// More air jumps than this, where none are stated, are taken for a missing check rather than a design.
constexpr int mostLikelyAirJumps = 4;

/// Returns enough frames for a body to come to rest, or to come down from a jump.
int patience(const ControllerProfile& profile) { return std::max(framesIn(3, profile.fps), 30); }

void measureSettling(ControllerUnderTest& controller, ControllerProfile& profile) {
  const ProbeResult idle = controller.observe(Probe{profile.fps}.ground(patience(profile)));
  profile.tellsPlaces = !idle.heights.empty();
  profile.settle = idle.next(true, 0);
  if (profile.settle == idle.probe.size()) {
    throw Error("--driver", "at " + formatNumber(profile.fps) +
                                " fps the controller never sensed the floor that it spawned on; check the "
                                "\"grounded\" list in its replies");
  }
  // The character may bounce, or jump by itself, before it comes to rest.
  for (int frame = profile.settle; frame < idle.probe.size() * 2 / 3; ++frame) {
    if (!idle.grounded(frame) || idle.jumpsIn(frame, frame) > 0) profile.settle = frame + 1;
  }
}

void measureSensing(ControllerUnderTest& controller, ControllerProfile& profile) {
  Probe probe = profile.standing();
  const int gone = probe.size();
  const int back = probe.air(profile.recovery).size();
  const ProbeResult seen = controller.observe(probe.ground(patience(profile)));
  profile.fallLag = std::min(seen.next(false, gone), back) - gone;
  profile.landLag = seen.next(true, back) - back;
}

/// Measures the latency over a few presses, in case one is eaten or has to wait for a tick.
void measureLatency(ControllerUnderTest& controller, ControllerProfile& profile) {
  std::vector<Probe> probes;
  for (int extra = 0; extra < 4; ++extra) {
    Probe probe = profile.standing().ground(profile.recovery + extra);
    const int press = probe.size();
    probes.push_back(probe.ground(maxLatency + patience(profile)).hold(press, probe.size()));
  }
  int longest = 0;
  for (const ProbeResult& seen : controller.observeAll(probes)) {
    const int press = seen.probe.presses().front();
    const auto jump = std::lower_bound(seen.jumps.begin(), seen.jumps.end(), press);
    if (jump == seen.jumps.end()) continue;
    longest = std::max(longest, *jump - press);
    if (profile.jumps && *jump - press >= profile.latency) continue;
    profile.jumps = true;
    profile.latency = *jump - press;
    const int takeoff = seen.next(false, *jump);
    profile.flight = takeoff == seen.probe.size() ? 0 : seen.next(true, takeoff) - *jump;
  }
  profile.slack = longest - profile.latency;
}

/// The jumps that `taps` presses give once `opening` has been followed by a fall of `wait` frames.
int jumpsLateInFall(ControllerUnderTest& controller, const ControllerProfile& profile, Probe opening, int wait,
                    int taps) {
  const int first = opening.air(profile.fallLag + wait).size();
  profile.tapInAir(opening, taps);
  return controller.observe(opening.air(profile.grace())).jumpsIn(first, opening.size());
}

/// Extends the horizon to five seconds if coyote time outlasts the usual horizon but still ends.
void measureHorizon(ControllerUnderTest& controller, ControllerProfile& profile) {
  const int far = framesIn(5, profile.fps);
  if (far <= profile.horizon) return;
  const int taps = mostLikelyAirJumps + 1;
  const int atHorizon = jumpsLateInFall(controller, profile, profile.standing(), profile.horizon, taps);
  if (atHorizon > 0 && jumpsLateInFall(controller, profile, profile.standing(), far, taps) < atHorizon)
    profile.horizon = far;
}

/// A jump from standing that is held for `firstHold`.
Probe firstJump(const ControllerProfile& profile) { return profile.jumping(profile.firstHold, profile.firstHold - 1); }

/// Lengthens `firstHold` if the game loses its air jumps to a tap. Air jumps are then counted after a jump that is held
/// past its top.
void measureFirstHold(ControllerUnderTest& controller, ControllerProfile& profile, int taps) {
  ControllerProfile holding = profile;
  holding.firstHold = std::max(profile.recovery, profile.flight * 2 / 3);
  const auto count = [&](const ControllerProfile& way) {
    return jumpsLateInFall(controller, way, firstJump(way), profile.horizon, taps);
  };
  const int afterTap = count(profile);
  if (const int afterHold = count(holding); afterHold > afterTap && afterHold < taps) profile = holding;
}

/// Counts the air jumps. Only presses that fire long after a take-off count, so that an unspent coyote time is never
/// taken for an air jump.
void measureAirJumps(ControllerUnderTest& controller, ControllerProfile& profile, bool areStated) {
  const int taps = std::max(profile.allowedAirJumps, mostLikelyAirJumps) + 1;
  measureFirstHold(controller, profile, taps);
  const Probe first = firstJump(profile);
  const auto jumpsWith = [&](double pause, int wait, int count) {
    ControllerProfile trying = profile;
    trying.airJumpGap = std::max(profile.airJumpGap, framesIn(pause, profile.fps));
    return jumpsLateInFall(controller, trying, first, wait, count);
  };
  // A controller may want a pause between jumps, and a weak air jump cannot be seen in the speed of a strong rise.
  constexpr std::array<double, 4> pauses{0, 0.1, 0.25, 0.5};
  const auto isEnough = [&](double pause) {
    const int count = profile.airJumps;
    return std::min(jumpsWith(pause, 0, count), jumpsWith(pause, profile.horizon, count)) >= count;
  };
  profile.airJumps = jumpsWith(pauses.front(), profile.horizon, taps);
  if (profile.airJumps > 0) {
    for (const double pause : pauses) {
      profile.airJumps = std::max(profile.airJumps, jumpsWith(pause, profile.horizon, taps));
    }
    const double enough = *std::find_if(pauses.begin(), pauses.end() - 1, isEnough);
    profile.airJumpGap = std::max(profile.airJumpGap, framesIn(enough, profile.fps));
    profile.firstAirJumps = profile.airJumps < taps ? profile.airJumps : 0;
    profile.airJumps =
        std::min(profile.airJumps, jumpsLateInFall(controller, profile, profile.secondJump(), profile.horizon, taps));
  }
  profile.airJumpsEnd = profile.airJumps < taps;
  if (!profile.airJumpsEnd) profile.airJumps = 0;
  if (!areStated) profile.allowedAirJumps = std::max(profile.airJumps, profile.firstAirJumps);
  if (profile.airJumps == 0) return;
  profile.ledgeAirJumps =
      std::min(profile.airJumps, jumpsLateInFall(controller, profile, profile.standing(), profile.horizon, taps));
}

/// Sets `runUp` if the game gives coyote time to a running character only, as a state machine may. Players leave ledges
/// at a run, so that window is the one to measure.
void measureRunUp(ControllerUnderTest& controller, ControllerProfile& profile) {
  ControllerProfile running = profile;
  running.runUp = framesIn(0.25, profile.fps);
  const auto hasCoyoteTime = [&](int steer) {
    // The first frame after a ledge is left out, because a late sensor or a change of state may decide it.
    std::vector<Probe> probes{coyoteProbe(running, {}, 2), coyoteProbe(running, {}, 3)};
    for (Probe& probe : probes) probe.steer(0, probe.size(), steer);
    const std::vector<ProbeResult> seen = controller.observeAll(std::move(probes));
    return std::any_of(seen.begin(), seen.end(), [&](const ProbeResult& one) {
      return readSample(WindowKind::coyote, one, running).value_or(PressSample{}).fired;
    });
  };
  if (!hasCoyoteTime(0) && hasCoyoteTime(1)) profile = running;
}

/// Looks for a wall jump with no direction held, then with right and with left. A game may want the player to push
/// against the wall, and a script does not say on which side the wall is.
void measureWalls(ControllerUnderTest& controller, ControllerProfile& profile) {
  const int wall = profile.spentInAir().size();
  const auto firesAfter = [&](int contact, int wait, int steer) {
    ControllerProfile steering = profile;
    steering.wallSteer = steer;
    const Probe probe = wallProbe(steering, {}, wait, contact);
    return controller.observe(probe).jumpsIn(wall, probe.size()) > 0;
  };
  for (const int steer : {0, 1, -1}) {
    if (!firesAfter(wallContact, 0, steer) || firesAfter(0, wallContact, steer)) continue;
    profile.wallSteer = steer;
    profile.wallRefills = firesAfter(wallContact, profile.horizon, steer);
    return;
  }
}

void measureHolding(ControllerUnderTest& controller, ControllerProfile& profile) {
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  const int landing = probe.air(profile.horizon).size();
  probe.ground(profile.flight + profile.landLag + profile.recovery);
  profile.press(probe, jump, probe.size());
  profile.repeatsWhileHeld = controller.observe(probe).jumpsIn(landing, probe.size()) > 0;
}

}  // namespace

void ControllerProfile::tapInAir(Probe& probe, int count) const {
  for (int tap = 0; tap < count; ++tap) {
    probe.air(airJumpGap);
    press(probe, probe.size() - 1 - slack);
  }
}

Probe ControllerProfile::jumping(int heldFor, int frames) const {
  Probe probe = standing();
  const int arrival = probe.size() - 1;
  press(probe.air(frames), arrival, heldFor);
  return probe;
}

Probe ControllerProfile::secondJump() const {
  Probe probe = firstJump(*this).air(std::max(recovery, flight)).ground(landLag + recovery + flight);
  const int arrival = probe.size() - 1;
  press(probe.air(firstHold - 1), arrival, firstHold);
  return probe;
}

Probe ControllerProfile::spentInAir(double start) const {
  Probe probe = firstJump(*this).air(horizon);
  probe.start = start;
  tapInAir(probe, airJumps);
  return probe.air(recovery);
}

ControllerProfile measureStanding(ControllerUnderTest& controller, double fps, int groundLag) {
  const JumpConfig& stated = controller.settings().controller.rules.jump;
  ControllerProfile profile;
  profile.fps = fps;
  profile.groundLag = groundLag;
  profile.allowedAirJumps = stated.airJumps;
  profile.horizon =
      2 + std::max({30, framesIn(1, fps), 2 * framesWithin(stated.buffer, fps), 2 * framesWithin(stated.coyote, fps)});
  profile.recovery = 2 + std::max(framesIn(0.5, fps), framesWithin(stated.takeoffGuard, fps));
  measureSettling(controller, profile);
  measureSensing(controller, profile);
  measureLatency(controller, profile);
  profile.airJumpGap = 2 * (1 + profile.slack);
  return profile;
}

ControllerProfile measureProfile(ControllerUnderTest& controller, ControllerProfile profile, bool isToldOfWalls) {
  if (!profile.jumps) return profile;
  measureHorizon(controller, profile);
  measureAirJumps(controller, profile, isGiven(controller.settings(), "airJumps"));
  measureHolding(controller, profile);
  if (!profile.airJumpsEnd) return profile;
  measureRunUp(controller, profile);
  if (isToldOfWalls) measureWalls(controller, profile);
  return profile;
}

}  // namespace feelsim::audit
