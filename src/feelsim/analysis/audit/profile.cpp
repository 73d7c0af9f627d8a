#include "feelsim/analysis/audit/profile.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

/// Long enough for a body to come to rest, or to come down from a jump.
int patience(const Profile& profile) { return std::max(framesIn(3, profile.fps), 30); }

void measureSettling(Subject& subject, Profile& profile) {
  const Observation idle = subject.observe(Probe{profile.fps}.ground(patience(profile)));
  profile.settle = idle.next(true, 0);
  if (profile.settle == idle.probe.size()) {
    throw Error("--driver", "at " + formatNumber(profile.fps) +
                                " fps the controller never sensed the floor that it spawned on; check the "
                                "\"grounded\" list in its replies");
  }
  // It may bounce, or jump by itself, before it comes to rest.
  for (int frame = profile.settle; frame < idle.probe.size() * 2 / 3; ++frame) {
    if (!idle.grounded(frame) || idle.jumpsIn(frame, frame) > 0) profile.settle = frame + 1;
  }
}

void measureSensing(Subject& subject, Profile& profile) {
  Probe probe = profile.standing();
  const int gone = probe.size();
  const int back = probe.air(profile.recovery).size();
  const Observation seen = subject.observe(probe.ground(patience(profile)));
  profile.fallLag = std::min(seen.next(false, gone), back) - gone;
  profile.landLag = seen.next(true, back) - back;
}

/// The least over a few presses, in case one is eaten.
void measureLatency(Subject& subject, Profile& profile) {
  std::vector<Probe> probes;
  for (int extra = 0; extra < 3; ++extra) {
    Probe probe = profile.standing().ground(profile.recovery + extra);
    const int press = probe.size();
    probes.push_back(probe.ground(maxLatency + patience(profile)).hold(press, probe.size()));
  }
  for (const Observation& seen : subject.observeAll(probes)) {
    const int press = seen.probe.presses().front();
    const auto jump = std::lower_bound(seen.jumps.begin(), seen.jumps.end(), press);
    if (jump == seen.jumps.end() || (profile.jumps && *jump - press >= profile.latency)) continue;
    profile.jumps = true;
    profile.latency = *jump - press;
    const int takeoff = seen.next(false, *jump);
    profile.flight = takeoff == seen.probe.size() ? 0 : seen.next(true, takeoff) - *jump;
  }
}

void measureAirJumps(Subject& subject, Profile& profile) {
  Profile trying = profile;
  // A controller may want a pause between jumps.
  for (const double pause : {0.0, 0.1, 0.25, 0.5}) {
    if (profile.airJumps >= profile.allowedAirJumps) return;
    trying.airJumpGap = std::max(2, framesIn(pause, profile.fps));
    Probe probe = profile.standing();
    const int jump = probe.size() - 1;
    profile.press(probe, jump);
    trying.tapInAir(probe.air(profile.recovery), profile.allowedAirJumps);
    const int made = subject.observe(probe).jumpsIn(jump + profile.recovery, probe.size());
    if (made <= profile.airJumps) continue;
    profile.airJumps = std::min(made, profile.allowedAirJumps);
    profile.airJumpGap = trying.airJumpGap;
  }
}

void measureHolding(Subject& subject, Profile& profile) {
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  const int landing = probe.air(profile.horizon).size();
  probe.ground(profile.flight + profile.landLag + profile.recovery);
  profile.press(probe, jump, probe.size());
  profile.repeatsWhileHeld = subject.observe(probe).jumpsIn(landing, probe.size()) > 0;
}

}  // namespace

void Profile::tapInAir(Probe& probe, int count) const {
  for (int tap = 0; tap < count; ++tap) {
    probe.air(airJumpGap);
    press(probe, probe.size() - 1);
  }
}

Profile measureProfile(Subject& subject, double fps, int groundLag) {
  const JumpConfig& stated = subject.settings().controller.rules.jump;
  Profile profile;
  profile.fps = fps;
  profile.groundLag = groundLag;
  profile.allowedAirJumps = stated.airJumps;
  profile.horizon =
      2 + std::max({30, framesIn(1, fps), 2 * framesWithin(stated.buffer, fps), 2 * framesWithin(stated.coyote, fps)});
  profile.recovery = 2 + std::max(framesIn(0.5, fps), framesWithin(stated.takeoffGuard, fps));
  measureSettling(subject, profile);
  measureSensing(subject, profile);
  measureLatency(subject, profile);
  if (!profile.jumps) return profile;
  measureAirJumps(subject, profile);
  measureHolding(subject, profile);
  return profile;
}

}  // namespace feelsim::audit
