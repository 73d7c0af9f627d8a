// Keeps a saved route or settings file from replacing a file of another kind. `AtomicFile` guards the inputs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::cli {

/// Throws `Error` if `output` holds anything but a route that `solve` saved.
void requireRouteReplaceable(const std::string& output);

/// The titles by which `record` and `explain` know their own files begin like this.
inline constexpr std::string_view recordingTitle = "Recorded play";
inline constexpr std::string_view pressTestTitle = "Lost press: ";

/// Throws `Error` if `output` holds anything but a scenario whose title begins like this, which is `kind`.
void requireTitled(const std::string& output, std::string_view title, const char* kind);

/// Throws `Error` if `output` is a file, or is named like one.
void requireFolderName(const std::string& output);

/// With a dash for each character that some file system or shell would trip over.
std::string plainFileName(std::string text);

/// Each throws `Error` if `output` holds anything but what that command saved.
void requireRecordingReplaceable(const std::string& output);
void requirePressTestReplaceable(const std::string& output);

/// Throws `Error` at `option` if `output` holds anything but settings. Returns those.
Assignments requireSettingsReplaceable(const std::string& output, const std::string& option);

/// The same, and also if `output` has a setting that `config` lacks.
void requireSettingsKept(const std::string& output, std::string_view config);

/// Throws `Error` unless `plot` names an SVG file that is not `output`.
void requirePlotName(const std::optional<std::string>& plot, const std::optional<std::string>& output);

}  // namespace feelsim::cli
