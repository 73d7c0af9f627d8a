// The properties that one script can break. Where a script can be read in two ways, the controller is let off.
#pragma once

#include <map>
#include <string_view>

#include "feelsim/analysis/audit/profile.hpp"

namespace feelsim::audit {

enum class Property {
  phantomJump,
  doubleFire,
  extraJump,
  eatenOnGround,
  stalePress,
  unstableWindow,
  rateDependentWindow,
  wrongWindow,
  wrongLatency,
};
inline constexpr int propertyCount = static_cast<int>(Property::wrongLatency) + 1;

/// Such as "phantom-jump".
std::string_view nameOf(Property property);

struct Violation {
  Property property = Property::phantomJump;
  int frame = 0;          ///< Of the jump, or of the eaten press's arrival.
  int press = 0;          ///< The frame of the last press before it.
  bool lingered = false;  ///< The ground was still sensed after the take-off before it.
};

std::vector<Violation> judge(const Observation& seen, const Profile& profile);

struct Witness {
  Observation seen;
  Profile profile;
};

/// The shortest script so far that breaks each property.
using Witnesses = std::map<Property, Witness>;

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
