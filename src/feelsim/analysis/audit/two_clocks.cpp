#include "feelsim/analysis/audit/two_clocks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "feelsim/analysis/audit/findings.hpp"
#include "feelsim/analysis/audit/heights.hpp"
#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

/// A frame rate that is high enough to show the ticks of any game.
constexpr double fineRate = 1'000;

/// Returns `count` scripts, each with one press on the ground that is held to the end. Each presses a frame later than
/// the one before.
std::vector<Probe> pressAtEachPhase(double fps, int first, int count, int tail) {
  std::vector<Probe> probes;
  probes.reserve(static_cast<std::size_t>(count));
  for (int phase = 0; phase < count; ++phase)
    probes.push_back(Probe{fps}.ground(first + phase + tail).hold(first + phase, tail));
  return probes;
}

/// Returns the frames from the first press to its jump, or -1 if the press is lost.
int delayOfJump(const ProbeResult& seen) {
  const int press = seen.probe.presses().front();
  const auto jump = std::lower_bound(seen.jumps.begin(), seen.jumps.end(), press);
  return jump == seen.jumps.end() ? -1 : *jump - press;
}

bool allJumpAlike(const std::vector<ProbeResult>& all) {
  const auto isLikeFirst = [&](const ProbeResult& seen) { return delayOfJump(seen) == delayOfJump(all.front()); };
  return delayOfJump(all.front()) >= 0 && std::all_of(all.begin(), all.end(), isLikeFirst);
}

/// Whether these frames, counted at `fineRate`, are those of consecutive ticks at `rate`.
bool areTicksOf(const std::vector<int>& frames, double rate) {
  double earliest = 1e9;
  double latest = -1e9;
  for (std::size_t tick = 0; tick < frames.size(); ++tick) {
    const double start = frames[tick] - static_cast<double>(tick) * fineRate / rate;
    earliest = std::min(earliest, start);
    latest = std::max(latest, start);
  }
  return latest - earliest < 1.001;
}

/// Returns the tick rates to try, likeliest first: the usual rates, then steps of whole milliseconds, then any whole
/// rate.
std::vector<double> likelyTickRates() {
  std::vector<double> rates{60, 50, 30, 120, 100, 240, 90, 64, 128, 144, 72, 75, 48, 24, 25, 20, 40, 180, 200, 360};
  for (int milliseconds = 3; milliseconds <= 60; ++milliseconds) rates.push_back(fineRate / milliseconds);
  for (int rate = 15; rate <= 480; ++rate) rates.push_back(rate);
  return rates;
}

/// Converts a profile that was measured with a frame for each tick to frames at `fps`.
ControllerProfile drawnAt(const ControllerProfile& atTick, double fps) {
  ControllerProfile profile = atTick;
  profile.fps = fps;
  profile.slack = framesIn((1 + atTick.slack) / atTick.fps, fps) + 1;
  for (int* frames : {&profile.horizon, &profile.recovery, &profile.settle, &profile.flight})
    *frames = framesIn(*frames / atTick.fps, fps) + (*frames > 0 ? profile.slack : 0);
  for (int* frames : {&profile.fallLag, &profile.landLag, &profile.runUp})
    *frames = framesIn(*frames / atTick.fps, fps);
  profile.latency = static_cast<int>(atTick.latency / atTick.fps * fps);
  profile.airJumpGap = std::max(framesIn(atTick.airJumpGap / atTick.fps, fps), 2 * (1 + profile.slack));
  return profile;
}

/// The ages, in drawn frames, that are clearly inside and clearly outside a window of ticks.
FrameRange clearAges(FrameRange ticks, const ControllerProfile& atTick, const ControllerProfile& drawn) {
  const double ratio = drawn.fps / atTick.fps;
  const int margin = drawn.slack + drawn.fallLag + drawn.landLag + 1;
  return {static_cast<int>(ticks.min * ratio) - margin, static_cast<int>(std::ceil(ticks.max * ratio)) + margin};
}

