// What `audit` prints, draws and saves.
#pragma once

#include <filesystem>
#include <vector>

#include "feelsim/analysis/twin/twin.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

void writeAuditText(TextSink& out, const audit::Report& report);

/// The windows, the arcs and any twin on one page.
void writeAuditSvg(TextSink& out, const audit::Report& report, const std::optional<twin::Twin>& twin);

/// `config` goes into each finding's scenario.
void writeAuditJson(TextSink& out, const audit::Report& report, const Assignments& config,
                    const std::optional<twin::Twin>& twin);

/// Saves each finding as a scenario, and `withNotes` each note. It replaces only its own earlier files. Returns the
/// paths.
std::vector<std::filesystem::path> saveFindings(const std::filesystem::path& folder, const audit::Report& report,
                                                const Assignments& config, bool withNotes);

}  // namespace feelsim
