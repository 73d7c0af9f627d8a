// From what an audit saw to its findings: each one shrunk, and put into words.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> buildFindings(ControllerUnderTest& controller, const Counterexamples& counterexamples,
                                   const std::vector<RateReport>& rates, int shrinkBudget);

/// What is worth knowing of a sound controller: its air jumps, and a very long coyote time.
std::vector<Finding> designNotes(ControllerUnderTest& controller, const RateReport& rate);

/// For a rate at which no press on the ground has jumped.
Finding findNoJump(ControllerUnderTest& controller, const ControllerProfile& profile);

/// What a mended controller gives, if it should have one jump more from frame `from` on. Where other faults add jumps,
/// only the last jump is held to it.
ExpectedRange withJumpAdded(const ProbeResult& seen, const ControllerProfile& profile, int from);

/// The same if it should lack the jump on frame `from`, which is one of `excess` that the fault adds.
ExpectedRange withJumpsRemoved(const ProbeResult& seen, const ControllerProfile& profile, int from, int excess);

/// Tries pauses, hit-stop, respawns and a long frame. A controller that takes no notice of one is not accused for it.
std::vector<Finding> tryInterruptions(ControllerUnderTest& controller, const RateReport& rate);

/// Throws the character with `bounce`, and finds what the jump button takes away from that.
void trySprings(ControllerUnderTest& controller, const RateReport& rate, Results& results);

/// Holds the controller to the stated values that are no window, and names those that an audit cannot check.
void checkStatedValues(ControllerUnderTest& controller, const RateReport& rate, const Options& options,
                       Results& results);

}  // namespace feelsim::audit
