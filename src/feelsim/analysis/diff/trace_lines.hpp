// Reads the `trace` format back into runs. A golden file may have been edited, so any line may be wrong.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

using RunLabel = std::optional<std::string>;

/// `run "on"`, or "the run" if it has no label.
std::string runName(const RunLabel& label);

/// `run "on": ` to start a line with, or nothing.
std::string runPrefix(const RunLabel& label);

/// One run's lines, without their label.
struct RunLines {
  struct Line {
    std::string_view name;  ///< As in `show`. Empty for the trace itself.
    std::string_view words;
  };

  RunLabel label;
  std::vector<Line> lines;

  std::optional<std::string_view> find(std::string_view name) const;
};

/// A line that belongs to no run, or that its run has already.
struct StrayLine {
  std::size_t number = 0;
  std::string_view text;
  bool repeated = false;
};

struct TraceLines {
  std::vector<RunLines> runs;
  std::vector<StrayLine> strays;
};

/// The result points into `text`. A label may itself hold "] ", so `likelyLabels` settle where one ends.
TraceLines readTraceLines(std::string_view text, const std::vector<RunLabel>& likelyLabels);

}  // namespace feelsim
