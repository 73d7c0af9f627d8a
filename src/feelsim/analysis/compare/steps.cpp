#include "feelsim/analysis/compare/steps.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"

namespace feelsim::compare {
namespace {

void addPartsOf(const NamedAction& action, std::vector<std::string>& names) {
  const std::string prefix = "queue.actions." + action.key + '.';
  if (action.window) names.push_back(prefix + "window");
  if (action.busy) names.push_back(prefix + "busy");
  if (action.cooldown.amount > 0) names.push_back(prefix + "cooldown");
  if (action.when != When::anywhere) names.push_back(prefix + "when");
  if (action.repeatAfter) names.push_back(prefix + "repeatAfter");
  if (action.repeatEvery) names.push_back(prefix + "repeatEvery");
  for (std::size_t i = 0; i < action.cancels.size(); ++i) {
    const std::string cancel = prefix + "cancel." + action.cancelName(i);
    if (action.cancels[i].from.amount > 0) names.push_back(cancel + ".from");
    if (action.cancels[i].to) names.push_back(cancel + ".to");
  }
}

/// Changes `number` by 2% for each step. The result is rounded to about six digits, as a person would write it.
double scaled(double number, int steps) {
  const double exact = number * (1 + 0.02 * steps);
  int decimals = 6;
  for (double size = std::fabs(exact); size >= 1 && decimals > 0; size /= 10) --decimals;
  return parseNumber(formatRounded(exact, std::fabs(exact) < 0.01 ? 9 : decimals)).value_or(exact);
}

std::optional<Duration> steppedDuration(Duration duration, int steps, double fps) {
  const double frame = duration.inFrames ? 1 : 1 / fps;
  const double amount = duration.amount + steps * frame;
  // A last step that is less than a frame ends at zero.
  if (amount < -0.999 * frame) return std::nullopt;
  return Duration{static_cast<double>(toMicroseconds(std::max(amount, 0.0))) / 1e6, duration.inFrames};
}

}  // namespace

std::vector<const Setting*> valuesNamedBy(const Assignments& given) {
  std::vector<std::string> names;
  for (const Assignment& assignment : given) {
    const auto* actions = std::get_if<NamedActions>(&assignment.value);
    const auto* game = std::get_if<GameValues>(&assignment.value);
    if (actions == nullptr && game == nullptr) names.push_back(assignment.setting->name);
    for (std::size_t i = 0; actions != nullptr && *actions && i < (*actions)->size(); ++i)
      addPartsOf((**actions)[i], names);
    const auto* commands = std::get_if<NamedCommands>(&assignment.value);
    for (std::size_t i = 0; commands != nullptr && *commands && i < (*commands)->size(); ++i) {
      for (const std::string& length : lengthNames((**commands)[i]))
        names.push_back("commands." + (**commands)[i].name + '.' + length);
    }
    if (game == nullptr || !*game) continue;
    for (const auto& [name, json] : **game) names.push_back("game." + name);
  }
  std::vector<const Setting*> settings;
  for (const std::string& name : names) {
    if (std::count(settings.begin(), settings.end(), &settingNamed(name)) == 0) settings.push_back(&settingNamed(name));
  }
  return settings;
}

std::optional<SettingValue> stepped(const Setting& setting, const SettingValue& value, int steps, double fps,
                                    bool isCount) {
  using enum SettingType;
  if (const auto* length = std::get_if<Duration>(&value)) {
    if (setting.type == duration) {
      const std::optional<Duration> next = steppedDuration(*length, steps, fps);
      // A command cannot be written with a charge of no time.
      const bool isValid = next && (next->amount > 0 || setting.whole != &settingNamed("commands"));
      return isValid ? std::optional<SettingValue>(*next) : std::nullopt;
    }
    return length->amount > 0 ? std::optional(Duration::seconds(scaled(length->amount, steps))) : std::nullopt;
  }
  const double* now = std::get_if<double>(&value);
  if (now == nullptr || setting.type == flag || setting.type == choice) return std::nullopt;
  const bool counts = isCount || setting.type == frames || setting.type == integer || setting.type == allowance;
  // A game may hold a speed in an integer, so a large count steps by a fiftieth of itself and not by one.
  const double unit = isCount ? std::max(1.0, std::round(std::fabs(*now) / 50)) : 1;
  const double next = counts ? *now + steps * unit : scaled(*now, steps);
  if (setting.type == gameValue) return next != *now && (next >= 0 || *now < 0) ? std::optional(next) : std::nullopt;
  // A word such as "unlimited" is held as a number outside the range, and has no next value.
  const auto isInRange = [&](double one) { return one >= setting.min && one <= setting.max; };
  return isInRange(*now) && isInRange(next) && next != *now ? std::optional(next) : std::nullopt;
}

std::string stepText(const Setting& setting, const SettingValue& value) {
  const auto* time = std::get_if<Duration>(&value);
  const bool isTime = time != nullptr && !time->inFrames && setting.type == SettingType::duration;
  return isTime ? formatRounded(time->amount * 1000, 3) + "ms" : formatSetting(setting, value);
}

std::vector<SettingValue> neighboursOf(const Setting& setting, const SettingValue& value, double fps, bool isCount) {
  std::vector<SettingValue> values;
  const std::size_t choices = setting.type == SettingType::flag     ? 2
                              : setting.type == SettingType::choice ? setting.choices.size()
                                                                    : 0;
  for (std::size_t i = 0; i < choices; ++i) {
    if (static_cast<double>(i) != std::get<double>(value)) values.emplace_back(static_cast<double>(i));
  }
  for (const int steps : {-1, 1}) {
    if (const std::optional<SettingValue> next = stepped(setting, value, steps, fps, isCount)) values.push_back(*next);
  }
  return values;
}

}  // namespace feelsim::compare
