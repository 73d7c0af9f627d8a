// Motion commands as users write them, such as "2 3 6 punch", before a script has numbered their keys.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/core/commands.hpp"

namespace feelsim {

struct NamedCommand {
  std::string name;
  std::string input;
  std::vector<std::string> buttons;
  std::vector<std::string> holds;
  MotionCommand rule;  ///< All but its keys.
  std::string origin;
  std::map<std::string, std::string> written;  ///< The JSON of each key as it was written, for a driver or a file.
};

/// Null if there are none. Shared, because a sweep copies the settings for each cell.
using NamedCommands = std::shared_ptr<const std::vector<NamedCommand>>;

/// Fills in `input`, `buttons`, `holds` and `rule`. Throws `BadValue`.
NamedCommand parseCommandInput(std::string_view text);

/// The lengths that its input gives, in order: its charges, and then how long its button is held.
std::vector<Duration> lengthsOf(const NamedCommand& command);

/// What settings call each of those: "charge", "charge2" and so on, and "hold".
std::vector<std::string> lengthNames(const NamedCommand& command);

/// Rewrites one of those. Throws `BadValue`.
void setLength(NamedCommand& command, std::size_t which, Duration length);

/// Throws `BadValue` if it cannot name a command.
std::string normalCommandName(std::string_view name);

/// The list as it was written.
std::string commandsJson(const NamedCommands& commands);

bool isDirectionName(std::string_view name);

/// Whether every input that matches `later` also matches `earlier`, at `rate` frames a second.
bool alwaysShadows(const NamedCommand& earlier, const NamedCommand& later, double rate);

}  // namespace feelsim
