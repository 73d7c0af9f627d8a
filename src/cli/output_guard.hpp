// Keeps a saved route or settings file from replacing a file of another kind. `AtomicFile` guards the inputs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::cli {

/// Throws `Error` if `output` holds anything but a route that `solve` saved.
void requireRouteReplaceable(const std::string& output);

/// `record` and `explain` know their own files by titles that begin with these words.
inline constexpr std::string_view recordingTitle = "Recorded play";
inline constexpr std::string_view pressTestTitle = "Lost press: ";

/// Throws `Error` if `output` holds anything but a scenario whose title begins with `title`. The message calls such a
/// scenario `kind`.
void requireTitled(const std::string& output, std::string_view title, const char* kind);

/// Throws `Error` if `output` is a file, or is named like one.
void requireFolderName(const std::string& output);

/// Returns `text` with a dash for each character that some file system or shell would trip over.
std::string plainFileName(std::string text);

/// These throw `Error` if `output` holds anything but a file that `record` or `explain`, respectively, saved.
void requireRecordingReplaceable(const std::string& output);
void requirePressTestReplaceable(const std::string& output);

/// Returns the settings that `output` holds. Throws `Error` at `option` if it holds anything else.
Assignments requireSettingsReplaceable(const std::string& output, const std::string& option);

/// Throws `Error` if `output` holds anything but settings, or has a changed setting that `config` lacks.
void requireSettingsKept(const std::string& output, std::string_view config);

/// Throws `Error` unless `plot` names an SVG file that is not `output`.
void requirePlotName(const std::optional<std::string>& plot, const std::optional<std::string>& output);

}  // namespace feelsim::cli
