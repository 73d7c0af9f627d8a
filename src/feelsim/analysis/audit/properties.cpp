#include "feelsim/analysis/audit/properties.hpp"

#include <algorithm>
#include <tuple>

namespace feelsim::audit {
namespace {

/// The last frame of ground that is only a flag lingering after `jump`, or `jump` itself if there is none.
int lingersUntil(const ProbeResult& seen, const ControllerProfile& profile, int jump) {
  const int takeoff = seen.next(false, jump);
  if (takeoff == jump || takeoff == seen.probe.size()) return jump;
  // A body that leaves a floor which is still there has taken off, however late its sensor says so.
  bool leftByItself = true;
  for (int frame = std::max(jump - profile.fallLag, 0); frame <= takeoff; ++frame) {
    leftByItself = leftByItself && seen.probe.at(frame).floor;
  }
  return leftByItself || takeoff - 1 - jump <= profile.groundLag ? takeoff - 1 : jump;
}

/// Whether the character may have landed on this frame without reporting it. A game that lands in a callback may touch
/// a floor and lose it between two readings of its ground. That can happen soon after a floor is put under its feet, or
/// when a floor goes just as it comes down.
bool mayTouchUnseen(const ProbeResult& seen, const ControllerProfile& profile, int frame) {
  const Probe& probe = seen.probe;
  for (int put = frame; put >= std::max(frame - profile.landLag - 1, 0) && !seen.grounded(put); --put) {
    if (probe.at(put).floor && (put == 0 || !probe.at(put - 1).floor)) return true;
  }
  const bool isLastOfFloor = probe.at(frame).floor && frame + 1 < probe.size() && !probe.at(frame + 1).floor;
  if (!isLastOfFloor || frame == 0 || seen.heights.empty()) return false;
  const auto at = static_cast<std::size_t>(frame);
  return seen.heights[at] < seen.heights[at - 1] || seen.jumpsIn(frame - profile.recovery / 2, frame) == 0;
}

/// Counts the jumps of each flight against those that the controller is allowed between two landings.
class JumpsLeft {
 public:
  JumpsLeft(const ProbeResult& seen, const ControllerProfile& profile) : seen_(&seen), profile_(&profile) {}

  /// Counts the jump on this frame, and returns false if it is one too many. Call it for the jumps in order.
  bool spend(int jump) {
    for (; next_ <= jump; ++next_) {
      const bool atWall = (seen_->probe.at(next_).flags & flag::wall) != 0;
      const bool lands = seen_->grounded(next_) ? next_ > lingersUntil_ : mayTouchUnseen(*seen_, *profile_, next_);
      if (!atWall && !lands) continue;
      fromWall_ = atWall;
      lastGround_ = next_;
      made_ = 0;
    }
    if (made_ == 0) {
      hadGroundJump_ = lastGround_ >= 0 && jump - lastGround_ < profile_->horizon;
      lingersUntil_ = lingersUntil(*seen_, *profile_, jump);
      lingered_ = lingersUntil_ > jump;
    }
    if (++made_ == 2) second_ = jump - lastGround_;
    return profile_->allowedAirJumps == unlimited || made_ <= profile_->allowedAirJumps + (hadGroundJump_ ? 1 : 0);
  }

  /// Returns the cause of the jump that was one too many.
  Cause cause() const {
    if (!profile_->airJumpsEnd) return Cause::unlimited;
    if (profile_->airJumps > profile_->allowedAirJumps) return Cause::airJumps;
    if (lastGround_ < 0) return Cause::spawn;
    if (fromWall_) return Cause::wall;
    if (!hadGroundJump_) return Cause::endlessCoyote;
    return lingered_ ? Cause::lingeringGround : Cause::afterTakeoff;
  }

  int second() const { return second_; }

