#include "feelsim/analysis/audit/heights.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

/// Returns how far two heights may differ: 5%, or one frame's movement if that is more. Games differ by a frame in when
/// a jump starts to move and when a release is seen.
double heightTolerance(const Arc& right, const Arc& other) {
  return std::max({0.05 * std::max(right.height, other.height), 1.001 * std::max(right.firstStep, other.firstStep)});
}

Finding heightFinding(Property property, Cause cause, std::string message, const Arc& right, const Arc& wrong) {
  return {property, cause, std::move(message), wrong.seen, expectedHeight(right, wrong)};
}

std::string riseText(const Arc& arc) {
  return arc.height > 0 ? "rises " + lengthText(arc.height) : "never leaves the floor";
}

std::string fpsText(const Arc& arc) { return " at " + formatNumber(arc.seen.probe.fps) + " fps"; }

void compareKinds(const RateReport& rate, Results& results) {
  const auto compare = [&](ArcKind rightKind, ArcKind kind, Cause cause, const std::string& name,
                           const std::string& rightName) {
    const Arc* right = rate.arc(rightKind);
    const Arc* arc = rate.arc(kind);
    if (right == nullptr || arc == nullptr || right->height <= 0 || !heightsDiffer(*right, *arc)) return;
    const Arc* full = rate.arc(ArcKind::buffered);
    const bool isUncut = kind == ArcKind::bufferedTap && full != nullptr && !heightsDiffer(*full, *arc);
    // Where taps are never cut short, this is only the buffered jump's own height again.
    if (isUncut && !heightsDiffer(rate.arcs.front(), *right)) return;
    results.add(
        heightFinding(Property::unevenHeight, cause,
                      name + ' ' + riseText(*arc) + ", but " + rightName + " rises " + lengthText(right->height) + '.' +
                          (isUncut ? " A release that comes before the landing does not cut the jump short." : ""),
                      *right, *arc));
  };
  compare(ArcKind::standing, ArcKind::buffered, Cause::buffer, "A buffered jump", "a standing one");
  compare(ArcKind::standing, ArcKind::coyote, Cause::coyote, "A jump in coyote time", "a standing one");
  compare(ArcKind::tap, ArcKind::bufferedTap, Cause::bufferedTap, "A buffered tap", "a plain tap");
}

/// Whether y falls when the floor is taken away. A driver's y may be a constant or point down, and then no jump can be
/// seen to rise.
bool sinksWithoutFloor(ControllerUnderTest& controller, const ControllerProfile& profile) {
  const ProbeResult seen = controller.observe(profile.standing().air(profile.recovery));
  return seen.heights.back() < seen.heights[static_cast<std::size_t>(profile.standing().size() - 1)];
}

/// Reports a jump that never leaves the floor. A standing jump that does rise at another rate is left to the comparison
/// of rates.
void checkRising(ControllerUnderTest& controller, const RateReport& rate, bool standingRises, Results& results) {
  for (const ArcKind kind : {ArcKind::standing, ArcKind::tap}) {
    const Arc* arc = rate.arc(kind);
    if (arc == nullptr || arc->height > 0) continue;
    if (kind == ArcKind::standing && standingRises) return;
    if (!sinksWithoutFloor(controller, rate.profile)) {
      results.unmeasured.emplace_back("Heights: y neither rises in a jump nor sinks in a fall. It must point up.");
      return;
    }
    results.add(Finding{Property::missingJump,
                        Cause::neverRises,
                        std::string(kind == ArcKind::tap ? "A tap" : "A held jump") + fpsText(*arc) +
                            " counts as a jump, but the character never leaves the floor.",
                        arc->seen,
                        {"lastJumpHeight", 0.0001, limits::length}});
    return;
  }
}

}  // namespace

bool heightsDiffer(const Arc& right, const Arc& other) {
  return std::fabs(right.height - other.height) > heightTolerance(right, other);
}

ExpectedRange expectedHeight(const Arc& right, const Arc& wrong) {
  const double margin = heightTolerance(right, wrong);
  const auto rounded = [](double height) { return std::round(height * 1e4) / 1e4; };
  return {"lastJumpHeight", rounded(std::max(0.0, right.height - margin)), rounded(right.height + margin)};
}

std::optional<Finding> compareAcrossRates(const Arc& usual, const Arc& other, Cause cause) {
  if (!heightsDiffer(usual, other)) return std::nullopt;
  const auto [right, wrong] = usual.height > 0 ? std::tie(usual, other) : std::tie(other, usual);
  return heightFinding(
      Property::rateDependentHeight, cause,
      "A standing jump " + riseText(wrong) + fpsText(wrong) + ", but " + riseText(right) + fpsText(right) + '.', right,
      wrong);
}

void compareHeights(ControllerUnderTest& controller, const std::vector<const RateReport*>& rates, Results& results) {
  std::vector<const Arc*> standing;
  for (const RateReport* rate : rates) {
    if (const Arc* arc = rate->arc(ArcKind::standing))
      standing.insert(rate->profile.fps == 60 ? standing.begin() : standing.end(), arc);
  }
  const bool rises = std::any_of(standing.begin(), standing.end(), [](const Arc* arc) { return arc->height > 0; });
  for (const RateReport* rate : rates) {
    compareKinds(*rate, results);
    checkRising(controller, *rate, rises, results);
  }
  for (std::size_t usual = 0; usual < standing.size(); ++usual) {
    for (std::size_t other = usual + 1; other < standing.size(); ++other)
      results.add(compareAcrossRates(*standing[usual], *standing[other], Cause::standing));
  }
}

std::optional<Finding> tryHolds(ControllerUnderTest& controller, const RateReport& rate, int tries) {
  const Arc* full = rate.arc(ArcKind::standing);
  if (full == nullptr) return std::nullopt;
  const int rise = rate.riseFrames();
  std::vector<int> holds;
  for (int held = 1 + rate.profile.slack; held <= rise + 1; held += 1 + rise / tries) holds.push_back(held);
  const std::vector<std::optional<Arc>> flown = measureHolds(controller, rate.profile, holds, rise);
  std::size_t highest = 0;
  const Arc* higher = nullptr;
  for (std::size_t i = 0; i <= flown.size(); ++i) {
    const Arc* arc = i == flown.size() ? full : flown[i] ? &*flown[i] : nullptr;
    if (arc == nullptr) continue;
    if (higher == nullptr || arc->height >= higher->height) {
      highest = i;
      higher = arc;
    } else if (heightsDiffer(*higher, *arc)) {
      const std::string message =
          "A longer hold gives a lower jump: held " + (arc == full ? "to the end" : "for " + framesText(holds[i])) +
          " it " + riseText(*arc) + ", but held for " + framesText(holds[highest]) + " it " + riseText(*higher) + '.';
      // A release that adds speed lifts a jump somewhat above the full one. Any other fault lowers the longer hold.
      const bool isBoosted =
          higher->height > full->height && higher->height < 2 * full->height && heightsDiffer(*full, *higher);
      const ExpectedRange expected =
          isBoosted ? ExpectedRange{"lastJumpHeight", 0, expectedHeight(*full, *higher).max}
                    : ExpectedRange{"lastJumpHeight", expectedHeight(*higher, *arc).min, limits::length};
      return Finding{Property::unevenHeight, Cause::held, message, (isBoosted ? higher : arc)->seen, expected};
    }
  }
  return std::nullopt;
}

}  // namespace feelsim::audit
