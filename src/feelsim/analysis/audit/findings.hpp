// From what an audit saw to its findings: each one shrunk, and put into words.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> drawFindings(Subject& subject, const Witnesses& witnesses, const std::vector<RateReport>& rates,
                                  int shrinkBudget);

/// What is worth knowing of a sound controller: its air jumps, and a very long coyote time.
std::vector<Finding> designNotes(Subject& subject, const RateReport& rate);

/// For a script that should have one jump more from frame `from` on, or for one that should lack the jump on frame
/// `from`, which with others makes `excess` violations. Where other faults add jumps, it looks only at the last.
SoundRange withJumpAdded(const Observation& seen, const Profile& profile, int from);
SoundRange withJumpsRemoved(const Observation& seen, const Profile& profile, int from, int excess);

}  // namespace feelsim::audit
