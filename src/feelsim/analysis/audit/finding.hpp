// What an audit can find, and the names under which users know it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feelsim/analysis/audit/probe.hpp"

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
  unevenHeight,
  rateDependentHeight,
  rateDependentDistance,
  missingJump,
  disturbedJump,
  airJump,
  longCoyote,
};

/// The circumstances that tell one fault of a property from another. Those that a player meets first are listed first.
enum class Cause {
  standing,
  held,
  unspent,
  unlimited,
  airJumps,
  afterTakeoff,
  lingeringGround,
  endlessCoyote,
  landing,
  betweenTicks,
  buffer,
  coyote,
  bufferedTap,
  frames,
  drawnRate,
  wall,
  hitStop,
  hitch,
  pause,
  respawn,
  spawn,
  tap,
  ledge,
  history,
  neverRises,
  stated,
  run,
  stop,
  runningJump,
  steering,
  spring,
  action,
};

/// Returns the name that users see, such as "phantom-jump" or "lingering-ground".
std::string_view nameOf(Property property);
std::string_view nameOf(Cause cause);

/// Every property's name, alone and with each cause.
std::vector<std::string> findingNames();

/// The range that a column should be in once the fault is mended. It becomes the saved scenario's `expect`.
struct ExpectedRange {
  std::string_view column = "jumps";
  double min = 0;
  double max = 0;
};

/// One fault of the controller, with a short script that shows it.
struct Finding {
  Property property = Property::phantomJump;
  Cause cause = Cause::standing;
  std::string message;  ///< What is wrong, and why where the evidence tells.
  ProbeResult seen;
  ExpectedRange expected;
  bool isNote = false;   ///< The behaviour is real, but the designer may have meant it.
  std::string key = {};  ///< The action or the stated setting, if that is the cause.

  /// Returns "PROPERTY-CAUSE", followed by "-KEY" if the finding has a key.
  std::string fullName() const;
};

/// What a part of the audit found, and what it could not try or tell, each as a sentence.
struct Results {
  std::vector<Finding> findings;
  std::vector<std::string> unmeasured;

  void add(std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
  }

  bool has(Property property, Cause cause) const;
};

}  // namespace feelsim::audit
