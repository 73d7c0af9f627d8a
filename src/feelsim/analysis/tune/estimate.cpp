#include "feelsim/analysis/tune/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace feelsim {
namespace {

/// Standard deviations to each side that hold nine results in ten.
constexpr double deviations = 1.645;

/// Sums over a stretch of gaps: those above `after`, up to `last`.
class GapSums {
 public:
  explicit GapSums(const GapCounts& counts) {
    std::partial_sum(counts.presses.begin(), counts.presses.end(), std::back_inserter(presses_));
    std::partial_sum(counts.chances.begin(), counts.chances.end(), std::back_inserter(chances_));
  }

  double presses(int after, int last) const { return upTo(presses_, last) - upTo(presses_, after); }
  double chances(int after, int last) const { return upTo(chances_, last) - upTo(chances_, after); }
  int widest() const { return static_cast<int>(presses_.size()) - 1; }

  /// By how many standard deviations presses come more often up to `middle` than beyond it.
  double dropAfter(int after, int middle) const {
    const double all = presses(after, widest());
    const double share = chances(after, middle) / std::max(chances(after, widest()), 1.0);
    const double variance = all * share * (1 - share);
    return variance > 0 ? (presses(after, middle) - all * share) / std::sqrt(variance) : 0;
  }

 private:
  static double upTo(const std::vector<double>& sums, int gap) {
    return gap < 0 || sums.empty() ? 0 : sums[std::min(static_cast<std::size_t>(gap), sums.size() - 1)];
  }

  std::vector<double> presses_;
  std::vector<double> chances_;
};

/// Unrelated presses come at an even rate, and aimed ones end at `reach`.
struct Background {
  int reach = 0;
  double rate = 0;
  double chances = 1;  ///< From which the rate was measured.
};

Background measuredBetween(const GapSums& sums, int reach, int after, int last) {
  const double chances = std::max(sums.chances(after, last), 1.0);
  return {reach, sums.presses(after, last) / chances, chances};
}

/// The smallest gap that leaves out no more than `1 - share` of the aimed presses. `lean` moves it by so many standard
/// deviations: of the background's noise, and if `withSampling`, of the luck in which presses were made.
std::optional<int> coveringGap(const GapSums& sums, const Background& background, double share, double lean = 0,
                               bool withSampling = false) {
  const auto [reach, rate, measured] = background;
  const double aimed = sums.presses(-1, reach) - rate * sums.chances(-1, reach);
  const double sampling = withSampling ? std::max(aimed, 0.0) * share * (1 - share) : 0;
  for (int gap = 0; gap <= reach; ++gap) {
    const double outside = share * sums.chances(gap, reach);
    const double inside = (1 - share) * sums.chances(-1, gap);
    const double noise =
        rate * (share * outside + (1 - share) * inside + (outside - inside) * (outside - inside) / measured);
    const double leftOut = sums.presses(gap, reach) - rate * sums.chances(gap, reach);
    if (leftOut + lean * std::sqrt(noise + sampling) <= (1 - share) * aimed + 1e-9) return gap;
  }
  return std::nullopt;
}

/// Every gap at which presses are taken to be aimed adds noise, so the reach is the shortest that lies well past the
/// estimate, and beyond which presses come as evenly as they do beyond `near`.
Background findBackground(const GapSums& sums, int near, double share) {
  // One or two far presses are as likely a bad miss as a sign of many unrelated ones.
  if (sums.presses(near, sums.widest()) < 3) return {near};
  for (int reach = 2; reach < near; ++reach) {
    const Background all = measuredBetween(sums, reach, reach, sums.widest());
    const double drop = sums.dropAfter(reach, near);
    if (drop >= 1 || reach < 1.7 * coveringGap(sums, all, std::max(share, 0.95)).value_or(reach) + 1) continue;
    // Where the far presses are after something else, the nearer gaps know better.
    return drop < -1.5 ? measuredBetween(sums, reach, reach, near) : all;
  }
  return measuredBetween(sums, near, near, sums.widest());
}

CoveringGap withInterval(const GapSums& sums, const Background& background, double share) {
  const int value = coveringGap(sums, background, share).value_or(0);
  const std::optional<int> high = coveringGap(sums, background, share, deviations, true);
  return {value, std::min(value, coveringGap(sums, background, share, -deviations, true).value_or(0)),
          high ? std::optional(std::max(*high, value)) : std::nullopt};
}

bool isBlurred(const GapSums& sums, const Background& background, int near, double share, double frameSeconds) {
  const double far = sums.presses(near, sums.widest());
  if (far == 0) return false;
  const int value = coveringGap(sums, background, share).value_or(0);
  int high = coveringGap(sums, background, share, deviations).value_or(background.reach);
  double tolerance = 2;
  // Far presses that are few, or that thin out, may be the tail of the aimed ones.
  if (far < 8 || sums.dropAfter(near, near * 3 / 2) > 1.5) {
    high = std::max(high, coveringGap(sums, {sums.widest()}, share).value_or(0));
    tolerance = 1;
  }
  const int low = coveringGap(sums, background, share, -deviations).value_or(0);
  return std::max(high - value, value - low) > std::max(1.0, std::round(tolerance / 60 / frameSeconds));
}

/// The gaps that can be seen end at `near`, or sooner where nearly all falls are shorter.
int longestSeen(const GapSums& sums, int near) {
  int gap = near;
  while (gap > 1 && sums.chances(gap - 1, gap) * 10 < sums.chances(0, 1)) --gap;
  return gap;
}

int nearFrames(TuningGoal goal, double frameSeconds) { return static_cast<int>(goal.near / frameSeconds + 0.01); }

/// The aimed presses' count, and the sums of their gaps and squared gaps in frames.
struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(const GapCounts& counts, int near, double sign) {
    const GapSums sums(counts);
    const Background background = findBackground(sums, near, 0.95);
    for (int gap = 0; gap <= background.reach; ++gap) {
      const double aimed = sums.presses(gap - 1, gap) - background.rate * sums.chances(gap - 1, gap);
      count += aimed;
      sum += aimed * gap * sign;
      squares += aimed * gap * gap;
    }
  }
};

}  // namespace

