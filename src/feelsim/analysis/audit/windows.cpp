#include "feelsim/analysis/audit/windows.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace feelsim::audit {
namespace {

std::vector<Setup> setups(double fps, int startTimes) {
  constexpr std::array<double, 6> seconds{0, 3600, 1, 10, 60, 600};
  std::vector<Setup> all;
  for (int i = 0; i < startTimes; ++i) {
    const int round = i / static_cast<int>(seconds.size());
    const double start = seconds[static_cast<std::size_t>(i) % seconds.size()] + 7 * round / fps;
    for (const History history : {History::spawned, History::jumped, History::walkedOff, History::dropped}) {
      all.push_back({history, start, i});
    }
  }
  return all;
}

/// The setup's history, up to the fall that ends it.
Probe beginFall(const ControllerProfile& profile, const Setup& setup, History history) {
  if (history == History::dropped) return Probe{profile.fps, setup.start}.air(profile.latency + 2 + setup.lead);
  if (history == History::stumbled) return profile.standing(setup.start).air(profile.fallLag + 1 + setup.lead);
  Probe probe = profile.standing(setup.start).ground(setup.lead);
  if (history != History::jumped) return probe.air(profile.fallLag + 2);
  profile.press(probe, probe.size() - 1);
  return probe.air(std::max(profile.recovery, profile.flight));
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
  if (ground < 0 || seen.next(true, arrival + 1) < seen.probe.size()) return std::nullopt;
  // A jump on the very first frames is not the answer to any press, and is a finding of its own.
  const int since = std::max(ground - profile.recovery, std::min(profile.settle, ground));
  if (seen.jumpsIn(since, arrival - 1) > 0) return std::nullopt;
  return PressSample{arrival - ground, seen.jumpsIn(arrival, seen.probe.size()) > profile.airJumps};
}

/// Finds the edge of one window, which is the last age at which a press fires. It steps away from a guess in growing
/// strides until it has passed the edge, and then bisects.
class EdgeSearch {
 public:
  EdgeSearch(int guess, int horizon) : next_(std::clamp(guess, 0, horizon)), lost_(horizon + 1) {}

  bool done() const { return lost_ - fired_ == 1; }
  int next() const { return next_; }
  int lastFired() const { return fired_; }

  void learn(bool fired) {
    (fired ? fired_ : lost_) = next_;
    const int stride = fired ? fired_ + step_ : lost_ - step_;
    next_ = stride > fired_ && stride < lost_ ? stride : (fired_ + lost_) / 2;
    step_ = std::min(2 * step_, lost_ + 1);
  }

 private:
  int next_;
  int fired_ = -1;
  int lost_;
  int step_ = 1;
};

/// Of two scripts that show the same, one without another fault in it makes the better finding.
void record(Window& window, SampledProbe evidence, const ControllerProfile& profile) {
  const PressSample sample = evidence.sample;
  window.endless = window.endless || (sample.fired && sample.age >= profile.horizon);
  std::optional<SampledProbe>& best = sample.fired ? window.oldestFired : window.youngestLost;
  const auto rank = [&](const SampledProbe& one) {
    return std::tuple(one.sample.fired ? -one.sample.age : one.sample.age, findViolations(one.seen, profile).size(),
                      one.seen.probe.size());
  };
  if (!best || rank(evidence) < rank(*best)) best = std::move(evidence);
}

/// Searches on all setups side by side, so that each round is one batch. Returns the first one's edge.
template <class MakeProbe>
int searchEdges(PropertyChecker& checker, Window& window, const std::vector<Setup>& open, int guess,
                const MakeProbe& makeProbe) {
  const ControllerProfile& profile = checker.profile();
  std::vector<EdgeSearch> searches(open.size(), EdgeSearch(guess, profile.horizon + profile.fallLag + profile.landLag));
  for (;;) {
    std::vector<std::size_t> active;
    std::vector<Probe> probes;
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (searches[i].done()) continue;
      active.push_back(i);
      probes.push_back(makeProbe(open[i], searches[i].next()));
    }
    if (active.empty()) return searches.front().lastFired();
    std::vector<ProbeResult> observations = checker.check(std::move(probes));
    for (std::size_t i = 0; i < active.size(); ++i) {
      const std::optional<PressSample> sample = readSample(window.kind, observations[i], profile);
      searches[active[i]].learn(sample && sample->fired);
      if (sample) record(window, {*sample, open[active[i]].history, std::move(observations[i])}, profile);
    }
  }
}

