// Turns what an audit saw into findings, each with a shrunk script and a message.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> buildFindings(ControllerUnderTest& controller, const Counterexamples& counterexamples,
                                   const std::vector<RateReport>& rates, int shrinkBudget);

/// Returns notes on what is worth knowing even of a sound controller: its air jumps, and a very long coyote time.
std::vector<Finding> designNotes(ControllerUnderTest& controller, const RateReport& rate);

/// Returns the finding for a frame rate at which no press on the ground gave a jump.
Finding findNoJump(ControllerUnderTest& controller, const ControllerProfile& profile);

/// Returns what a mended controller would give, if it should have one more jump from frame `from` on. Where other
/// faults add jumps, only the frame of the last jump is checked.
ExpectedRange withJumpAdded(const ProbeResult& seen, const ControllerProfile& profile, int from);

/// Returns what a mended controller would give, if it should lack the jump on frame `from`. That jump is one of
/// `excess` jumps that the fault adds.
ExpectedRange withJumpsRemoved(const ProbeResult& seen, const ControllerProfile& profile, int from, int excess);

/// Tries pauses, hit-stop, respawns and a long frame. A controller that ignores one of these altogether is not faulted
/// for that.
std::vector<Finding> tryInterruptions(ControllerUnderTest& controller, const RateReport& rate);

/// Throws the character with `bounce`, and finds what the jump button takes away from that.
void trySprings(ControllerUnderTest& controller, const RateReport& rate, Results& results);

/// Checks the controller against the stated values other than the windows, and names those that an audit cannot check.
void checkStatedValues(ControllerUnderTest& controller, const RateReport& rate, const Options& options,
                       Results& results);

}  // namespace feelsim::audit
