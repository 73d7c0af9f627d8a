// Lists the settings, presets and columns.
#pragma once

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

void writeSettingsText(TextSink& out);

/// The manual's tables.
void writeSettingsMarkdown(TextSink& out);
void writeSettingsJson(TextSink& out);

}  // namespace feelsim
