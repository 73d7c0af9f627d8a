// The phrases and closing lines that the table of verdicts and the comparison share.
#pragma once

#include "feelsim/analysis/solve/comparison.hpp"
#include "feelsim/base/text_table.hpp"

namespace feelsim::room_text {

using SolveRows = std::vector<std::vector<std::string>>;

std::string pointText(Point at);

std::string inputText(const solve::TimedInput& input);

/// Names the route's hardest input, or returns "-" if every window has the greatest width that is measured.
std::string hardestText(const solve::Route& route);

/// Formats a share as a percentage. Rounding alone never gives "100%" or "0%".
std::string percentText(double share);

std::string missText(const solve::NearestMiss& miss);

std::string groundText(const solve::Reachability& reach);

/// Returns the room's name, without the file's name if all rooms are levels of one file.
std::string shortName(const solve::SolvedRoom& room, const std::vector<solve::SolvedRoom>& rooms);

std::string pairName(const solve::SolvedRoom& room, const solve::GoalResult& pair,
                     const std::vector<solve::SolvedRoom>& rooms, std::optional<std::size_t> pairs = {});

void writeRows(TextSink& out, const std::vector<std::pair<std::string, TextTable::Align>>& columns,
               const SolveRows& rows);

/// Says what the figures of a table mean.
void writeLegend(TextSink& out, bool hasClearRate);

void writeConfirmations(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

/// Explains what the verdicts noRoute and gaveUp do and do not show, if any room has them.
void writeCaveats(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

std::string trapText(const solve::TrapResult& trap);

void writeJourneys(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

}  // namespace feelsim::room_text
