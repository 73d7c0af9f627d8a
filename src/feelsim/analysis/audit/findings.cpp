#include "feelsim/analysis/audit/findings.hpp"

#include <algorithm>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/analysis/audit/probe.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

/// Counts the jumps in the script that some fault has added.
int faultyJumps(const ProbeResult& seen, const ControllerProfile& profile) {
  const std::vector<Violation> all = findViolations(seen, profile);
  return static_cast<int>(std::count_if(all.begin(), all.end(),
                                        [](const Violation& one) { return one.property != Property::eatenOnGround; }));
}

/// Counts the times that the character arrives on the ground or leaves it.
int groundChanges(const ProbeResult& seen) {
  int changes = 0;
  for (int frame = 1; frame < seen.probe.size(); ++frame) changes += seen.grounded(frame) != seen.grounded(frame - 1);
  return changes;
}

/// Whether a wider fault that was also found would show in the same way, so that this one tells nothing of its own.
bool isExplained(std::pair<Property, Cause> kind, const Counterexamples& counterexamples) {
  const auto has = [&](Cause cause) { return counterexamples.contains({kind.first, cause}); };
  switch (kind.second) {
    case Cause::spawn: return has(Cause::standing) || has(Cause::endlessCoyote);
    case Cause::landing: return has(Cause::standing);
    case Cause::lingeringGround:
    case Cause::wall: return has(Cause::afterTakeoff);
    default: return false;
  }
}

/// Whether a double fire is really a phantom jump. A press that the controller imagines at its spawn can look like the
/// second jump of a real press, but then the fault goes away when the script starts later.
bool isPhantomInDisguise(ControllerUnderTest& controller, std::pair<Property, Cause> kind,
                         const Counterexamples& counterexamples) {
  if (kind.first != Property::doubleFire || counterexamples.begin()->first.first != Property::phantomJump) return false;
  const Counterexample& counterexample = counterexamples.at(kind);
  Probe later = counterexample.seen.probe;
  later.frames.insert(later.frames.begin(), 2 * static_cast<std::size_t>(counterexample.profile.horizon), {true});
  const std::vector<Violation> left = findViolations(controller.observe(later), counterexample.profile);
  return std::none_of(left.begin(), left.end(), [&](const Violation& one) { return one.kind() == kind; });
}

/// Whether the shorter window is more than a tick of the slower rate short of the longer one.
bool fallsShort(int shorter, double shorterFps, int longer, double longerFps) {
  const double tick = 1 / std::min(shorterFps, longerFps);
  const auto gap = [&](int extra) { return (longer + extra) / longerFps - (shorter + extra) / shorterFps; };
  // A timer that runs down on the frame that sets it loses one frame at every rate, and is still a time.
  return std::min(gap(0), gap(1)) > tick + 1e-9;
}

/// Turns counterexamples and measured windows into findings. It shrinks each script, works out what a mended controller
/// would give, and writes the message.
class FindingBuilder {
 public:
  FindingBuilder(ControllerUnderTest& controller, const std::vector<RateReport>& rates, int shrinkBudget)
      : controller_(&controller), rates_(&rates), shrinkBudget_(shrinkBudget) {}

  void addViolation(std::pair<Property, Cause> kind, const Counterexample& counterexample) {
    const ControllerProfile& profile = counterexample.profile;
    const auto violations = [&](const ProbeResult& seen, bool ofKind) {
      std::vector<Violation> all = findViolations(seen, profile);
      std::erase_if(all, [&](const Violation& violation) { return (violation.kind() == kind) != ofKind; });
      return all;
    };
    const auto showsIt = [&](const ProbeResult& one) {
      return !violations(one, true).empty() && violations(one, false).size() <= counterexample.others;
    };
    const ProbeResult seen = shrink(*controller_, counterexample.seen, showsIt, shrinkBudget_);
    const std::vector<Violation> shown = violations(seen, true);
    ExpectedRange expected = withJumpsRemoved(seen, profile, shown.back().frame, static_cast<int>(shown.size()));
    if (kind.first == Property::eatenOnGround) {
      expected = withJumpAdded(seen, profile, shown.front().frame);
      if (expected.column == "jumps") expected.max += static_cast<double>(seen.probe.presses().size()) - 1;
    }
    const std::optional<FrameRange> coyote = windowsAt(profile.fps).coyote.range();
    // Some faults may be meant. Many games count jumps, and let a fall keep the first jump. And in an engine, a script
    // that starts in the air follows a fall.
    const bool mayBeMeant = kind.second == Cause::spawn ||
                            (kind.second == Cause::endlessCoyote && profile.airJumps > 0) ||
                            (kind.second == Cause::held && controller_->settings().controller.rules.jump.holdToRepeat);
    findings_.push_back(
        {kind.first, kind.second, violationMessage(shown.front(), profile, coyote), seen, expected, mayBeMeant});
  }

