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
  ProbeResult seen;  ///< It ends where that part does.
};

/// The distances at one frame rate. A jump that did not happen has none.
struct Distances {
  double fps = 60;
  double lag = 0;  ///< The seconds by which a key may act late.
  std::vector<Distance> all;

  const Distance* find(DistanceKind kind) const;
};

/// At each of these rates, unless the character does not move across. `airTime` is about that of a held jump, in
/// seconds.
std::vector<Distances> measureDistances(ControllerUnderTest& controller, const std::vector<ControllerProfile>& profiles,
                                        double airTime, Results& results);

/// Empty unless a distance varies with the rate. The first rate is taken to be right. A jump that is higher
/// at one rate is longer too, so jumps are compared only if their `heightsAgree`.
std::optional<Finding> compareDistances(const std::vector<Distances>& rates, bool heightsAgree);

}  // namespace feelsim::audit
