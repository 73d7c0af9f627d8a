// Says in plain words how a trace differs from its golden file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/analysis/diff/trace_lines.hpp"
#include "feelsim/script/input/script.hpp"
#include "feelsim/script/run/metrics.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// A frame that both traces have, with a different token in each.
struct ChangedFrame {
  std::size_t run = 0;  ///< The run's index among the current runs.
  Frame frame = 0;
  std::string golden;
  std::string now;
};

/// One way in which a trace differs from its golden file. The text is printable, and does not grow with the trace.
struct TraceDifference {
  std::string summary;
  std::vector<std::string> excerpt = {};
  std::optional<ChangedFrame> frame = {};
};

/// Compares `now`, the trace of runs with these `labels`, with `golden`, which may be any bytes. Returns no difference
/// only if the bytes are equal.
std::vector<TraceDifference> diffTraces(std::string_view golden, std::string_view now,
                                        const std::vector<RunLabel>& labels);

/// Checks a run against its `expect`, and returns a printable line for each expectation that fails. A column without a
/// value fails every expectation.
std::vector<std::string> unmetExpectations(const RunSpec& run, const Metrics& metrics);

}  // namespace feelsim
