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
  MotionCommand rule;  ///< The command's rule, with its keys not filled in yet.
  std::string origin;
  std::map<std::string, std::string> written;  ///< The JSON of each key as it was written, for a driver or a file.
};

/// A list of commands, or null if there are none. It is shared, because a sweep copies the settings for each cell.
using NamedCommands = std::shared_ptr<const std::vector<NamedCommand>>;

/// Fills in `input`, `buttons`, `holds` and `rule`. Throws `BadValue`.
NamedCommand parseCommandInput(std::string_view text);

/// Returns the durations in a command's input, in order: its charges, and then how long its button is held.
std::vector<Duration> lengthsOf(const NamedCommand& command);

/// Returns the settings' name for each duration of `lengthsOf`: "charge", "charge2" and so on, and "hold".
std::vector<std::string> lengthNames(const NamedCommand& command);

/// Changes duration `which` of `lengthsOf`, in both the rule and the input text. Throws `BadValue`.
void setLength(NamedCommand& command, std::size_t which, Duration length);

/// Returns `name` in its normal form. Throws `BadValue` if it cannot name a command.
std::string normalCommandName(std::string_view name);

/// Returns the list as JSON, with each value as it was written.
std::string commandsJson(const NamedCommands& commands);

bool isDirectionName(std::string_view name);

/// Whether every input that matches `later` also matches `earlier`, at `rate` frames a second.
bool alwaysShadows(const NamedCommand& earlier, const NamedCommand& later, double rate);

}  // namespace feelsim