WindowEstimate estimateWindow(const TimingErrors& errors, TuningGoal goal, double frameSeconds) {
  const GapSums sums(errors.byFrame);
  const int near = nearFrames(goal, frameSeconds);
  const Background background = findBackground(sums, near, goal.share);
  Background inMilliseconds = background;
  inMilliseconds.reach = static_cast<int>(
      std::ceil(1000 * (background.reach < near ? (background.reach + 0.5) * frameSeconds : goal.near) - 1e-6));
  WindowEstimate estimate;
  estimate.reach = background.reach;
  estimate.background = background.rate;
  estimate.misses =
      std::max(0.0, sums.presses(-1, background.reach) - background.rate * sums.chances(-1, background.reach));
  estimate.unrelated = sums.presses(-1, near) - estimate.misses;
  estimate.blurred = isBlurred(sums, background, near, goal.share, frameSeconds);
  // An excess that chance alone could give is no sign that anything was aimed here.
  if (estimate.misses <= 2 * std::sqrt(background.rate * sums.chances(-1, background.reach))) {
    estimate.blurred = estimate.unrelated > 0;
    return estimate;
  }
  estimate.frames = withInterval(sums, background, goal.share);
  estimate.milliseconds = withInterval(GapSums(errors.byMillisecond), inMilliseconds, goal.share);
  const int seen = longestSeen(sums, near);
  estimate.atLimit = estimate.frames.value > seen * (background.rate > 0 || seen < near ? 0.7 : 0.9);
  return estimate;
}

std::optional<TimingSpread> landingSpread(const PlayerErrors& errors, TuningGoal goal, double frameSeconds) {
  Moments moments;
  moments.add(errors.early.byFrame, nearFrames(goal, frameSeconds), -1);
  moments.add(errors.afterLanding.byFrame, nearFrames(goal, frameSeconds), 1);
  if (moments.count < enoughMisses) return std::nullopt;
  const double mean = moments.sum / moments.count;
  const double variance = moments.squares / moments.count - mean * mean;
  if (variance < 0) return std::nullopt;
  return TimingSpread{mean * frameSeconds, std::sqrt(variance) * frameSeconds};
}

std::optional<double> ledgeSpread(const PlayerErrors& errors, TuningGoal goal, double frameSeconds) {
  Moments moments;
  moments.add(errors.late.byFrame, nearFrames(goal, frameSeconds), 1);
  if (moments.count < enoughMisses || moments.sum < moments.count) return std::nullopt;
  // The mean of a normal curve beyond half a frame is about 0.8 of its spread and a third of a frame.
  return (moments.sum / moments.count - 0.32) / 0.798 * frameSeconds;
}

}  // namespace feelsim
