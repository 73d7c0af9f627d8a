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
  std::optional<std::uint32_t> frames;  ///< By which a motion was too slow, or for which a short charge was held.
  std::string clause;
};

struct CommandFacts {
  std::vector<std::string> matched;  ///< The winner first.
  std::vector<NearMiss> misses;      ///< The nearest first.
  std::vector<std::string> clauses;  ///< For the press's sentence.
};

CommandFacts readCommandFacts(const RunTimeline& run, PressId id);

std::string_view nameOf(MissKind kind);

}  // namespace feelsim
