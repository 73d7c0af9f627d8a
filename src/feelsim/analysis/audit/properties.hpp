// The properties that one script can break. Where a script can be read in two ways, no fault is reported.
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
  int frame = 0;   ///< The frame of the jump, or of the eaten press's arrival.
  int press = 0;   ///< The frame of the last press up to `frame`.
  int second = 0;  ///< For an extra jump, the frames from the last ground to the flight's second jump.

  std::pair<Property, Cause> kind() const { return {property, cause}; }
};

std::vector<Violation> findViolations(const ProbeResult& seen, const ControllerProfile& profile);

/// A script that breaks a property, kept until it is shrunk into a finding.
struct Counterexample {
  ProbeResult seen;
  ControllerProfile profile;
  std::size_t others = 0;  ///< How many violations of other kinds the script has.
};

/// The best script for each kind of violation. It has the fewest violations of other kinds, then the fewest changes of
/// floor and repeated presses, then the fewest frames.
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
