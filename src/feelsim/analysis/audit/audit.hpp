// Measures a controller from the outside, and searches for inputs that break it.
#pragma once

#include <string>

#include "feelsim/analysis/audit/search.hpp"
#include "feelsim/analysis/audit/windows.hpp"

namespace feelsim::audit {

enum class Effort { quick, normal, thorough };

struct Plan {
  std::vector<double> rates{30, 60, 144};
  int groundLag = 0;
  Effort effort = Effort::normal;
  std::uint64_t seed = 1;
};

struct RateReport {
  Profile profile;
  Windows windows;
  Coverage coverage;
};

struct Finding {
  Property property = Property::phantomJump;
  std::string message;  ///< What is wrong, and its usual cause.
  Observation seen;
  FrameRange soundJumps;  ///< How many jumps the script gives once the fault is mended.
};

struct Report {
  Plan plan;
  std::vector<RateReport> rates;
  std::vector<Finding> findings;  ///< At most one a property, in the order of `Property`.
  int startTimes = 0;
  std::int64_t scripts = 0;
  std::int64_t frames = 0;
};

/// `settings` go to the runner, and the windows given among them are held against those measured.
Report auditController(Runner& runner, const Settings& settings, const Plan& plan);

}  // namespace feelsim::audit
