// How a command declares its arguments. Only arguments.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace feelsim::cli {

enum class Exit { fine = 0, failed = 1, error = 2 };

struct Argument {
  /// A `bool` is a flag, and a vector may be given many times.
  using Target = std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string name;   ///< "--format", "-o,--output", or a positional such as "FILE".
  std::string value;  ///< What help calls the value, such as "NAME=VALUE".
  Target target;
  std::string help;
  std::vector<std::string> choices = {};  ///< If not empty, the only values allowed.
  bool required = false;
};

/// The targets of `arguments` live in an object that `action` keeps alive.
struct Command {
  std::string name;
  std::string summary;
  std::string details;                ///< A paragraph for --help, which explains the words that the command uses.
  std::string page;                   ///< The name of its page in the manual.
  std::vector<std::string> examples;  ///< Whole command lines, for --help.
  std::vector<Argument> arguments;
  std::function<Exit()> action;
};

/// Commands that serve one job.
struct CommandGroup {
  std::string job;
  std::vector<Command> commands;
};

std::vector<Command> commandsOf(const std::vector<CommandGroup>& groups);

/// Parses `words`, the program's name left out, and runs the command that they name. Throws `Error`.
Exit dispatch(const std::vector<CommandGroup>& groups, const std::vector<std::string>& words);

}  // namespace feelsim::cli
