#include "feelsim/driver/request.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "feelsim/base/number.hpp"
#include "feelsim/driver/scene_reply.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/settings/action_json.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

std::string actionsForDriver(const std::vector<NamedAction>& actions, double fps) {
  std::vector<std::string> items;
  for (const NamedAction& action : actions) {
    const auto seconds = [&](Duration duration) { return formatNumber(inSeconds(duration, fps)); };
    items.push_back(action.window || action.busy || action.hasMoves() ? actionJson(action, seconds)
                                                                      : jsonString(action.key));
  }
  return jsonArray(items);
}

std::string valueForDriver(const Setting& setting, const SettingValue& value, double fps) {
  if (const auto* duration = std::get_if<Duration>(&value)) return formatNumber(inSeconds(*duration, fps));
  if (const auto* actions = std::get_if<NamedActions>(&value)) {
    return *actions ? actionsForDriver(**actions, fps) : "null";
  }
  if (const auto* commands = std::get_if<NamedCommands>(&value)) return commandsJson(*commands);
  const std::string text = formatSetting(setting, value);
  if (setting.type == SettingType::gameValues) return text == "none" ? "{}" : text;
  const bool isBare = setting.type == SettingType::flag || (setting.type != SettingType::choice && parseNumber(text));
  return isBare ? text : jsonString(text);
}

bool isDriversToApply(const Setting& setting) {
  if (setting.type == SettingType::commands || setting.type == SettingType::actions) return true;
  return setting.stage != Stage::script && !setting.name.starts_with("body.") && !setting.name.starts_with("player.");
}

/// Whether the step is 1 / fps but for rounding. A game with a fixed step is then sent the same dt on every frame.
bool isEvenStep(double step, double time, double fps) {
  return std::abs(step - 1 / fps) <= 4 * std::numeric_limits<double>::epsilon() * std::max(std::abs(time), 1.0);
}

/// The settings that were given and are a driver's to apply, nested as in a file, with durations in seconds.
std::string driverConfig(const Settings& settings, double fps) {
  JsonObject config;
  std::vector<std::pair<std::string, JsonObject>> groups;
  for (const Setting& setting : settingTable()) {
    if (!settings.given[settingIndex(setting)] || !isDriversToApply(setting)) continue;
    const std::string value = valueForDriver(setting, setting.load(settings), fps);
    const std::size_t dot = setting.name.find('.');
    if (dot == std::string::npos) {
      config.raw(setting.name, value);
      continue;
    }
    const std::string group = setting.name.substr(0, dot);
    if (groups.empty() || groups.back().first != group) groups.emplace_back(group, JsonObject());
    groups.back().second.raw(setting.name.substr(dot + 1), value);
  }
  for (const auto& [name, members] : groups) config.raw(name, members.str());
  return config.str();
}

}  // namespace

RequestWriter::RequestWriter(std::uint64_t id, const Trial& trial, bool foldsFrames)
    : script_(trial.script),
      evenStep_(formatNumber(1 / script_->fps)),
      presses_(script_->presses),
      held_(script_->heldChanges),
      foldsFrames_(foldsFrames) {
  JsonObject head;
  head.number("feelsim", protocolVersion).raw("id", std::to_string(id)).number("fps", script_->fps);
  if (script_->level) head.raw("world", roomForStage(*script_->level));
  if (script_->scene) head.raw("scene", sceneForDriver(trial));
  head_ = head.raw("config", driverConfig(trial.settings, script_->fps)).raw("frames", "[").str();
  head_.pop_back();
  for (const std::string& name : script_->keyNames) quotedKeys_.push_back(jsonString(name));
}

bool RequestWriter::fill(std::string& text, std::size_t size) {
  text += std::exchange(head_, {});
  for (; frame_ < script_->frameCount(); ++frame_) {
    if (text.size() >= size) return false;
    if (foldsFrames_) {
      appendFoldedFrames(text);
    } else {
      appendFrame(text);
    }
  }
  text += "]}\n";
  return true;
}

void RequestWriter::appendHeldKeys(std::string& text) {
  text += ",\"keys\":[";
  const Keys& held = held_.at(frame_);
  for (std::size_t key = 0; key < quotedKeys_.size(); ++key) {
    if (held.has(static_cast<Key>(key))) text.append(text.back() == '[' ? "" : ",").append(quotedKeys_[key]);
  }
  text += ']';
}

void RequestWriter::appendFoldedFrames(std::string& text) {
  std::vector<std::string> pressed;
  presses_.upTo(frame_,
                [&](const ScriptPress& press, std::size_t /*index*/) { pressed.push_back(quotedKeys_[press.key]); });
  text.append(frame_ == 0 ? "{" : ",{").append("\"pressed\":").append(jsonArray(pressed));
  appendHeldKeys(text);
  const Frame end = std::min({presses_.nextFrame(), held_.nextChange(), script_->frameCount()});
  text.append(",\"repeat\":").append(std::to_string(end - frame_)).append("}");
  frame_ = end - 1;
}

void RequestWriter::appendFrame(std::string& text) {
  const double time = script_->times[frame_];
  const double step = frame_ == 0 ? 1 / script_->fps : time - script_->times[frame_ - 1];
  const FrameFlags flags = script_->flags[frame_];
  bool jump = false;
  std::vector<std::string> pressed;
  presses_.upTo(frame_, [&](const ScriptPress& press, std::size_t /*index*/) {
    jump = jump || press.key == jumpKey;
    if (press.key != jumpKey) pressed.push_back(quotedKeys_[press.key]);
  });
  text.append(frame_ == 0 ? "{\"t\":" : ",{\"t\":").append(formatNumber(time));
  text.append(",\"dt\":").append(isEvenStep(step, time, script_->fps) ? evenStep_ : formatNumber(step));
  text.append(",\"grounded\":").append((flags & flag::grounded) != 0 ? "true" : "false");
  text.append(",\"jump\":").append(jump ? "true" : "false");
  appendHeldKeys(text);
  if (!pressed.empty()) text.append(",\"pressed\":").append(jsonArray(pressed));
  for (const NamedFlag& named : namedFlags()) {
    // `jumped` is what a recorded game answered, not something that it was told.
    const bool isInput = named.flag != flag::grounded && named.flag != flag::jumped;
    if (!isInput || (flags & named.flag) == 0) continue;
    text.append(",\"").append(named.name).append(named.flag == flag::facingLeft ? R"(":"left")" : "\":true");
  }
  text += '}';
}

}  // namespace feelsim
