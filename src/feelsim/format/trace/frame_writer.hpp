// The formats with a line a frame: `jsonl` for programs and `table` for people.
#pragma once

#include "feelsim/format/trace/trace_writer.hpp"

namespace feelsim {

void writeFramesJson(TextSink& out, const FinishedRun& run);
void writeFramesTable(TextSink& out, const FinishedRun& run);

}  // namespace feelsim
