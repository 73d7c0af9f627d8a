// Measures how far the character runs, slides and jumps, which should not depend on the frame rate.
#pragma once

#include "feelsim/analysis/audit/finding.hpp"
#include "feelsim/analysis/audit/profile.hpp"

namespace feelsim::audit {

/// `start` is the first third of a second with right held, and `run` the second second. `stop` is the slide after
/// letting go. A `runningJump` leaves at full speed, and a `steeredJump` from standing.
enum class DistanceKind { start, run, stop, runningJump, steeredJump };
std::string_view nameOf(DistanceKind kind);

/// How far the character moved across during one part of a script.
struct Distance {
  DistanceKind kind = DistanceKind::run;
  double length = 0;
  ProbeResult seen;  ///< The script, cut off where the measured part ends.
};

/// The distances at one frame rate. A jump that did not happen has no entry.
struct Distances {
  double fps = 60;
  double lag = 0;  ///< The seconds by which a key may act late.
  std::vector<Distance> all;

  const Distance* find(DistanceKind kind) const;
};

/// Measures the distances at the rate of each profile. Returns none if the character does not move across. `airTime` is
/// roughly the seconds that a held jump lasts.
std::vector<Distances> measureDistances(ControllerUnderTest& controller, const std::vector<ControllerProfile>& profiles,
                                        double airTime, Results& results);

/// Returns a finding if a distance varies with the frame rate. The first rate is taken to be right. A jump that is
/// higher at one rate is longer too, so jumps are compared only if their `heightsAgree`.
std::optional<Finding> compareDistances(const std::vector<Distances>& rates, bool heightsAgree);

}  // namespace feelsim::audit
