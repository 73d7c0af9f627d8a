// What `tune` prints and saves.
#pragma once

#include "feelsim/analysis/tune/tuning.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

void writeTuningText(TextSink& out, const Tuning& tuning);
void writeTuningJson(TextSink& out, const Tuning& tuning);

/// A panel for each window: the timing errors, the background, and the window now and as advised.
void writeTuningSvg(TextSink& out, const Tuning& tuning);

/// A settings file with the advised windows, and the other settings that the advice was worked out with.
void writeTuningConfig(TextSink& out, const Tuning& tuning);

}  // namespace feelsim
