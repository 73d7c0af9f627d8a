#include "feelsim/analysis/audit/findings.hpp"

#include <algorithm>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/analysis/audit/shrink.hpp"

namespace feelsim::audit {
namespace {

std::vector<Violation> violationsOf(Property property, const Observation& seen, const Profile& profile) {
  std::vector<Violation> violations = judge(seen, profile);
  std::erase_if(violations, [&](const Violation& violation) { return violation.property != property; });
  return violations;
}

/// Whether the shorter window is more than a tick of the slower rate short of the longer one.
bool fallsShort(int shorter, double shorterFps, int longer, double longerFps) {
  const double tick = 1 / std::min(shorterFps, longerFps);
  const auto gap = [&](int extra) { return (longer + extra) / longerFps - (shorter + extra) / shorterFps; };
  // A timer that runs down on the frame that sets it loses one frame at every rate, and is still a time.
  return std::min(gap(0), gap(1)) > tick + 1e-9;
}

class Inquiry {
 public:
  Inquiry(Subject& subject, const std::vector<RateReport>& rates, int shrinkBudget)
      : subject_(&subject), rates_(&rates), shrinkBudget_(shrinkBudget) {}

  void addViolation(Property property, const Witness& witness) {
    const auto violations = [&](const Observation& seen) { return violationsOf(property, seen, witness.profile); };
    const Observation seen = shrink(
        *subject_, witness.seen, [&](const Observation& one) { return !violations(one).empty(); }, shrinkBudget_);
    const std::vector<Violation> shown = violations(seen);
    const int jumps = seen.jumpCount();
    const FrameRange sound = property == Property::eatenOnGround
                                 ? FrameRange{jumps + 1, jumps + static_cast<int>(seen.probe.presses().size())}
                                 : FrameRange{0, jumps - static_cast<int>(shown.size())};
    findings_.try_emplace(property, Finding{property, violationMessage(shown.front(), witness.profile), seen, sound});
  }

  void checkWindow(Window Windows::*which, const char* setting) {
    for (const RateReport& rate : *rates_) {
      const Window& window = rate.windows.*which;
      if (!window.range()) continue;
      checkStability(window, rate.profile);
      if (const std::optional<SettingValue> value = stated(setting)) {
        checkStated(window, rate.profile, std::get<Duration>(*value));
      }
      for (const RateReport& other : *rates_) checkRates(window, rate.profile, other.windows.*which, other.profile);
    }
  }

  void checkLatency() {
    if (!stated("latency")) return;
    const int latency = subject_->settings().controller.latency;
    for (const RateReport& rate : *rates_) {
      const Profile& profile = rate.profile;
      if (!profile.jumps || profile.latency == latency) continue;
      // The script ends when the earlier of the two jumps is due, so only one of them is in it.
      Probe probe = Probe{profile.fps}.ground(profile.settle + 2 + std::min(latency, profile.latency));
      const Observation seen = subject_->observe(probe.hold(profile.settle + 1, probe.size()));
      const int jumps = latency < profile.latency ? 1 : 0;
      findings_.try_emplace(Property::wrongLatency,
                            Finding{Property::wrongLatency, latencyMessage(profile, latency), seen, {jumps, jumps}});
      return;
    }
  }

  std::vector<Finding> findings() const {
    std::vector<Finding> all;
    all.reserve(findings_.size());
    for (const auto& [property, finding] : findings_) all.push_back(finding);
    return all;
  }

 private:
  std::optional<SettingValue> stated(const char* name) const {
    const Setting& setting = settingNamed(name);
    if (!subject_->settings().given[settingIndex(setting)]) return std::nullopt;
    return setting.load(subject_->settings());
  }

  void checkStability(const Window& window, const Profile& profile) {
    if (window.range()->min == window.range()->max) return;
    addSample(Property::unstableWindow, window.kind, *window.youngestLost, profile, unstableMessage(window, profile));
  }

  /// Controllers differ by a frame in how they count a window's ends, so that much is let pass.
  void checkStated(const Window& window, const Profile& profile, Duration value) {
    const int frames = framesWithin(value, profile.fps);
    const bool tooShort = window.range()->max < frames - 1;
    if (!tooShort && window.range()->min <= frames + 1) return;
    addSample(Property::wrongWindow, window.kind, tooShort ? *window.youngestLost : *window.oldestFired, profile,
              statedMessage(window, profile, value));
  }

  void checkRates(const Window& window, const Profile& profile, const Window& other, const Profile& otherProfile) {
    if (!other.range() || !fallsShort(window.range()->max, profile.fps, other.range()->min, otherProfile.fps)) return;
    addSample(Property::rateDependentWindow, window.kind, *window.youngestLost, profile,
              ratesMessage(window, profile, other, otherProfile));
  }

  /// Shrinking keeps every press and jump, so that the press is not lost in the end for some other reason.
  void addSample(Property property, WindowKind kind, const Evidence& evidence, const Profile& profile,
                 const std::string& message) {
    if (findings_.contains(property)) return;
    const int jumps = evidence.seen.jumpCount();
    const std::size_t presses = evidence.seen.probe.presses().size();
    const auto isSame = [&](const Observation& seen) {
      return seen.jumpCount() == jumps && seen.probe.presses().size() == presses &&
             readSample(kind, seen, profile) == evidence.sample;
    };
    const int sound = evidence.sample.fired ? jumps - 1 : jumps + 1;
    findings_.try_emplace(
        property, Finding{property, message, shrink(*subject_, evidence.seen, isSame, shrinkBudget_), {sound, sound}});
  }

  Subject* subject_;
  const std::vector<RateReport>* rates_;
  int shrinkBudget_;
  std::map<Property, Finding> findings_;
};

}  // namespace

std::vector<Finding> drawFindings(Subject& subject, const Witnesses& witnesses, const std::vector<RateReport>& rates,
                                  int shrinkBudget) {
  Inquiry inquiry(subject, rates, shrinkBudget);
  for (const auto& [property, witness] : witnesses) inquiry.addViolation(property, witness);
  inquiry.checkWindow(&Windows::buffer, "buffer");
  inquiry.checkWindow(&Windows::coyote, "coyote");
  inquiry.checkLatency();
  return inquiry.findings();
}

}  // namespace feelsim::audit