/// Each history is searched once from nothing, and its edge is the guess at the other start times.
template <class MakeProbe>
void measureWindow(PropertyChecker& checker, Window& usual, Window& atSpawn, int startTimes,
                   const MakeProbe& makeProbe) {
  std::map<History, std::vector<Setup>> byHistory;
  for (const Setup& setup : setups(checker.profile().fps, startTimes)) {
    byHistory[setup.history].push_back(setup);
  }
  int guess = framesIn(0.1, checker.profile().fps);
  for (const auto& [history, all] : byHistory) {
    Window& window = history == History::spawned ? atSpawn : usual;
    guess = searchEdges(checker, window, {all.front()}, guess, makeProbe);
    if (all.size() > 1) searchEdges(checker, window, {all.begin() + 1, all.end()}, guess, makeProbe);
  }
}

}  // namespace

/// Air jumps come back on the ground, so they are spent after the press: one jump more means that it was free.
Probe coyoteProbe(const ControllerProfile& profile, const Setup& setup, int age) {
  Probe probe = setup.history == History::spawned
                    ? profile.standing(setup.start).ground(setup.lead)
                    : beginFall(profile, setup, setup.history).ground(landingFrames(profile));
  probe.air(profile.fallLag + age);
  const int arrival = probe.size() - 1;
  profile.press(probe.air(profile.slack), arrival);
  profile.tapInAir(probe, profile.airJumps);
  return probe.air(profile.grace());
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

std::optional<PressSample> readSample(WindowKind kind, const ProbeResult& seen, const ControllerProfile& profile) {
  const std::vector<int> presses = seen.probe.presses();
  const auto later = static_cast<std::size_t>(kind == WindowKind::coyote ? profile.airJumps : 0);
  if (presses.size() <= later || presses.back() + profile.latency >= seen.probe.size()) return std::nullopt;
  const int press = presses[presses.size() - 1 - later];
  if (press <= profile.settle && kind == WindowKind::coyote) return std::nullopt;
  return kind == WindowKind::buffer ? readBufferSample(seen, profile, press) : readCoyoteSample(seen, profile, press);
}

std::optional<FrameRange> Window::range() const {
  if (endless || !oldestFired || !youngestLost) return std::nullopt;
  const int max = oldestFired->sample.age;
  return FrameRange{std::clamp(youngestLost->sample.age - 1, 0, max), max};
}

Windows measureWindows(PropertyChecker& checker, int startTimes) {
  const ControllerProfile& profile = checker.profile();
  Windows windows;
  if (!profile.jumps || !profile.airJumpsEnd) return windows;
  const auto coyote = [&](const Setup& setup, int age) { return coyoteProbe(profile, setup, age); };
  measureWindow(checker, windows.coyote, windows.coyote, startTimes, coyote);
  const int coyoteFrames = windows.coyote.range().value_or(FrameRange{}).max;
  // What one ledge has started may still be running at the next.
  std::vector<Setup> stumbles;
  for (int lead = 0; lead < coyoteFrames; lead += 1 + coyoteFrames / (2 * startTimes + 4))
    stumbles.push_back({History::stumbled, 0, lead});
  if (!stumbles.empty()) searchEdges(checker, windows.coyote, stumbles, coyoteFrames, coyote);
  measureWindow(checker, windows.buffer, windows.bufferAtSpawn, startTimes,
                [&](const Setup& setup, int age) { return bufferProbe(profile, setup, coyoteFrames, age); });
  return windows;
}

}  // namespace feelsim::audit
