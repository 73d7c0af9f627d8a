// Solved rooms as text, as JSON, and as scenarios to replay.
#pragma once

#include "feelsim/analysis/solve/comparison.hpp"
#include "feelsim/base/text_sink.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim {

/// Returns a name made of the file, the level in it and the run's label.
std::string roomName(const Scenario& scenario, const RunSpec& run);

/// Describes the pair's verdict, with its leeway or the reason why it has no route.
std::string describePair(const solve::Solution& solution, const solve::GoalResult& pair);

std::string describeConfirmation(const solve::GameReplay& confirmation);

ScenarioDraft routeDraft(const solve::SolvedRoom& room, const solve::GoalResult& pair);

/// Whether a file has the title and the description that `routeDraft` gives.
bool isSavedRoute(TextSource& source);

/// Returns warnings about a solved room, such as missed goals, each as a sentence without its full stop.
std::vector<std::string> describeDoubts(const solve::Solution& solution, bool withTraps);

/// The table of verdicts. It prints each room's rows as soon as that room is solved.
class SolveTable {
 public:
  /// `rooms` need not be solved yet, and must outlive the table.
  SolveTable(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

  void writeRowsOf(const solve::SolvedRoom& room);

  /// Writes what goes under the table. Call it once all the rooms are in the table.
  void writeDetails();

 private:
  TextSink& out_;
  const std::vector<solve::SolvedRoom>& rooms_;
  TextTable table_;
  std::size_t rows_ = 0;
};

/// Writes the table of changes for `--against`. Every room must have a `before`.
void writeComparisonText(TextSink& out, const std::vector<solve::SolvedRoom>& rooms);

/// Writes a row for each press, with its place and how early and late it may come.
void writePressTable(TextSink& out, const std::vector<solve::TimedInput>& presses, std::string (*placeText)(Point));

std::string timedInputJson(const solve::TimedInput& input);

/// Writes the rooms as a JSON array. `others` are further rooms that are already JSON.
void writeSolveJson(TextSink& out, const std::vector<solve::SolvedRoom>& rooms, std::vector<std::string> others = {});

}  // namespace feelsim
