#include "web/session/entry.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/format/settings/config_reader.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/script/input/bindings.hpp"

namespace feelsim::web {
namespace {

/// A file can only say "half way left" with a stick, so each of left and right that was ever held less than fully
/// becomes an axis. Returns the bindings that turn those back.
BindingTable steerByAxes(Script& script) {
  BindingTable table;
  for (const std::string name : {"left", "right"}) {
    const Key key = findKey(script.keyNames, name).value_or(absentKey);
    const auto isOfKey = [&](const auto& item) { return item.key == key; };
    if (std::none_of(script.strengthChanges.begin(), script.strengthChanges.end(), isOfKey)) continue;
    const auto axis = static_cast<std::uint16_t>(script.axisNames.size());
    script.axisNames.push_back("steer" + name);
    table.sources[name] = {"steer" + name + ".positive"};
    HeldCursor held(script.heldChanges);
    FrameCursor strengths(script.strengthChanges);
    double strength = 1;
    double written = 0;
    for (Frame frame = 0; frame < script.frameCount(); ++frame) {
      strengths.upTo(frame, [&](const StrengthChange& change, std::size_t /*index*/) {
        if (isOfKey(change)) strength = change.strength;
      });
      const double value = held.at(frame).has(key) ? strength : 0;
      if (std::exchange(written, value) != value) script.sourceChanges.push_back({frame, axis, true, value});
    }
    std::erase_if(script.presses, isOfKey);
    std::erase_if(script.heldChanges, isOfKey);
  }
  std::stable_sort(script.sourceChanges.begin(), script.sourceChanges.end(),
                   [](const SourceChange& a, const SourceChange& b) { return a.frame < b.frame; });
  return table;
}

}  // namespace

Assignments withoutRetiming(Assignments config) {
  std::erase_if(config, [](const Assignment& one) {
    const std::string& name = settingTable()[settingIndex(*one.setting)].name;
    return name == "bindings" || name == "pressPerSource" || name.starts_with("stick.") || name == "shift" ||
           name == "tickRate" || name == "maxFrameTime";
  });
  return config;
}

ScenarioDraft draftOfActions(Script script, Assignments config) {
  ScenarioDraft draft{{}, {}, std::move(script), withoutRetiming(std::move(config)), {}};
  draft.script.axisNames.clear();
  draft.script.sourceChanges.clear();
  BindingTable table = steerByAxes(draft.script);
  if (table.sources.empty()) return draft;
  draft.config.push_back({&settingNamed("bindings"), std::make_shared<const BindingTable>(std::move(table)), "play"});
  draft.config.push_back({&settingNamed("stick.deadZone"), 0.0, "play"});
  return draft;
}

std::string configFileOf(const Assignments& config) { return configFile(givenSettings(config)); }

std::string fileJson(std::string_view text) {
  std::string json = "\"";
  for (const std::string_view line : split(text, "\n")) {
    const std::string quoted = jsonString(line);
    json.append(quoted, 1, quoted.size() - 2) += "\\n";
  }
  json.resize(json.size() - 2);
  return json + '"';
}

std::string entryJson(const Entry& entry) {
  return JsonObject()
      .raw("scenario", fileJson(scenarioJson(draftOfActions(entry.script, {}))))
      .raw("config", fileJson(configFileOf(entry.config)))
      .str();
}

Entry readEntry(std::string_view json) {
  Warnings warnings;
  TextSource source = TextSource::fromMemory("the page", json);
  const JsonDocument document = parseJson(source);
  const JsonValue root(document);
  const Scenario scenario = parseScenario("page.json", root.require("scenario").asText(), warnings);
  TextSource configSource = TextSource::fromMemory("the file's settings", root.require("config").asText());
  const JsonDocument config = parseJson(configSource);
  return {*applyBindings(scenario.script, resolveSettings(scenario.config)), readConfig(JsonValue(config), warnings)};
}

}  // namespace feelsim::web
