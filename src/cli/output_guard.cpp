#include "cli/output_guard.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/file/protected_inputs.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/report/solve/solve_writer.hpp"

namespace feelsim::cli {
namespace {

/// Opens the file that `output` would replace. Returns nothing if replacing it would lose nothing.
std::optional<TextSource> contentOf(const std::string& output, const std::string& option) {
  std::error_code missing;
  if (output == "-" || !std::filesystem::is_regular_file(pathFromText(output), missing)) return std::nullopt;
  requireNotInput(output, option);
  TextSource source = TextSource::inspect(output);
  if (trim(source.peek()).empty()) return std::nullopt;
  return source;
}

}  // namespace

void requireTitled(const std::string& output, std::string_view title, const char* kind) {
  std::optional<TextSource> content = contentOf(output, "-o");
  if (!content) return;
  bool isOwn = false;
  scanJsonMembers(*content, [&](std::string_view key, JsonKind /*kind*/, std::string_view text) {
    isOwn = key == "title" && text.starts_with(title);
    return !isOwn;
  });
  if (!isOwn) throw Error("-o", inQuotes(output) + " is not " + kind + ", so it was kept; choose another name");
}

void requireFolderName(const std::string& output) {
  const std::filesystem::path path = pathFromText(output);
  std::error_code missing;
  const bool isFile = std::filesystem::exists(path, missing) && !std::filesystem::is_directory(path, missing);
  if (output.empty() || output == "-" || isFile || path.extension() == ".json")
    throw Error("-o", "each test is saved as a file of its own; give a folder, such as scenarios");
}

std::string plainFileName(std::string text) {
  const auto isAwkward = [](char c) { return std::string_view(R"( /\:*?"<>|#)").find(c) != std::string_view::npos; };
  std::replace_if(text.begin(), text.end(), isAwkward, '-');
  return withoutDeviceName(text);
}

void requireRecordingReplaceable(const std::string& output) { requireTitled(output, recordingTitle, "a recording"); }

void requirePressTestReplaceable(const std::string& output) {
  requireTitled(output, pressTestTitle, "a test that explain saved");
}

void requireRouteReplaceable(const std::string& output) {
  std::optional<TextSource> content = contentOf(output, "-o");
  if (!content || isSavedRoute(*content)) return;
  throw Error("-o", inQuotes(output) + " is not a route that solve saved, so it was kept; give the route another name");
}

Assignments requireSettingsReplaceable(const std::string& output, const std::string& option) {
  std::optional<TextSource> content = contentOf(output, option);
  if (!content) return {};
  try {
    Warnings unused;
    const JsonDocument document = parseJson(*content);
    return readConfig(JsonValue(document), unused);
  } catch (const Error&) {
    throw Error(
        option,
        inQuotes(output) + " cannot be read as settings, so it was kept; choose another name, such as new.config.json");
  }
}

void requirePlotName(const std::optional<std::string>& plot, const std::optional<std::string>& output) {
  if (!plot) return;
  const std::filesystem::path path = pathFromText(*plot).lexically_normal();
  if (path.has_extension() && !asciiLower(*plot).ends_with(".svg")) {
    throw Error("--plot", "the picture is an SVG; give " + inQuotes(*plot) + " the ending .svg");
  }
  if (output && pathFromText(*output).lexically_normal() == path) {
    throw Error("--plot", "-o writes to that file; give the picture one of its own");
  }
}

void requireSettingsKept(const std::string& output, std::string_view config) {
  const Assignments before = requireSettingsReplaceable(output, "-o");
  Warnings unused;
  TextSource text = TextSource::fromMemory(output, config);
  const JsonDocument document = parseJson(text);
  const Assignments after = readConfig(JsonValue(document), unused);
  for (const Assignment& old : before) {
    if (findAssignment(after, *old.setting) != nullptr) continue;
    const Setting& setting = *old.setting;
    const bool isDefault = setting.type != SettingType::actions &&
                           formatSetting(setting, old.value) == formatSetting(setting, setting.load(Settings()));
    if (isDefault) continue;
    throw Error("-o", inQuotes(output) + " would lose its " + setting.name +
                          "; save under another name, and copy the windows over");
  }
}

}  // namespace feelsim::cli
