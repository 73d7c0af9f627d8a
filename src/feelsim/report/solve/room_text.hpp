// The phrases and closing lines that the table of verdicts and the comparison share.
#pragma once

#include "feelsim/analysis/solve/comparison.hpp"
#include "feelsim/base/text_table.hpp"

namespace feelsim::room_text {

using SolveRows = std::vector<std::vector<std::string>>;

std::string pointText(Point at);

std::string inputText(const solve::TimedInput& input);

/// "-" where every window is as wide as is measured.
std::string hardestText(const solve::Route& route);

/// Never "100%" or "0%" by rounding alone.
std::string percentText(double share);

std::string missText(const solve::NearestMiss& miss);

std::string groundText(const solve::Reachability& reach);

/// Where all rooms are levels of one project, its name would only fill the table.
std::string shortName(const solve::SolvedRoom& room, const std::vector<solve::SolvedRoom>& rooms);

std::string pairName(const solve::SolvedRoom& room, const solve::GoalResult& pair,
                     const std::vector<solve::SolvedRoom>& rooms, std::optional<std::size_t> pairs = {});

void writeRows(TextSink& out, const std::vector<std::pair<std::string, TextTable::Align>>& columns,
               const SolveRows& rows);

void writeConfirmations(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

/// What an empty-handed search does and does not show.
void writeCaveats(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

std::string trapText(const solve::TrapResult& trap);

void writeJourneys(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

}  // namespace feelsim::room_text
