#include "feelsim/analysis/audit/findings.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

/// Games differ by a frame in when a jump starts to move and when a release is seen.
double tolerance(const Arc& right, const Arc& other) {
  return std::max({0.05 * std::max(right.height, other.height), 1.001 * std::max(right.firstStep, other.firstStep)});
}

bool differ(const Arc& right, const Arc& other) {
  return std::fabs(right.height - other.height) > tolerance(right, other);
}

std::string heightText(const Arc& arc) { return formatRounded(arc.height, arc.height < 10 ? 2 : 1); }

Finding heightFinding(Property property, Cause cause, std::string message, const Arc& right, const Arc& wrong) {
  const double margin = tolerance(right, wrong);
  const auto rounded = [](double height) { return std::round(height * 1e4) / 1e4; };
  return {property,
          cause,
          std::move(message),
          wrong.seen,
          {"lastJumpHeight", rounded(std::max(0.0, right.height - margin)), rounded(right.height + margin)}};
}

const Arc* findArc(const RateReport& rate, ArcKind kind) {
  const auto found = std::find_if(rate.arcs.begin(), rate.arcs.end(), [&](const Arc& arc) { return arc.kind == kind; });
  return found == rate.arcs.end() ? nullptr : &*found;
}

void compareKinds(const RateReport& rate, std::vector<Finding>& findings) {
  const auto compare = [&](ArcKind rightKind, ArcKind kind, Cause cause, const std::string& name,
                           const std::string& rightName) {
    const Arc* right = findArc(rate, rightKind);
    const Arc* arc = findArc(rate, kind);
    if (right == nullptr || arc == nullptr || !differ(*right, *arc)) return;
    const Arc* full = findArc(rate, ArcKind::buffered);
    const bool isUncut = kind == ArcKind::bufferedTap && full != nullptr && !differ(*full, *arc);
    // Where taps are never cut short, this is only the buffered jump's own height again.
    if (isUncut && !differ(rate.arcs.front(), *right)) return;
    findings.push_back(
        heightFinding(Property::unevenHeight, cause,
                      name + " rises " + heightText(*arc) + ", but " + rightName + ' ' + heightText(*right) + '.' +
                          (isUncut ? " A release that comes before the landing does not cut the jump short." : ""),
                      *right, *arc));
  };
  compare(ArcKind::standing, ArcKind::buffered, Cause::buffer, "A buffered jump", "a standing one");
  compare(ArcKind::standing, ArcKind::coyote, Cause::coyote, "A jump in coyote time", "a standing one");
  compare(ArcKind::tap, ArcKind::bufferedTap, Cause::bufferedTap, "A buffered tap", "a plain tap");
}

}  // namespace

std::optional<Finding> compareAcrossRates(const Arc& usual, const Arc& other, Cause cause) {
  if (!differ(usual, other)) return std::nullopt;
  const auto atRate = [](const Arc& arc) {
    return heightText(arc) + " at " + formatNumber(arc.seen.probe.fps) + " fps";
  };
  return heightFinding(Property::rateDependentHeight, cause,
                       "A standing jump rises " + atRate(other) + ", but " + atRate(usual) + '.', usual, other);
}

std::vector<Finding> compareHeights(const std::vector<RateReport>& rates) {
  std::vector<Finding> findings;
  std::vector<const Arc*> standing;
  for (const RateReport& rate : rates) {
    if (rate.arcs.empty()) continue;
    compareKinds(rate, findings);
    standing.insert(rate.profile.fps == 60 ? standing.begin() : standing.end(), &rate.arcs.front());
  }
  for (std::size_t usual = 0; usual < standing.size(); ++usual) {
    for (std::size_t other = usual + 1; other < standing.size(); ++other) {
      if (auto finding = compareAcrossRates(*standing[usual], *standing[other], Cause::standing))
        findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

}  // namespace feelsim::audit
