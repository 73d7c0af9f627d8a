// The output of `cover`, as text and as JSON.
#pragma once

#include "feelsim/analysis/suite/cover.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// Writes a table for each source of values, then what could not be decided or changed, and the totals.
void writeCoverageText(TextSink& out, const suite::Coverage& coverage);

std::string coverageJson(const suite::Coverage& coverage);

}  // namespace feelsim
