// The scripts that put a window to the test, and how their results are read.
#include "feelsim/analysis/audit/windows.hpp"

#include <algorithm>

namespace feelsim::audit {
namespace {

/// Returns a script that plays `history` up to the fall that ends it.
Probe beginFall(const ControllerProfile& profile, const Setup& setup, History history) {
  if (history == History::dropped) return Probe{profile.fps, setup.start}.air(profile.latency + 2 + setup.lead);
  if (history == History::stumbled) return profile.standing(setup.start).air(profile.fallLag + 1 + setup.lead);
  Probe probe = profile.standing(setup.start).ground(setup.lead);
  if (history != History::jumped) return probe.air(profile.fallLag + 2);
  const int arrival = probe.size() - 1;
  probe.air(std::max({profile.recovery, profile.flight, profile.firstHold}));
  profile.press(probe, arrival, profile.firstHold);
  return probe;
}

int landingFrames(const ControllerProfile& profile) {
  return 2 * profile.landLag + profile.settle + 2 + 2 * profile.slack;
}

std::optional<PressSample> readBufferSample(const ProbeResult& seen, const ControllerProfile& profile, int press) {
  const int arrival = press + profile.latency;
  const int landing = seen.next(true, arrival);
  if (landing + profile.grace() >= seen.probe.size()) return std::nullopt;
  if (seen.jumpsIn(std::min(arrival, landing - profile.recovery), landing - 1) > 0) return std::nullopt;
  if (!profile.repeatsWhileHeld && !seen.probe.heldThrough(press, landing - profile.latency)) return std::nullopt;
  return PressSample{landing - arrival, seen.jumpsIn(landing, landing + profile.grace()) > 0};
}

std::optional<PressSample> readCoyoteSample(const ProbeResult& seen, const ControllerProfile& profile, int press) {
  const int arrival = press + profile.latency;
  int ground = arrival;
  while (ground >= 0 && !seen.grounded(ground)) --ground;
  if (ground < profile.runUp || seen.next(true, arrival + 1) < seen.probe.size()) return std::nullopt;
  // A jump on the very first frames is not the answer to any press, and is a finding of its own.
  const int since = std::max(ground - profile.recovery, std::min(profile.settle, ground));
  if (seen.jumpsIn(since, arrival - 1) > 0) return std::nullopt;
  return PressSample{arrival - ground, seen.jumpsIn(arrival, seen.probe.size()) > profile.ledgeAirJumps};
}

std::optional<PressSample> readWallSample(const ProbeResult& seen, const ControllerProfile& profile, int press) {
  const int arrival = press + profile.latency;
  int wall = arrival;
  while (wall >= 0 && (seen.probe.at(wall).flags & flag::wall) == 0) --wall;
  if (wall < 0 || seen.next(true, std::max(wall - profile.recovery, 0)) < seen.probe.size()) return std::nullopt;
  if (seen.jumpsIn(wall - profile.recovery, arrival - 1) > 0 || seen.jumpsIn(0, wall) <= profile.airJumps)
    return std::nullopt;
  return PressSample{arrival - wall, seen.jumpsIn(arrival, seen.probe.size()) > 0};
}

}  // namespace

/// Air jumps come back on the ground, so the script spends them after the measured press. One jump more than the air
/// jumps then shows that the press fired in coyote time.
Probe coyoteProbe(const ControllerProfile& profile, const Setup& setup, int age) {
  Probe probe = setup.history == History::spawned
                    ? profile.standing(setup.start).ground(setup.lead)
                    : beginFall(profile, setup, setup.history).ground(landingFrames(profile));
  probe.air(profile.fallLag + age);
  const int arrival = probe.size() - 1;
  profile.press(probe.air(std::max(profile.slack, profile.firstHold - 1)), arrival, profile.firstHold);
  profile.tapInAir(probe, profile.airJumps);
  probe.air(profile.grace());
  probe.frames.insert(probe.frames.begin(), static_cast<std::size_t>(profile.runUp), {probe.at(0).floor});
  return probe.steer(0, probe.size(), profile.runUp > 0 ? 1 : 0);
}

Probe bufferProbe(const ControllerProfile& profile, const Setup& setup, int coyoteFrames, int age,
                  std::optional<int> heldFor) {
  // Spawning in the air is the shortest way to a first landing; a drop is then followed by a ledge.
  const bool fromSpawn = setup.history == History::spawned;
  Probe probe = beginFall(profile, setup, fromSpawn ? History::dropped : setup.history);
  if (setup.history == History::dropped) probe.ground(landingFrames(profile)).air(profile.fallLag);
  if (!fromSpawn) probe.air(coyoteFrames + 1 + profile.slack);
  profile.tapInAir(probe, profile.airJumps);
  if (profile.airJumps > 0) probe.air(std::max(profile.recovery, profile.flight));
  probe.air(profile.landLag + 1 + profile.slack);
  const int arrival = probe.size() + profile.landLag;
  probe.air(age).ground(landingFrames(profile));
  profile.press(probe, arrival, heldFor.value_or(profile.repeatsWhileHeld ? 1 : probe.size() + profile.latency));
  return probe;
}

Probe bufferedTapProbe(const ControllerProfile& profile, const Windows& windows) {
  const int age = std::max(windows.buffer.frames().min - 1, 2);
  return bufferProbe(profile, {History::jumped}, windows.coyote.frames().max, age, 1);
}

Probe wallProbe(const ControllerProfile& profile, const Setup& setup, int age, int contact) {
  Probe probe = profile.spentInAir(setup.start);
  const int wall = probe.size();
  probe.air(contact + age).mark(wall, contact, flag::wall);
  const int arrival = probe.size() - 1;
  probe.air(profile.grace()).steer(wall - profile.latency, probe.size(), profile.wallSteer.value_or(0));
  profile.press(probe, arrival);
  return probe;
}

std::optional<PressSample> readSample(WindowKind kind, const ProbeResult& seen, const ControllerProfile& profile) {
  const std::vector<int> presses = seen.probe.presses();
  const auto later = static_cast<std::size_t>(kind == WindowKind::coyote ? profile.airJumps : 0);
  if (presses.size() <= later || presses.back() + profile.latency >= seen.probe.size()) return std::nullopt;
  const int press = presses[presses.size() - 1 - later];
  if (press <= profile.settle && kind == WindowKind::coyote) return std::nullopt;
  if (kind == WindowKind::wall) return readWallSample(seen, profile, press);
  return kind == WindowKind::buffer ? readBufferSample(seen, profile, press) : readCoyoteSample(seen, profile, press);
}

}  // namespace feelsim::audit
