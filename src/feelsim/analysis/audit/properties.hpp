// The properties that one script can break. Where a script can be read in two ways, the controller is let off.
#pragma once

#include <map>
#include <utility>

#include "feelsim/analysis/audit/finding.hpp"
#include "feelsim/analysis/audit/profile.hpp"

namespace feelsim::audit {

/// One place in a script at which the controller broke a property.
struct Violation {
  Property property = Property::phantomJump;
  Cause cause = Cause::standing;
  int frame = 0;   ///< Of the jump, or of the eaten press's arrival.
  int press = 0;   ///< The frame of the last press before it.
  int second = 0;  ///< Of an extra jump: how long after the last ground the flight's second jump came.

  std::pair<Property, Cause> kind() const { return {property, cause}; }
};

std::vector<Violation> findViolations(const ProbeResult& seen, const ControllerProfile& profile);

/// A script that breaks a property, kept until it is shrunk into a finding.
struct Counterexample {
  ProbeResult seen;
  ControllerProfile profile;
  std::size_t others = 0;  ///< Violations of other kinds in it.
};

/// For each kind of violation, the script with the fewest of other kinds, and of those the shortest.
using Counterexamples = std::map<std::pair<Property, Cause>, Counterexample>;

/// Runs probes at one frame rate and checks every result against all the properties, whatever the probe was sent for.
/// It keeps the best counterexample of each kind, so that measuring a window also looks for faults.
class PropertyChecker {
 public:
  PropertyChecker(ControllerUnderTest& controller, const ControllerProfile& profile, Counterexamples& counterexamples)
      : controller_(&controller), profile_(profile), counterexamples_(&counterexamples) {}

  std::vector<ProbeResult> check(std::vector<Probe> probes);
  const ControllerProfile& profile() const { return profile_; }

 private:
  ControllerUnderTest* controller_;
  ControllerProfile profile_;
  Counterexamples* counterexamples_;
};

struct Coverage {
  int exhaustiveFrames = 0;  ///< Every pattern of floor and button this long was tried.
  int randomScripts = 0;
};

/// Looks for scripts that break a property: aimed ones, every short one, then random longer ones.
/// The short scripts take up to about `frameBudget` frames, and the random ones as many again. Each script
/// counts as `scriptCost` frames more than it has.
Coverage searchScripts(PropertyChecker& checker, int frameBudget, int scriptCost, std::uint64_t seed);

}  // namespace feelsim::audit