  void checkWindow(Window Windows::*which, const char* setting) {
    for (const RateReport& rate : *rates_) {
      const Window& window = rate.windows.*which;
      checkHole(window, rate.profile);
      if (!window.range()) continue;
      checkStability(window, rate.profile);
      if (window.kind == WindowKind::buffer) checkSpawn(window, rate.windows.bufferAtSpawn, rate.profile);
      if (isGiven(controller_->settings(), setting)) {
        checkStated(window, rate.profile, std::get<Duration>(settingNamed(setting).load(controller_->settings())));
      }
      for (const RateReport& other : *rates_) checkRates(window, rate.profile, other.windows.*which, other.profile);
    }
  }

  void checkLatency() {
    if (!isGiven(controller_->settings(), "latency")) return;
    const int latency = controller_->settings().controller.latency;
    for (const RateReport& rate : *rates_) {
      const ControllerProfile& profile = rate.profile;
      if (!profile.jumps || profile.latency == latency) continue;
      // The script ends when the earlier of the two jumps is due, so only one of them is in it.
      Probe probe = Probe{profile.fps}.ground(profile.settle + 2 + std::min(latency, profile.latency));
      const ProbeResult seen = controller_->observe(probe.hold(profile.settle + 1, probe.size()));
      const double jumps = latency < profile.latency ? 1 : 0;
      findings_.push_back(
          {Property::wrongLatency, Cause::standing, latencyMessage(profile, latency), seen, {"jumps", jumps, jumps}});
      return;
    }
  }

  void checkSecondJump() {
    const ControllerProfile& profile = rates_->front().profile;
    if (profile.firstAirJumps <= profile.airJumps) return;
    Probe probe = profile.secondJump().air(profile.fallLag + profile.horizon);
    profile.tapInAir(probe, profile.firstAirJumps);
    const double jumps = 2 + profile.firstAirJumps;
    findings_.push_back({Property::missingJump,
                         Cause::history,
                         secondJumpMessage(profile),
                         controller_->observe(probe.air(profile.grace())),
                         {"jumps", jumps, jumps}});
  }

  std::vector<Finding> findings() && { return std::move(findings_); }

 private:
  const Windows& windowsAt(double fps) const {
    return std::find_if(rates_->begin(), rates_->end(), [&](const RateReport& rate) { return rate.profile.fps == fps; })
        ->windows;
  }

  static Cause causeOf(const Window& window) {
    if (window.kind == WindowKind::wall) return Cause::wall;
    return window.kind == WindowKind::buffer ? Cause::buffer : Cause::coyote;
  }

  /// Reports a hole in the window, unless the press was lost on the ground, which is already a finding of its own.
  void checkHole(const Window& window, const ControllerProfile& profile) {
    if (!window.hole) return;
    const std::vector<Violation> known = findViolations(window.hole->seen, profile);
    const auto isEaten = [](const Violation& one) { return one.property == Property::eatenOnGround; };
    if (std::any_of(known.begin(), known.end(), isEaten)) return;
    addSample({Property::missingJump, causeOf(window), holeMessage(window, *window.hole), {}, {}}, window.kind,
              *window.hole, profile);
  }

  void checkStability(const Window& window, const ControllerProfile& profile) {
    const int wavers = window.range()->max - window.range()->min;
    if (wavers == 0) return;
    addSample({Property::unstableWindow,
               causeOf(window),
               unstableMessage(window, profile),
               {},
               {},
               wavers <= 1 + profile.slack},
              window.kind, *window.youngestLost, profile);
  }

  void checkSpawn(const Window& usual, const Window& atSpawn, const ControllerProfile& profile) {
    if (!atSpawn.range() || atSpawn.range()->min >= usual.range()->min - 1 - profile.slack) return;
    addSample({Property::unstableWindow, Cause::spawn, spawnMessage(usual, atSpawn, profile), {}, {}, true}, usual.kind,
              *atSpawn.youngestLost, profile);
  }

  /// Reports a window that is more than a frame off its stated value. One frame is allowed because controllers differ
  /// in how they count a window's ends.
  void checkStated(const Window& window, const ControllerProfile& profile, Duration value) {
    const int frames = framesWithin(value, profile.fps);
    const bool tooShort = window.range()->max < frames - 1;
    if (!tooShort && window.range()->min <= frames + 1) return;
    addSample({Property::wrongWindow, causeOf(window), statedMessage(window, profile, value), {}, {}}, window.kind,
              tooShort ? *window.youngestLost : *window.oldestFired, profile);
  }

  void checkRates(const Window& window, const ControllerProfile& profile, const Window& other,
                  const ControllerProfile& otherProfile) {
    if (!other.range() || !fallsShort(window.range()->max, profile.fps, other.range()->min, otherProfile.fps)) return;
    const bool countsFrames = std::abs(window.range()->max - other.range()->max) <= 1;
    addSample({Property::rateDependentWindow,
               countsFrames ? Cause::frames : causeOf(window),
               ratesMessage(window, profile, other, otherProfile, countsFrames),
               {},
               {}},
              window.kind, *window.youngestLost, profile);
  }

