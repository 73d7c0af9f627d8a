#include "feelsim/analysis/audit/windows.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>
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

/// Keeps the sample if it is the oldest press that fired or the youngest that was lost. Of two with the same age, the
/// script with fewer other faults makes the better finding.
void record(Window& window, const SampledProbe& evidence, const ControllerProfile& profile) {
  const PressSample sample = evidence.sample;
  window.endless = window.endless || (sample.fired && sample.age >= profile.horizon);
  std::optional<SampledProbe>& best = sample.fired ? window.oldestFired : window.youngestLost;
  const auto rank = [&](const SampledProbe& one) {
    return std::tuple(one.sample.fired ? -one.sample.age : one.sample.age, findViolations(one.seen, profile).size(),
                      one.seen.probe.size());
  };
  if (best && (sample.fired ? sample.age < best->sample.age : sample.age > best->sample.age)) return;
  if (!best || rank(evidence) < rank(*best)) best = evidence;
}

/// Measures one window. It keeps every sample until the end, because a press that was lost in a hole says nothing of
/// the window's edge, and a hole may be found later.
class WindowSurvey {
 public:
  using MakeProbe = std::function<Probe(const Setup&, int age)>;

  WindowSurvey(PropertyChecker& checker, WindowKind kind, MakeProbe makeProbe)
      : checker_(checker), profile_(checker.profile()), kind_(kind), makeProbe_(std::move(makeProbe)) {}

  /// Searches for the window's edge after each history. The edge at a history's first start time is the guess for its
  /// other start times.
  void searchHistories(int startTimes, History scanned, bool scansAll) {
    std::map<History, std::vector<Setup>> byHistory;
    for (const Setup& setup : setups(profile_.fps, startTimes)) byHistory[setup.history].push_back(setup);
    int guess = framesIn(0.1, profile_.fps);
    for (const auto& [history, all] : byHistory) {
      guess = searchEdges({all.front()}, guess);
      if (scansAll || history == scanned) guess = scanAges(all.front(), guess, history == scanned);
      if (all.size() > 1) searchEdges({all.begin() + 1, all.end()}, guess);
    }
  }

  /// Searches on all setups side by side, so that each round is one batch. Returns the edge of the first setup.
  int searchEdges(const std::vector<Setup>& open, int guess) {
    std::vector<EdgeSearch> searches(open.size(), EdgeSearch(guess, oldestAge()));
    for (;;) {
      std::vector<std::size_t> active;
      std::vector<std::pair<Setup, int>> presses;
      for (std::size_t i = 0; i < open.size(); ++i) {
        if (searches[i].done()) continue;
        active.push_back(i);
        presses.emplace_back(open[i], searches[i].next());
      }
      if (active.empty()) return searches.front().lastFired();
      const std::vector<const SampledProbe*> samples = press(presses);
      for (std::size_t i = 0; i < active.size(); ++i)
        searches[active[i]].learn(samples[i] != nullptr && samples[i]->sample.fired);
    }
  }

  /// Tries the ages up to `edge`, which a search has stepped over. If it `looksBeyond`, it also tries later ones, since
  /// the search may have ended in a hole. Returns the last age that fires.
  int scanAges(const Setup& setup, int edge, bool looksBeyond) {
    // A press that waits for a tick may be lost at any age, and other probes look for that.
    if (profile_.slack > 0 || edge >= profile_.horizon) return edge;
    const int end = std::min(edge + (looksBeyond ? 1 + std::max(framesIn(0.05, profile_.fps), 3) : 0), oldestAge());
    std::vector<std::pair<Setup, int>> presses;
    for (int age = 0; age <= end; age += 1 + age / 32) presses.emplace_back(setup, age);
    const std::vector<const SampledProbe*> samples = press(presses);
    int oldestFired = -1;
    for (std::size_t i = samples.size(); i-- > 0;) {
      if (samples[i] == nullptr) continue;
      const PressSample sample = samples[i]->sample;
      if (sample.fired) {
        oldestFired = std::max(oldestFired, sample.age);
        edge = std::max(edge, presses[i].second);
      } else if (sample.age < oldestFired) {
        holeAges_.insert(sample.age);
        if (hole_ == nullptr) hole_ = samples[i];
      }
    }
    return edge > end - 1 && looksBeyond ? searchEdges({setup}, edge) : edge;
  }

