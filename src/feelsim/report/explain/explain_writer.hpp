// The output of `explain`, as text and as JSON.
#pragma once

#include "feelsim/analysis/explain/explain.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/replay/diagnosis.hpp"

namespace feelsim {

/// What `explain` was asked, and what it has found by replaying a scene.
struct PressFindings {
  std::optional<Frame> only;  ///< If set, only the presses on this frame are explained.
  replay::Diagnoses diagnoses;
};

/// Calls `take` for each press that is to be explained, the marked ones first.
void forEachExplanation(const FinishedRun& run, Runner& runner, const PressFindings& findings,
                        const std::function<void(const Explanation&)>& take);

/// Writes a line for each press, and then the run's totals. `runner` tries the suggestions.
void writeExplanation(TextSink& out, const FinishedRun& run, Runner& runner, const PressFindings& findings = {});

/// Writes the explanations of all runs as one JSON array, with a press on each line.
class ExplanationJsonWriter {
 public:
  explicit ExplanationJsonWriter(TextSink& out) : out_(&out) {}

  void add(const FinishedRun& run, Runner& runner, const PressFindings& findings = {});
  void finish();

 private:
  TextSink* out_;
  bool empty_ = true;
};

}  // namespace feelsim
