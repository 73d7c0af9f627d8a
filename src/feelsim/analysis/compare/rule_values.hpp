// Settings as the rules see them at an even rate, so that "7f" and "120ms" can be told to be the same buffer.
#pragma once

#include <map>

#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim::compare {

/// Each part is text that is equal for two settings only if that part of the rules does the same under both.
struct RuleValues {
  std::string delivery;  ///< Latency and jitter.
  std::string jump;
  std::string turns;                           ///< Which presses get into the queue, and whose turn it is.
  std::map<std::string, std::string> windows;  ///< By action: the last age at which a press waits.
  std::map<std::string, std::string> moves;    ///< By action: when it can fire, and as what.
  std::string commands;         ///< The commands and the repeats: all that depends on a key staying down.
  bool dependsOnFrame = false;  ///< The settings have jitter, or a window that a raw clock may round either way.
  bool linksJump = false;       ///< The jump and the actions affect each other by more than busy time.

  bool operator==(const RuleValues& other) const = default;
};

RuleValues ruleValuesOf(const Settings& settings, double rate);

/// Whether a search of the rules' states covers this setting. The other settings shape the script, the body or the
/// game.
bool isOfRules(const Setting& setting);

}  // namespace feelsim::compare
