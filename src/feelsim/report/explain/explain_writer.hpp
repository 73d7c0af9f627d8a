// The output of `explain`, as text and as JSON.
#pragma once

#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim {

/// A line a press, then the run's totals. `runner` tries the suggestions.
void writeExplanation(TextSink& out, const FinishedRun& run, Runner& runner);

/// One array over all runs, with a press on each line.
class ExplanationJsonWriter {
 public:
  explicit ExplanationJsonWriter(TextSink& out) : out_(&out) {}

  void add(const FinishedRun& run, Runner& runner);
  void finish();

 private:
  TextSink* out_;
  bool empty_ = true;
};

}  // namespace feelsim