 private:
  const ProbeResult* seen_;
  const ControllerProfile* profile_;
  int next_ = 0;
  int lastGround_ = -1;
  int lingersUntil_ = -1;
  int made_ = 0;
  bool hadGroundJump_ = false;
  bool lingered_ = false;
  bool fromWall_ = false;
  int second_ = 0;
};

void judgeJumps(const ProbeResult& seen, const ControllerProfile& profile, const std::vector<int>& presses,
                std::vector<Violation>& violations) {
  JumpsLeft allowance(seen, profile);
  int spent = 0;
  for (const int jump : seen.jumps) {
    const auto made = std::upper_bound(presses.begin(), presses.end(), jump);
    if (made == presses.begin()) {
      violations.push_back(
          {Property::phantomJump,
           seen.probe.at(0).floor || seen.next(true, 0) + profile.recovery < jump ? Cause::standing : Cause::spawn,
           jump});
      continue;
    }
    const int press = *(made - 1);
    if (made - presses.begin() == spent) {
      const bool isHeld = profile.repeatsWhileHeld && press + 1 < seen.probe.size() && seen.probe.at(press + 1).held;
      violations.push_back({Property::doubleFire, isHeld ? Cause::held : Cause::unspent, jump, press});
      continue;
    }
    ++spent;
    if (!allowance.spend(jump))
      violations.push_back({Property::extraJump, allowance.cause(), jump, press, allowance.second()});
    // A button that fires whenever it is down says nothing about the buffer.
    const int age = jump - profile.latency - press;
    if (age >= profile.horizon &&
        !(profile.repeatsWhileHeld && seen.probe.heldThrough(press, press + age - profile.recovery))) {
      violations.push_back({Property::stalePress, Cause::buffer, jump, press});
    }
  }
}

/// Whether the ground of `frame` was put under a body that had not begun to fall. Real play has no such landing.
bool landedWithoutFalling(const ProbeResult& seen, int frame) {
  while (frame > 0 && seen.grounded(frame - 1)) --frame;
  const auto after = std::lower_bound(seen.jumps.begin(), seen.jumps.end(), frame);
  if (seen.heights.empty() || after == seen.jumps.begin()) return false;
  const auto [lowest, highest] =
      std::minmax_element(seen.heights.begin() + after[-1], seen.heights.begin() + frame + 1);
  return *highest - seen.heights[static_cast<std::size_t>(frame)] < (*highest - *lowest) / 200;
}

void judgePresses(const ProbeResult& seen, const ControllerProfile& profile, const std::vector<int>& presses,
                  std::vector<Violation>& violations) {
  for (const int press : presses) {
    const int arrival = press + profile.latency;
    // A button that is down from the very start need not count as pressed.
    if (press <= profile.settle || arrival + profile.grace() >= seen.probe.size() || !seen.grounded(arrival)) continue;
    if (seen.jumpsIn(arrival - profile.recovery, arrival + profile.grace()) > 0) continue;
    // A body's sensors disagree by a frame on when its floor went, and a tick may come only after that.
    const int groundUntil = arrival + (profile.fallLag > 0 ? 1 : 0) + profile.slack;
    if (seen.next(false, arrival) <= groundUntil || landedWithoutFalling(seen, arrival)) continue;
    const bool hasStood = seen.next(false, std::max(arrival - profile.recovery, profile.settle)) > arrival;
    violations.push_back({Property::eatenOnGround, hasStood ? Cause::standing : Cause::landing, arrival, press});
  }
}

/// Ranks a counterexample; lower is better. The best shows its fault alone, and is likeliest to come up in play.
auto rankOf(const Probe& probe, std::size_t otherFaults) {
  int oddities = 0;
  for (int frame = 1; frame < probe.size(); ++frame) {
    oddities += (probe.at(frame).floor != probe.at(frame - 1).floor ? 1 : 0) + (probe.at(frame).again ? 2 : 0);
  }
  return std::tuple(otherFaults, oddities, probe.size());
}

}  // namespace

std::vector<Violation> findViolations(const ProbeResult& seen, const ControllerProfile& profile) {
  const std::vector<int> presses = seen.probe.presses();
  std::vector<Violation> violations;
  judgeJumps(seen, profile, presses, violations);
  judgePresses(seen, profile, presses, violations);
  return violations;
}

std::vector<ProbeResult> PropertyChecker::check(std::vector<Probe> probes) {
  std::vector<ProbeResult> observations = controller_->observeAll(std::move(probes));
  for (const ProbeResult& seen : observations) {
    const std::vector<Violation> violations = findViolations(seen, profile_);
    for (const Violation& violation : violations) {
      const auto isOther = [&](const Violation& one) { return one.kind() != violation.kind(); };
      const auto others = static_cast<std::size_t>(std::count_if(violations.begin(), violations.end(), isOther));
      const auto known = counterexamples_->find(violation.kind());
      if (known != counterexamples_->end() &&
          rankOf(known->second.seen.probe, known->second.others) <= rankOf(seen.probe, others))
        continue;
      counterexamples_->insert_or_assign(violation.kind(), Counterexample{seen, profile_, others});
    }
  }
  return observations;
}

}  // namespace feelsim::audit
