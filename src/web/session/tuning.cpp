#include "web/session/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/run/runner.hpp"

namespace feelsim::web {
namespace {

/// Returns the kind of control that the page shows for a setting, or an empty text for none.
std::string_view controlOf(const Setting& setting) {
  for (const char* name : {"shift", "tickRate", "maxFrameTime", "player.spread", "twin.error", "twin.unmatched"}) {
    if (setting.name == name) return {};
  }
  switch (setting.type) {
    case SettingType::duration: return "duration";
    case SettingType::frames:
    case SettingType::integer:
    case SettingType::allowance: return "whole";
    case SettingType::number:
    case SettingType::numberOrOff: return "number";
    case SettingType::flag: return "flag";
    case SettingType::choice: return "choice";
    default: return {};
  }
}

double amountOf(const SettingValue& value, double fps) {
  const auto* duration = std::get_if<Duration>(&value);
  return duration ? inSeconds(*duration, fps) : std::get<double>(value);
}

bool isHeightOrTime(const Assignment& one) {
  return one.setting->name == "body.jumpHeight" || one.setting->name == "body.timeToApex";
}

bool isSpeedOrGravity(const Assignment& one) {
  return one.setting->name == "body.jumpSpeed" || one.setting->name == "body.gravity";
}

double toHundredths(double value) { return std::round(value * 100) / 100; }

/// The height and the time of a fully held jump on flat ground.
std::pair<double, Duration> measureJump(const Assignments& config, double fps) {
  Warnings warnings;
  const std::string text =
      JsonObject().number("fps", fps).raw("world", "{}").raw("frames", R"([{"keys": ["jump"], "repeat": 600}])").str();
  const Outcome outcome = RulesRunner().run({parseScenario("a jump", text, warnings).script, resolveSettings(config)});
  double height = 0;
  int frames = 0;
  for (const BodySample& body : outcome.bodies) {
    if (body.position.y < height) break;
    frames += body.position.y > height ? 1 : 0;
    height = body.position.y;
  }
  return {toHundredths(height), Duration::seconds(toHundredths(frames / fps))};
}

/// Makes `config` give the jump by height and time. Each needs the other, so a missing value is measured from the jump
/// as it was.
void giveJumpByHeight(Assignments& config, double fps) {
  const BodyConfig body = resolveSettings(config).body;
  if (body.jumpHeight == 0 || body.timeToApex.amount == 0) {
    Assignments before = config;
    std::erase_if(before, isHeightOrTime);
    const auto [height, time] = measureJump(before, fps);
    if (body.jumpHeight == 0) config.push_back({&settingNamed("body.jumpHeight"), height, "play"});
    if (body.timeToApex.amount == 0) config.push_back({&settingNamed("body.timeToApex"), time, "play"});
  }
  std::erase_if(config, isSpeedOrGravity);
}

}  // namespace

Assignments withEdits(Assignments config, std::string_view edits, double fps, Warnings& warnings) {
  const bool fileGivesHeight = resolveSettings(config).body.jumpHeight != 0;
  std::optional<bool> isJumpByHeight;
  for (const std::string_view line : split(edits, "\n")) {
    if (line.empty()) continue;
    const std::string name(line.substr(0, line.find('=')));
    Assignment edit = parseAssignment(name, trim(line.substr(std::min(line.size(), name.size() + 1))), name, warnings);
    if (isHeightOrTime(edit) || isSpeedOrGravity(edit))
      isJumpByHeight = isHeightOrTime(edit) && amountOf(edit.value, fps) != 0;
    if (name == "preset") {
      for (const auto& value : presets()[static_cast<std::size_t>(std::get<double>(edit.value))].values) {
        std::erase_if(config, [&](const Assignment& earlier) { return earlier.setting->name == value.first; });
      }
    }
    config.push_back(std::move(edit));
  }
  if (isJumpByHeight == true) giveJumpByHeight(config, fps);
  if (isJumpByHeight == false && !fileGivesHeight) std::erase_if(config, isHeightOrTime);
  return config;
}

std::string settingsJson(Settings settings, bool hasWorld, double fps) {
  // The sliders for speed and gravity show what a height and a time come to.
  if (BodyConfig& body = settings.body; body.jumpHeight != 0 && deriveJump(body, fps)) {
    body.jumpSpeed = toHundredths(body.jumpSpeed);
    body.gravity = toHundredths(body.gravity);
  }
  const Settings defaults;
  std::vector<std::string> rows;
  for (const Setting& setting : settingTable()) {
    if (controlOf(setting).empty() || (!hasWorld && setting.name.starts_with("body."))) continue;
    std::vector<std::string> choices;
    choices.reserve(setting.choices.size() + 1);
    if (!setting.sameAs.empty()) choices.push_back(jsonString(setting.sameAs));
    for (const std::string& choice : setting.choices) choices.push_back(jsonString(choice));
    rows.push_back(JsonObject()
                       .text("name", setting.name)
                       .text("help", setting.help)
                       .text("control", controlOf(setting))
                       .text("text", formatSetting(setting, setting.load(settings)))
                       .number("amount", amountOf(setting.load(settings), fps))
                       .number("usual", amountOf(setting.load(defaults), fps))
                       .number("min", setting.min)
                       .number("max", setting.max)
                       .flag("canBeOff", setting.type == SettingType::numberOrOff)
                       .raw("choices", jsonArray(choices))
                       .str());
  }
  return jsonArray(rows);
}

}  // namespace feelsim::web
