// The properties that one script can break. Where a script can be read in two ways, the controller is let off.
#pragma once

#include <map>
#include <utility>

#include "feelsim/analysis/audit/finding.hpp"
#include "feelsim/analysis/audit/profile.hpp"

namespace feelsim::audit {

struct Violation {
  Property property = Property::phantomJump;
  Cause cause = Cause::standing;
  int frame = 0;   ///< Of the jump, or of the eaten press's arrival.
  int press = 0;   ///< The frame of the last press before it.
  int second = 0;  ///< Of an extra jump: how long after the last ground the flight's second jump came.

  std::pair<Property, Cause> kind() const { return {property, cause}; }
};

std::vector<Violation> judge(const Observation& seen, const Profile& profile);

struct Witness {
  Observation seen;
  Profile profile;
  std::size_t others = 0;  ///< Violations of other kinds in it.
};

/// For each kind of violation, the script with the fewest of other kinds, and of those the shortest.
using Witnesses = std::map<std::pair<Property, Cause>, Witness>;

/// Runs scripts at one rate, and judges every one of them whatever it was sent for.
class Examiner {
 public:
  Examiner(Subject& subject, const Profile& profile, Witnesses& witnesses)
      : subject_(&subject), profile_(profile), witnesses_(&witnesses) {}

  std::vector<Observation> examine(std::vector<Probe> probes);
  const Profile& profile() const { return profile_; }

 private:
  Subject* subject_;
  Profile profile_;
  Witnesses* witnesses_;
};

}  // namespace feelsim::audit
