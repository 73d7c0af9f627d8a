// Finds jumps that go missing or change, by playing the drills in every variation.
#pragma once

#include "feelsim/analysis/audit/variations.hpp"

namespace feelsim::audit {

/// A variation that went otherwise than its plain drill.
struct Difference {
  Variation variation;
  Deviation deviation;

  /// Turns the difference into a finding. A jump too many is always an `extraJump`, whatever `property` says.
  Finding finding(Property property, Cause cause, bool isNote, const std::string& remark = "") const;
};

/// Plays each drill plainly, and keeps those that the game plays as its measured settings say. Only their variations
/// can be judged.
class DrillPlayer {
 public:
  /// Plays the plain drills, and adds a finding to `results` if one of them lacks a jump.
  DrillPlayer(ControllerUnderTest& controller, const RateReport& rate, Results& results);

  /// Returns the drills that were kept, with a jump from standing first. The list is empty if no jump from standing
  /// went as it should.
  const std::vector<Drill>& drills() const { return drills_; }

  std::vector<Difference> play(const std::vector<Variation>& variations) const;
  Variation after(const Past& past, const Drill& drill) const;

  ControllerUnderTest& controller() const { return controller_; }
  const RateReport& rate() const { return rate_; }

 private:
  ControllerUnderTest& controller_;
  const RateReport& rate_;
  DrillJudge judge_;
  std::vector<Drill> drills_;
  std::map<std::pair<Takeoff, HoldLength>, std::optional<Arc>> arcs_;
};

/// Repeats the drills after other histories, and tries an air jump at many moments. With `hasFields`, the game is told
/// of walls, springs and respawns.
void tryHistories(const DrillPlayer& player, bool hasFields, int moments, Results& results);

/// Repeats the drills with left, right, a wall and each of `keys`, at `inFlight` moments of the jump and some more
/// around it. Returns the keys that could be tried.
std::vector<std::string> tryDisturbances(const DrillPlayer& player, const std::vector<std::string>& keys, bool hasWalls,
                                         int inFlight, Results& results);

}  // namespace feelsim::audit
