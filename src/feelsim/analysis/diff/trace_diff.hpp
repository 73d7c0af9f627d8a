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
  std::size_t run = 0;  ///< Among today's runs.
  Frame frame = 0;
  std::string golden;
  std::string now;
};

/// Its text is printable, and does not grow with the trace.
struct TraceDifference {
  std::string summary;
  std::vector<std::string> excerpt = {};
  std::optional<ChangedFrame> frame = {};
};

/// `golden` is any bytes. `now` is the trace of runs with these `labels`. Empty only if the bytes are equal.
std::vector<TraceDifference> diffTraces(std::string_view golden, std::string_view now,
                                        const std::vector<RunLabel>& labels);

/// Holds a run against its `expect`, and returns a printable line for each expectation that fails. A column without a
/// value meets none.
std::vector<std::string> unmetExpectations(const RunSpec& run, const Metrics& metrics);

}  // namespace feelsim
