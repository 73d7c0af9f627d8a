// Keeps -o from costing the user a file that they meant to read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim::cli {

/// Throws `Error` if `output` is one of `inputs`, under any name.
void requireInputsKept(const std::optional<std::string>& output, const std::vector<std::string>& inputs);

/// Throws `Error` if `output` is a scenario, a recording, or a settings file with a setting that `config` lacks.
void requireSettingsKept(const std::string& output, std::string_view config);

/// Throws `Error` unless `plot` names an SVG file that is not `output`.
void requirePlotName(const std::optional<std::string>& plot, const std::optional<std::string>& output);

}  // namespace feelsim::cli
