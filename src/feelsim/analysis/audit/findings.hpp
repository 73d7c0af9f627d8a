// From what an audit saw to its findings: each one shrunk, and put into words.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> drawFindings(Subject& subject, const Witnesses& witnesses, const std::vector<RateReport>& rates,
                                  int shrinkBudget);

/// What is worth knowing of a sound controller: its air jumps, and a very long coyote time.
std::vector<Finding> designNotes(Subject& subject, const RateReport& rate);

/// What a mended controller gives, if it should have one jump more from frame `from` on. Where other faults add jumps,
/// only the last jump is held to it.
SoundRange withJumpAdded(const Observation& seen, const Profile& profile, int from);

/// The same if it should lack the jump on frame `from`, which is one of `excess` that the fault adds.
SoundRange withJumpsRemoved(const Observation& seen, const Profile& profile, int from, int excess);

}  // namespace feelsim::audit
