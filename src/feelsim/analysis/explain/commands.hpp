// The commands' part of an explanation: which matched, why one won, and what a near miss lacked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/explain/timeline.hpp"

namespace feelsim {

struct NearMiss {
  std::string command;
  MissKind kind = MissKind::step;
  std::optional<std::size_t> step;      ///< The first step that was not entered, counted from 1.
  std::optional<std::uint32_t> frames;  ///< How long a short charge was held, or else by how much the timing was off.
  std::string clause;
};

struct CommandFacts {
  std::vector<std::string> matched;  ///< The commands that matched, with the winner first.
  std::vector<NearMiss> misses;      ///< The commands that nearly matched, with the nearest first.
  std::vector<std::string> clauses;  ///< Clauses to add to the press's sentence.
};

CommandFacts readCommandFacts(const RunTimeline& run, PressId id);

/// Returns a sentence, without its full stop, for each command that was broken off and has no press to explain it.
std::vector<std::string> describeBrokenCharges(const Trial& trial, const Outcome& outcome);

std::string_view nameOf(MissKind kind);

}  // namespace feelsim