std::vector<Probe> drawnWindowProbes(const RateReport& atTick, const ControllerProfile& drawn, WindowKind kind,
                                     FrameRange ages) {
  const int coyote = clearAges(atTick.windows.coyote.frames(), atTick.profile, drawn).max;
  std::vector<Probe> probes;
  for (const int age : {ages.min, ages.max}) {
    for (int phase = 0; phase < 6 && age > 0; ++phase) {
      probes.push_back(kind == WindowKind::coyote
                           ? coyoteProbe(drawn, {History::spawned, 0, drawn.slack + phase}, age)
                           : bufferProbe(drawn, {History::walkedOff, 0, drawn.slack + phase}, coyote, age));
    }
  }
  return probes;
}

/// A window must hold a press that is clearly inside it at every phase, and no press that is clearly outside.
void checkDrawnWindows(ControllerUnderTest& controller, const RateReport& atTick,
                       const std::vector<ControllerProfile>& profiles, const Window& window, Results& results) {
  const std::optional<FrameRange> ticks = window.range();
  // A window with a hole is skipped, since a press of any age could fall into the hole.
  if (!ticks || window.hole) return;
  std::vector<std::vector<Probe>> probes;
  probes.reserve(profiles.size());
  for (const ControllerProfile& drawn : profiles)
    probes.push_back(drawnWindowProbes(atTick, drawn, window.kind, clearAges(*ticks, atTick.profile, drawn)));
  const std::vector<std::vector<ProbeResult>> groups = controller.observeGroups(std::move(probes));
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const ControllerProfile& drawn = profiles[i];
    const FrameRange ages = clearAges(*ticks, atTick.profile, drawn);
    for (const ProbeResult& seen : groups[i]) {
      const std::optional<PressSample> sample = readSample(window.kind, seen, drawn);
      if (!sample || (sample->fired ? sample->age < ages.max : sample->age > ages.min)) continue;
      std::string message = window.kind == WindowKind::buffer ? "The buffer is " : "Coyote time is ";
      message.append(spanText(*ticks, atTick.profile.fps))
          .append(" with a frame for each tick, but at ")
          .append(formatNumber(drawn.fps));
      message.append(" fps a press at an age of ")
          .append(spanText({sample->age, sample->age}, drawn.fps))
          .append(sample->fired ? " fires." : " is lost.");
      results.add(Finding{Property::rateDependentWindow, Cause::drawnRate, message, seen,
                          sample->fired ? withJumpsRemoved(seen, drawn, seen.jumps.back(), 0)
                                        : withJumpAdded(seen, drawn, seen.probe.presses().back())});
      return;
    }
  }
}

void checkDrawnHeights(ControllerUnderTest& controller, const RateReport& atTick,
                       const std::vector<ControllerProfile>& profiles, Results& results) {
  const Arc* usual = atTick.arc(ArcKind::standing);
  if (usual == nullptr) return;
  std::vector<Probe> probes;
  for (const ControllerProfile& drawn : profiles) {
    const int flight = framesIn(2 * usual->airTime.value_or(1), drawn.fps) + drawn.latency;
    probes.push_back(standingJumpProbe(drawn, 2 * flight, flight));
  }
  const std::vector<ProbeResult> seen = controller.observeAll(std::move(probes));
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (const std::optional<Arc> arc =
            readArc(seen[i], profiles[i], ArcKind::standing, seen[i].probe.presses().front())) {
      results.add(compareAcrossRates(*usual, *arc, Cause::drawnRate));
    } else {
      results.unmeasured.push_back("The height of the standing jump, drawn at " + formatNumber(profiles[i].fps) +
                                   " fps: its press gave no jump.");
    }
  }
}