  /// Builds the window from the buffer's samples after a spawn in mid-air if `atSpawn`, or else from all the others.
  Window window(bool atSpawn = false) const {
    Window window{kind_};
    const auto belongs = [&](const SampledProbe& one) {
      return atSpawn == (kind_ == WindowKind::buffer && one.history == History::spawned);
    };
    for (const SampledProbe& one : samples_) {
      if (belongs(one) && (one.sample.fired || !holeAges_.contains(one.sample.age))) record(window, one, profile_);
    }
    if (hole_ != nullptr && belongs(*hole_)) window.hole = *hole_;
    return window;
  }

 private:
  int oldestAge() const { return profile_.horizon + profile_.fallLag + profile_.landLag; }

  /// Plays a script for each setup and age, and returns its sample, or null if the script was no fair test.
  std::vector<const SampledProbe*> press(const std::vector<std::pair<Setup, int>>& presses) {
    std::vector<Probe> probes;
    probes.reserve(presses.size());
    for (const auto& [setup, age] : presses) probes.push_back(makeProbe_(setup, age));
    std::vector<const SampledProbe*> samples;
    for (ProbeResult& seen : checker_.check(std::move(probes))) {
      const std::optional<PressSample> sample = readSample(kind_, seen, profile_);
      if (sample) samples_.push_back({*sample, presses[samples.size()].first.history, std::move(seen)});
      samples.push_back(sample ? &samples_.back() : nullptr);
    }
    return samples;
  }

  PropertyChecker& checker_;
  const ControllerProfile& profile_;
  WindowKind kind_;
  MakeProbe makeProbe_;
  std::deque<SampledProbe> samples_;
  std::set<int> holeAges_;
  const SampledProbe* hole_ = nullptr;
};

Window measureCoyote(PropertyChecker& checker, int startTimes, bool scansAll) {
  WindowSurvey survey(checker, WindowKind::coyote,
                      [&](const Setup& setup, int age) { return coyoteProbe(checker.profile(), setup, age); });
  survey.searchHistories(startTimes, History::spawned, scansAll);
  const int frames = survey.window().frames().max;
  // Also try a ledge just after another, since a timer that the first ledge started may still be running.
  std::vector<Setup> stumbles;
  for (int lead = 0; lead < frames; lead += 1 + frames / (2 * startTimes + 4))
    stumbles.push_back({History::stumbled, 0, lead});
  if (!stumbles.empty()) survey.searchEdges(stumbles, frames);
  return survey.window();
}

void measureBuffer(PropertyChecker& checker, Windows& windows, int startTimes, bool scansAll) {
  const ControllerProfile& profile = checker.profile();
  const int coyote = windows.coyote.frames().max;
  WindowSurvey survey(checker, WindowKind::buffer,
                      [&](const Setup& setup, int age) { return bufferProbe(profile, setup, coyote, age); });
  survey.searchHistories(startTimes, History::jumped, scansAll);
  windows.buffer = survey.window();
  windows.bufferAtSpawn = survey.window(true);
  if (windows.buffer.frames().min < 2) return;
  const ProbeResult tap = checker.check({bufferedTapProbe(profile, windows)}).front();
  windows.bufferNeedsHold = tap.jumpsIn(tap.probe.presses().back(), tap.probe.size()) == 0;
}

Window measureWall(PropertyChecker& checker) {
  WindowSurvey survey(checker, WindowKind::wall,
                      [&](const Setup& setup, int age) { return wallProbe(checker.profile(), setup, age); });
  const Setup setup{History::jumped};
  survey.scanAges(setup, survey.searchEdges({setup}, 0), true);
  return survey.window();
}

}  // namespace

std::optional<FrameRange> Window::range() const {
  if (endless || !oldestFired || !youngestLost) return std::nullopt;
  const int max = oldestFired->sample.age;
  return FrameRange{std::clamp(youngestLost->sample.age - 1, 0, max), max};
}

Windows measureWindows(PropertyChecker& checker, int startTimes, bool scansAll) {
  const ControllerProfile& profile = checker.profile();
  Windows windows;
  if (!profile.jumps || !profile.airJumpsEnd) return windows;
  windows.coyote = measureCoyote(checker, startTimes, scansAll);
  measureBuffer(checker, windows, startTimes, scansAll);
  if (profile.wallSteer && !profile.wallRefills) windows.wall = measureWall(checker);
  return windows;
}

}  // namespace feelsim::audit
