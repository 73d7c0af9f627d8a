#include "support/random_settings.hpp"

#include "feelsim/base/number.hpp"
#include "support/play.hpp"

namespace feelsim::test {
namespace {

/// Near its default where it has one, so that a body stays playable.
double drawNumber(Random& random, const Setting& setting) {
  const double usual = std::get<double>(setting.load(Settings()));
  const double value = usual > 0 ? usual * random.pick({0.5, 0.9, 1.25}) : random.pick({0.3, 2.0, 25.0, 144.0});
  return std::clamp(value, setting.min, setting.max);
}

/// Drawn by the setting's type alone. Empty for the types that hold lists.
std::string drawValue(Random& random, const Setting& setting) {
  switch (setting.type) {
    case SettingType::duration: return random.pick<const char*>({"0", "1f", "3f", "5f", "50ms", "0.1", "0.3", "1"});
    case SettingType::time: return random.pick<const char*>({"20ms", "0.1"});
    case SettingType::flag: return random.pick<const char*>({"true", "false"});
    case SettingType::choice:
      return setting.choices[static_cast<std::size_t>(random.between(0, static_cast<int>(setting.choices.size()) - 1))];
    case SettingType::actions: return random.pick<const char*>({"attack", "right+left"});
    case SettingType::bindings:
    case SettingType::gameValues:
    case SettingType::commands: return "";
    case SettingType::allowance:
      if (random.chance(25)) return "unlimited";
      [[fallthrough]];
    case SettingType::frames:
    case SettingType::integer: return formatNumber(std::clamp<double>(random.between(-2, 4), setting.min, setting.max));
    default: return formatNumber(drawNumber(random, setting));
  }
}

}  // namespace

Settings settingsOver(const Scenario& scenario, const std::string& text) {
  Assignments layers = scenario.config;
  for (const Assignment& more : assignmentsFrom(text)) layers.push_back(more);
  return resolveSettings(layers);
}

std::string drawSettings(Random& random, const Scenario& scenario,
                         const std::function<int(const Setting&)>& percentFor) {
  std::string settings;
  for (const Setting& setting : settingTable()) {
    const std::string value = random.chance(percentFor(setting)) ? drawValue(random, setting) : "";
    const std::string more = std::string(settings).append(" ").append(setting.name).append("=").append(value);
    if (!value.empty() && !findConflict(scenario, settingsOver(scenario, more))) settings = more;
  }
  return settings;
}

}  // namespace feelsim::test