std::optional<Finding> findLostPress(const std::vector<ProbeResult>& presses, const ControllerProfile& drawn,
                                     double tickRate) {
  const auto isLost = [](const ProbeResult& seen) {
    return delayOfJump(seen) < 0 && seen.next(false, seen.probe.presses().front()) == seen.probe.size();
  };
  const auto lost = std::find_if(presses.begin(), presses.end(), isLost);
  if (lost == presses.end()) return std::nullopt;
  return Finding{Property::eatenOnGround, Cause::betweenTicks,
                 "At " + formatNumber(drawn.fps) + " fps, " +
                     std::to_string(std::count_if(presses.begin(), presses.end(), isLost)) + " of " +
                     std::to_string(presses.size()) +
                     " presses on the ground give no jump, though all do with a frame for each of the game's " +
                     formatRounded(tickRate, 2) +
                     " ticks a second. A press must be kept from the frame that reads it until a tick has used it.",
                 *lost, withJumpAdded(*lost, drawn, lost->probe.presses().front())};
}

}  // namespace

std::optional<double> findTickRate(ControllerUnderTest& controller, const ControllerProfile& standing) {
  // A delay that was measured in frames may really be a count of frames or a time, so the longer reading is taken.
  const auto finely = [&](int frames) { return std::max(frames, framesIn(frames / standing.fps, fineRate)); };
  const int first = finely(standing.settle) + 70;
  const int tail = finely(standing.latency + standing.slack) + 70;
  if (allJumpAlike(controller.observeAll(pressAtEachPhase(fineRate, first, 3, tail)))) return std::nullopt;
  std::set<int> jumps;
  for (const ProbeResult& seen : controller.observeAll(pressAtEachPhase(fineRate, first, 200, tail))) {
    if (delayOfJump(seen) >= 0) jumps.insert(seen.probe.presses().front() + delayOfJump(seen));
  }
  const std::vector<int> frames(jumps.begin(), jumps.end());
  const std::vector<double> rates = likelyTickRates();
  const auto rate = std::find_if(rates.begin(), rates.end(), [&](double each) { return areTicksOf(frames, each); });
  return frames.size() >= 3 && rate != rates.end() ? std::optional(*rate) : std::nullopt;
}

std::vector<ControllerProfile> tryDrawnRates(ControllerUnderTest& controller, const RateReport& atTick,
                                             const std::vector<double>& rates, const std::vector<double>& motionRates,
                                             bool keepsTime, Results& results) {
  std::vector<ControllerProfile> profiles;
  std::vector<std::vector<Probe>> phases;
  for (const double fps : rates) {
    const ControllerProfile& drawn = profiles.emplace_back(drawnAt(atTick.profile, fps));
    // A controller that takes each frame for a tick needs as many frames at any rate.
    const int first = std::max(drawn.standing().size(), atTick.profile.standing().size()) + drawn.slack;
    const int tail = std::max(drawn.latency, atTick.profile.latency) + drawn.grace() + 2;
    phases.push_back(pressAtEachPhase(fps, first, 24, tail));
  }
  const std::vector<std::vector<ProbeResult>> presses = controller.observeGroups(std::move(phases));
  for (std::size_t i = 0; i < rates.size(); ++i) {
    results.add(findLostPress(presses[i], profiles[i], atTick.profile.fps));
    keepsTime = keepsTime || (rates[i] > atTick.profile.fps && !allJumpAlike(presses[i]));
  }
  // A lost press would pass for a short window.
  if (!keepsTime || results.has(Property::eatenOnGround, Cause::betweenTicks)) return {};
  checkDrawnWindows(controller, atTick, profiles, atTick.windows.buffer, results);
  checkDrawnWindows(controller, atTick, profiles, atTick.windows.coyote, results);
  for (const double fps : motionRates) {
    if (fps != atTick.profile.fps) profiles.push_back(drawnAt(atTick.profile, fps));
  }
  checkDrawnHeights(controller, atTick, profiles, results);
  return profiles;
}

}  // namespace feelsim::audit
