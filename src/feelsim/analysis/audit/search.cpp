#include "feelsim/analysis/audit/properties.hpp"

#include <algorithm>
#include <utility>

#include "feelsim/analysis/search/random.hpp"

namespace feelsim::audit {
namespace {

/// Collects probes and sends them together. That keeps a driver busy without holding every probe in memory.
class Batch {
 public:
  explicit Batch(PropertyChecker& checker) : checker_(&checker) {}

  void add(Probe probe) {
    frames_ += probe.size();
    probes_.push_back(std::move(probe));
    if (frames_ >= 20'000) flush();
  }

  void flush() {
    checker_->check(std::exchange(probes_, {}));
    frames_ = 0;
  }

 private:
  PropertyChecker* checker_;
  std::vector<Probe> probes_;
  int frames_ = 0;
};

/// Adds scripts with no press, a tap or a long hold, on a floor that stays and across falls of several lengths.
void addSinglePresses(Batch& batch, const ControllerProfile& profile) {
  const int wait = profile.flight + profile.recovery;
  for (const int fall : {0, 2, profile.recovery, profile.horizon + profile.fallLag + 4}) {
    Probe idle = profile.standing();
    const int ledge = idle.size() - 1;
    idle.air(fall).ground(wait);
    batch.add(idle);
    for (const int heldFor : {1, idle.size()}) {
      for (const int arrival : {ledge, ledge + 2}) {
        Probe probe = idle;
        profile.press(probe, arrival, heldFor);
        batch.add(probe);
      }
    }
  }
  Probe offLedge = profile.standing().air(profile.fallLag + profile.horizon);
  profile.tapInAir(offLedge, profile.airJumps + 1);
  batch.add(offLedge.air(profile.grace()));
  Probe spawned = Probe{profile.fps}.air(profile.latency + 1);
  profile.tapInAir(spawned, profile.airJumps + 1);
  batch.add(spawned.air(profile.grace()));
  Probe early = Probe{profile.fps}.air(profile.latency + profile.horizon + 2).ground(wait);
  batch.add(early.hold(1, 1));
}

/// Returns a script with a jump, ground for `linger` more frames, and presses from `gap` frames after the jump on.
Probe takeoffProbe(const ControllerProfile& profile, int linger, int gap) {
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  const int taps = std::max(profile.allowedAirJumps, 0) + 1;
  probe.ground(linger).air(gap + taps * profile.airJumpGap - linger).air(1);
  profile.press(probe, jump);
  for (int tap = 0; tap < taps; ++tap) profile.press(probe, jump + gap + tap * profile.airJumpGap);
  return probe;
}

/// Returns a script with a press on the frame after a buffered jump. No other jump can have a new press so soon.
Probe bufferedTakeoffProbe(const ControllerProfile& profile) {
  Probe probe = Probe{profile.fps}.air(profile.latency + 2);
  profile.tapInAir(probe, profile.airJumps + 1);
  probe.ground(2);
  profile.press(probe, probe.size() - 1);
  profile.tapInAir(probe, profile.airJumps);
  return probe.air(1);
}

/// Returns a script with presses on consecutive frames, as two keys for one action or a bouncing switch would give.
Probe repressProbe(const ControllerProfile& profile, int linger) {
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  probe.ground(linger).air(2 - linger);
  profile.press(probe, jump, 2);
  probe.at(jump + 1 - profile.latency).again = true;
  profile.tapInAir(probe, profile.airJumps);
  return probe.air(profile.grace());
}

/// Adds scripts with a press on the last frame at a wall, and more presses after it.
void addWalls(Batch& batch, const ControllerProfile& profile) {
  for (int gap = profile.airJumpGap; gap < profile.recovery; gap *= 2) {
    Probe probe = profile.standing();
    profile.press(probe, probe.size() - 1);
    probe.air(profile.horizon);
    profile.tapInAir(probe, profile.airJumps);
    probe.air(profile.recovery).mark(probe.size() - wallContact, wallContact, flag::wall);
    profile.press(probe, probe.size() - 1);
    profile.tapInAir(probe.air(gap - profile.airJumpGap), profile.airJumps + 1);
    batch.add(probe.air(profile.grace()));
  }
}

void addTakeoffs(Batch& batch, const ControllerProfile& profile) {
  for (int gap = 2; gap < profile.recovery; gap += 1 + gap / 8) {
    batch.add(takeoffProbe(profile, 0, gap));
    if (profile.flight > 0) batch.add(takeoffProbe(profile, profile.recovery, gap));
  }
  for (int linger = 0; linger <= std::min(profile.groundLag, 1); ++linger) batch.add(repressProbe(profile, linger));
  for (int linger = 1; linger <= profile.groundLag; ++linger) {
    for (const int gap : {std::max(linger, 2), linger + 1}) batch.add(takeoffProbe(profile, linger, gap));
  }
}

/// Appends `length` frames, each made from two bits of `pattern`: the floor, and the button as it arrives. The last
/// floor then stays for a few more frames.
Probe patternProbe(const ControllerProfile& profile, Probe probe, int length, unsigned pattern) {
  for (int i = 0; i < length; ++i, pattern >>= 2U) {
    probe.extend((pattern & 1U) != 0, 1);
    if ((pattern & 2U) != 0) profile.press(probe, probe.size() - 1);
  }
  return probe.extend(probe.frames.back().floor, std::max(profile.fallLag, profile.landLag) + profile.grace() + 1);
}

int addShortScripts(Batch& batch, const ControllerProfile& profile, int frameBudget, int scriptCost) {
  const std::vector<Probe> openings{Probe{profile.fps}.air(profile.latency), profile.standing()};
  const auto cost = [&](int length) {
    std::int64_t frames = 0;
    for (const Probe& opening : openings) frames += patternProbe(profile, opening, length, 0).size() + scriptCost;
    return frames << (2 * length);
  };
  int length = 3;
  while (cost(length + 1) <= frameBudget) ++length;
  for (const Probe& opening : openings) {
    for (unsigned pattern = 0; pattern < 1U << (2 * length); ++pattern) {
      batch.add(patternProbe(profile, opening, length, pattern));
    }
  }
  return length;
}

/// How long the floor or the button stays as it is: a flicker, about a window, or a long wait.
int randomStretch(Random& random, const ControllerProfile& profile) {
  const int scale = random.below(8);
  if (scale < 3) return 1 + random.below(3);
  return 1 + random.below(scale < 7 ? profile.recovery / 2 : profile.horizon * 3 / 2);
}

Probe randomProbe(Random& random, const ControllerProfile& profile) {
  Probe probe{profile.fps, random.below(2) == 0 ? 0.0 : random.below(3601)};
  const int length = profile.settle + profile.latency + profile.recovery + random.below(2 * profile.horizon);
  for (bool floor = random.below(2) == 0; probe.size() < length; floor = !floor) {
    probe.extend(floor, randomStretch(random, profile));
  }
  for (int frame = randomStretch(random, profile); frame < probe.size(); frame += randomStretch(random, profile)) {
    const int heldFor = randomStretch(random, profile);
    probe.hold(frame, heldFor);
    frame += heldFor;
  }
  return probe;
}

}  // namespace

Coverage searchScripts(PropertyChecker& checker, int frameBudget, int scriptCost, std::uint64_t seed) {
  const ControllerProfile& profile = checker.profile();
  Batch batch(checker);
  addSinglePresses(batch, profile);
  addTakeoffs(batch, profile);
  addWalls(batch, profile);
  Coverage coverage;
  coverage.exhaustiveFrames = addShortScripts(batch, profile, frameBudget, scriptCost);
  if (profile.groundLag > 0) batch.add(bufferedTakeoffProbe(profile));
  Random random(seed);
  for (int frames = 0; frames < frameBudget; ++coverage.randomScripts) {
    Probe probe = randomProbe(random, profile);
    frames += probe.size() + scriptCost;
    batch.add(std::move(probe));
  }
  batch.flush();
  return coverage;
}

}  // namespace feelsim::audit