  /// Adds a window's finding with its script shrunk, unless that kind is known already. Shrinking keeps every press and
  /// jump, so that the press does not end up lost for some other reason.
  void addSample(Finding finding, WindowKind kind, const SampledProbe& evidence, const ControllerProfile& profile) {
    const auto isLike = [&](const Finding& known) {
      return known.property == finding.property && known.cause == finding.cause;
    };
    // A fault at one rate replaces a note at another.
    if (!finding.isNote) std::erase_if(findings_, [&](const Finding& known) { return isLike(known) && known.isNote; });
    if (std::any_of(findings_.begin(), findings_.end(), isLike)) return;
    const int jumps = evidence.seen.jumpCount();
    const std::size_t presses = evidence.seen.probe.presses().size();
    const int faulty = faultyJumps(evidence.seen, profile);
    // The message of an unstable window names what came before the press, so the script must still show that.
    const bool keepsHistory = finding.property == Property::unstableWindow;
    const auto isSame = [&](const ProbeResult& seen) {
      if (keepsHistory && groundChanges(seen) != groundChanges(evidence.seen)) return false;
      return seen.jumpCount() == jumps && seen.probe.presses().size() == presses &&
             readSample(kind, seen, profile) == evidence.sample && faultyJumps(seen, profile) <= faulty;
    };
    finding.seen = shrink(*controller_, evidence.seen, isSame, shrinkBudget_);
    const ProbeResult& seen = finding.seen;
    finding.expected = evidence.sample.fired ? withJumpsRemoved(seen, profile, seen.jumps.back(), 0)
                                             : withJumpAdded(seen, profile, seen.probe.presses().back());
    findings_.push_back(std::move(finding));
  }

  ControllerUnderTest* controller_;
  const std::vector<RateReport>* rates_;
  int shrinkBudget_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> buildFindings(ControllerUnderTest& controller, const Counterexamples& counterexamples,
                                   const std::vector<RateReport>& rates, int shrinkBudget) {
  FindingBuilder builder(controller, rates, shrinkBudget);
  for (const auto& [kind, counterexample] : counterexamples) {
    if (!isExplained(kind, counterexamples) && !isPhantomInDisguise(controller, kind, counterexamples))
      builder.addViolation(kind, counterexample);
  }
  builder.checkWindow(&Windows::buffer, "buffer");
  builder.checkWindow(&Windows::coyote, "coyote");
  builder.checkWindow(&Windows::wall, "wallCoyote");
  builder.checkLatency();
  builder.checkSecondJump();
  return std::move(builder).findings();
}

std::vector<Finding> designNotes(ControllerUnderTest& controller, const RateReport& rate) {
  const ControllerProfile& profile = rate.profile;
  std::vector<Finding> notes;
  if (profile.airJumps > 0 && !isGiven(controller.settings(), "airJumps")) {
    Probe probe = profile.jumping(profile.firstHold, std::max(profile.recovery, profile.firstHold));
    profile.tapInAir(probe, profile.airJumps);
    const ProbeResult seen = controller.observe(probe.air(profile.grace()));
    notes.push_back({Property::airJump, Cause::airJumps, airJumpMessage(profile), seen, {"jumps", 1, 1}, true});
  }
  if (profile.runUp > 0) {
    Probe probe = coyoteProbe(profile, {}, 2);
    const ProbeResult seen = controller.observe(probe.steer(0, probe.size(), 0));
    notes.push_back({Property::unstableWindow, Cause::standing,
                     "Only a running character gets coyote time, so it was measured with right held. In this script "
                     "the character stands as its floor goes, and a press 2 frames later is lost.",
                     seen, withJumpAdded(seen, profile, seen.probe.presses().back()), true});
  }
  const Window& coyote = rate.windows.coyote;
  if (coyote.range() && coyote.range()->max >= profile.fps / 2 && !isGiven(controller.settings(), "coyote")) {
    const ProbeResult& seen = coyote.oldestFired->seen;
    notes.push_back({Property::longCoyote, Cause::coyote, longCoyoteMessage(coyote, profile), seen,
                     withJumpsRemoved(seen, profile, seen.jumps.back(), 0), true});
  }
  return notes;
}

Finding findNoJump(ControllerUnderTest& controller, const ControllerProfile& profile) {
  const Probe probe = standingJumpProbe(profile, profile.recovery, profile.recovery);
  return {Property::missingJump,
          Cause::standing,
          "At " + formatNumber(profile.fps) + " fps, a press on the ground gives no jump.",
          controller.observe(probe),
          {"jumps", 1, 1}};
}

ExpectedRange withJumpAdded(const ProbeResult& seen, const ControllerProfile& profile, int from) {
  const bool isLastInDoubt = faultyJumps(seen, profile) > 0 && seen.jumpsIn(from, seen.probe.size()) == 0;
  if (isLastInDoubt) return {"lastJumpAt", static_cast<double>(from), static_cast<double>(seen.probe.size())};
  return {"jumps", seen.jumpCount() + 1.0, seen.jumpCount() + 1.0};
}

ExpectedRange withJumpsRemoved(const ProbeResult& seen, const ControllerProfile& profile, int from, int excess) {
  if (faultyJumps(seen, profile) > excess && from == seen.jumps.back()) return {"lastJumpAt", -1, from - 1.0};
  return {"jumps", 0, static_cast<double>(seen.jumpCount() - std::max(excess, 1))};
}

}  // namespace feelsim::audit
