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
  std::optional<std::size_t> step;      ///< The first that was not entered, from 1.
  std::optional<std::uint32_t> frames;  ///< For which a short charge was held, or else by which the timing was off.
  std::string clause;
};

struct CommandFacts {
  std::vector<std::string> matched;  ///< The winner first.
  std::vector<NearMiss> misses;      ///< The nearest first.
  std::vector<std::string> clauses;  ///< For the press's sentence.
};

CommandFacts readCommandFacts(const RunTimeline& run, PressId id);

/// A sentence for each command that was broken off with no press to tell it of, without its full stop.
std::vector<std::string> describeBrokenCharges(const Trial& trial, const Outcome& outcome);

std::string_view nameOf(MissKind kind);

}  // namespace feelsim
