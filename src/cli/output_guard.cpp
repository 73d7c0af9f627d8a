#include "cli/output_guard.hpp"

#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/format/settings/config_reader.hpp"

namespace feelsim::cli {
namespace {

template <class Read>
bool readsWithoutError(const Read& read) {
  try {
    read();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void requireInputsKept(const std::optional<std::string>& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (output && std::filesystem::equivalent(pathFromText(input), pathFromText(*output), missing)) {
      throw Error("-o", inQuotes(input) + " is one of the files being read; give the output another name");
    }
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
  std::error_code missing;
  if (output == "-" || !std::filesystem::is_regular_file(pathFromText(output), missing)) return;
  Warnings unused;
  if (readsWithoutError([&] { readScenario(output, unused); })) {
    throw Error("-o", inQuotes(output) + " holds frames, not settings; choose another name, such as tuned.config.json");
  }
  Assignments before;
  if (!readsWithoutError([&] { before = readConfigFile(output, unused); })) return;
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
