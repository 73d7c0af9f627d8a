// The `trace` format, which golden files hold, and the `report` format.
#pragma once

#include <string_view>

#include "feelsim/base/text_sink.hpp"
#include "feelsim/script/run/frame_events.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// A run that has been simulated.
struct FinishedRun {
  const Scenario& scenario;
  const RunSpec& spec;
  const Trial& trial;
  const Outcome& outcome;
};

/// The run's trace line, then a line for each of the scenario's `show`, as "[label] name: ...".
void writeTrace(TextSink& out, const FinishedRun& run, const TokenStyle& style = {});

inline constexpr std::string_view defaultLegend = "*press ^jump";
void writeReportTitle(TextSink& out, const Scenario& scenario);
void writeReport(TextSink& out, const FinishedRun& run, std::string_view legend, const TokenStyle& style = {});

}  // namespace feelsim
