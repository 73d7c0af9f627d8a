#include "feelsim/script/settings_check.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

void warnOfShadows(const std::vector<NamedCommand>& commands, double rate, Warnings& warnings) {
  for (auto later = commands.begin(); later != commands.end(); ++later) {
    const auto shadows = [&](const NamedCommand& other) { return alwaysShadows(other, *later, rate); };
    const auto earlier = std::find_if(commands.begin(), later, shadows);
    if (earlier == later) continue;
    warnings.add(later->origin, inQuotes(later->name) + " can never fire, as " + inQuotes(earlier->name) +
                                    " is listed before it and matches whenever it does; list it first, or remove it");
  }
}

std::vector<std::string> keysOf(const NamedCommand& command) {
  std::vector<std::string> keys = command.buttons;
  keys.insert(keys.end(), command.holds.begin(), command.holds.end());
  return keys;
}

/// Warns of a button that the script lacks, but only if it has a key with a near name. A move list may well have
/// buttons that one script never presses.
void warnOfMisspeltButtons(const std::vector<NamedCommand>& commands, const Script& script, Warnings& warnings) {
  std::vector<std::string> spare(script.keyNames.begin() + 1, script.keyNames.end());
  std::erase_if(spare, isDirectionName);
  for (const NamedCommand& command : commands) {
    for (const std::string& button : keysOf(command)) std::erase(spare, button);
  }
  for (const NamedCommand& command : commands) {
    for (const std::string& button : keysOf(command)) {
      // Skip names of one letter, since each is near to every other.
      if (button.size() == 1 || findKey(script.keyNames, button) || nearestName(button, spare).empty()) continue;
      warnings.add(command.origin, "the script has no key " + inQuotes(button) + "; " + suggestName(button, spare));
    }
  }
}

}  // namespace

void warnOfCommands(const Script& script, const Settings& settings, Warnings& warnings) {
  warnOfShadows(*settings.commands, settings.rateFor(script.fps), warnings);
  warnOfMisspeltButtons(*settings.commands, script, warnings);
}

}  // namespace feelsim
