// Looks for scripts that break a property: aimed ones, every short one, then random longer ones.
#pragma once

#include "feelsim/analysis/audit/judge.hpp"

namespace feelsim::audit {

struct Coverage {
  int exhaustiveFrames = 0;  ///< Every pattern of floor and button this long was tried.
  int randomScripts = 0;
};

/// The short scripts take up to about `frameBudget` frames, and the random ones as many again. Each script
/// counts as `scriptCost` frames more than it has.
Coverage searchScripts(Examiner& examiner, int frameBudget, int scriptCost, std::uint64_t seed);

}  // namespace feelsim::audit
