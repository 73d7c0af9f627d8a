// An audit's report for people and for programs, and its findings as scenarios.
#pragma once

#include <filesystem>

#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/base/text_sink.hpp"

namespace feelsim {

void writeAuditText(TextSink& out, const audit::Report& report);

/// `config` is what the user gave, which each finding's scenario carries.
void writeAuditJson(TextSink& out, const audit::Report& report, const Assignments& config);

/// Saves each finding as PROPERTY.json, and returns the paths. A file of that name which is not a finding is kept,
/// and the finding gets a number. Throws `Error`.
std::vector<std::filesystem::path> saveFindings(const std::filesystem::path& folder, const audit::Report& report,
                                                const Assignments& config);

}  // namespace feelsim
