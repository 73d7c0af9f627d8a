#include "feelsim/analysis/audit/judge.hpp"

#include <algorithm>
#include <array>

namespace feelsim::audit {
namespace {

/// The last frame of ground that is only a flag lingering after `jump`, or `jump` itself if there is none.
int lingersUntil(const Observation& seen, const Profile& profile, int jump) {
  const int takeoff = seen.next(false, jump);
  if (takeoff == jump || takeoff == seen.probe.size()) return jump;
  // A body that leaves a floor which is still there has taken off, however late its sensor says so.
  bool leftByItself = true;
  for (int frame = std::max(jump - profile.fallLag, 0); frame <= takeoff; ++frame) {
    leftByItself = leftByItself && seen.probe.at(frame).floor;
  }
  return leftByItself || takeoff - 1 - jump <= profile.groundLag ? takeoff - 1 : jump;
}

/// The jumps that are left until the next landing.
class Allowance {
 public:
  Allowance(const Observation& seen, const Profile& profile) : seen_(&seen), profile_(&profile) {}

  /// Call for jumps in order. False for one too many.
  bool spend(int jump) {
    for (; next_ <= jump; ++next_) {
      if (!seen_->grounded(next_) || next_ <= lingersUntil_) continue;
      lastGround_ = next_;
      made_ = 0;
    }
    if (made_ == 0) {
      hadGroundJump_ = lastGround_ >= 0 && jump - lastGround_ < profile_->horizon;
      lingersUntil_ = lingersUntil(*seen_, *profile_, jump);
      lingered_ = lingersUntil_ > jump;
    }
    ++made_;
    return profile_->allowedAirJumps == unlimited || made_ <= profile_->allowedAirJumps + (hadGroundJump_ ? 1 : 0);
  }

  bool lingered() const { return lingered_; }

 private:
  const Observation* seen_;
  const Profile* profile_;
  int next_ = 0;
  int lastGround_ = -1;
  int lingersUntil_ = -1;
  int made_ = 0;
  bool hadGroundJump_ = false;
  bool lingered_ = false;
};

void judgeJumps(const Observation& seen, const Profile& profile, const std::vector<int>& presses,
                std::vector<Violation>& violations) {
  Allowance allowance(seen, profile);
  int spent = 0;
  for (const int jump : seen.jumps) {
    const auto made = std::upper_bound(presses.begin(), presses.end(), jump);
    if (made == presses.begin()) {
      violations.push_back({Property::phantomJump, jump});
      continue;
    }
    const int press = *(made - 1);
    if (made - presses.begin() == spent) {
      violations.push_back({Property::doubleFire, jump, press});
      continue;
    }
    ++spent;
    if (!allowance.spend(jump)) violations.push_back({Property::extraJump, jump, press, allowance.lingered()});
    // A button that fires whenever it is down says nothing about the buffer.
    const int age = jump - profile.latency - press;
    if (age >= profile.horizon && !(profile.repeatsWhileHeld && seen.probe.heldThrough(press, press + age))) {
      violations.push_back({Property::stalePress, jump, press});
    }
  }
}

void judgePresses(const Observation& seen, const Profile& profile, const std::vector<int>& presses,
                  std::vector<Violation>& violations) {
  for (const int press : presses) {
    const int arrival = press + profile.latency;
    // A button that is down from the very start need not count as pressed.
    if (press <= profile.settle || arrival + graceFrames >= seen.probe.size() || !seen.grounded(arrival)) continue;
    if (seen.jumpsIn(arrival - profile.recovery, arrival + graceFrames) > 0) continue;
    violations.push_back({Property::eatenOnGround, arrival, press});
  }
}

}  // namespace

std::string_view nameOf(Property property) {
  constexpr std::array<std::string_view, propertyCount> names{
      "phantom-jump",    "double-fire",           "extra-jump",   "eaten-on-ground", "stale-press",
      "unstable-window", "rate-dependent-window", "wrong-window", "wrong-latency"};
  return names[static_cast<std::size_t>(property)];
}

std::vector<Violation> judge(const Observation& seen, const Profile& profile) {
  const std::vector<int> presses = seen.probe.presses();
  std::vector<Violation> violations;
  judgeJumps(seen, profile, presses, violations);
  judgePresses(seen, profile, presses, violations);
  return violations;
}

std::vector<Observation> Examiner::examine(std::vector<Probe> probes) {
  std::vector<Observation> observations = subject_->observeAll(std::move(probes));
  for (const Observation& seen : observations) {
    for (const Violation& violation : judge(seen, profile_)) {
      const auto known = witnesses_->find(violation.property);
      if (known != witnesses_->end() && known->second.seen.probe.size() <= seen.probe.size()) continue;
      witnesses_->insert_or_assign(violation.property, Witness{seen, profile_});
    }
  }
  return observations;
}

}  // namespace feelsim::audit
