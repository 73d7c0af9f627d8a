// From what an audit saw to its findings: each one shrunk, and put into words.
#pragma once

#include "feelsim/analysis/audit/audit.hpp"

namespace feelsim::audit {

std::vector<Finding> buildFindings(ControllerUnderTest& controller, const Counterexamples& counterexamples,
                                   const std::vector<RateReport>& rates, int shrinkBudget);

/// What is worth knowing of a sound controller: its air jumps, and a very long coyote time.
std::vector<Finding> designNotes(ControllerUnderTest& controller, const RateReport& rate);

/// What a mended controller gives, if it should have one jump more from frame `from` on. Where other faults add jumps,
/// only the last jump is held to it.
ExpectedRange withJumpAdded(const ProbeResult& seen, const ControllerProfile& profile, int from);

/// The same if it should lack the jump on frame `from`, which is one of `excess` that the fault adds.
ExpectedRange withJumpsRemoved(const ProbeResult& seen, const ControllerProfile& profile, int from, int excess);

/// Tries pauses, hit-stop, respawns and a long frame. A controller that takes no notice of one is not accused for it.
std::vector<Finding> tryInterruptions(ControllerUnderTest& controller, const RateReport& rate);

/// Finds jumps that should be equally high and are not, between the kinds of jump at each rate and between the rates.
std::vector<Finding> compareHeights(const std::vector<RateReport>& rates);

/// Empty unless two standing jumps differ. `usual` is taken to be right.
std::optional<Finding> compareAcrossRates(const Arc& usual, const Arc& other, Cause cause);

}  // namespace feelsim::audit
