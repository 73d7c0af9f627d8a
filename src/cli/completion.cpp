#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/run/metrics.hpp"
#include "feelsim/script/settings/setting_table.hpp"

namespace feelsim::cli {
namespace {

/// What can follow an option. Empty where that is a file's name or free text.
std::vector<std::string> valuesToComplete(const Argument& argument) {
  if (argument.name == "--preset") return settingNamed("preset").choices;
  if (argument.name == "--metric" || argument.name == "--columns" || argument.name == "--sort") return columnNames();
  if (argument.name != "--set" && argument.name != "--vary") return argument.choices;
  std::vector<std::string> names;
  for (const Setting& setting : settingTable()) names.push_back(setting.name + "=");
  return names;
}

/// Shell code that sets `choices` to what may stand at `$word`, given `$command`, `$previous` and `$isFirst`.
std::string wordChooser(const std::vector<Command>& commands) {
  std::vector<std::string> names{"--help", "--version"};
  std::string valueCases;
  std::string wordCases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options{"--help"};
    for (const Argument& argument : command.arguments) {
      const std::string name(split(argument.name, ",").back());
      const bool isOption = name.starts_with('-');
      if (isOption) options.push_back(name);
      const std::vector<std::string> values = valuesToComplete(argument);
      if (values.empty()) continue;
      valueCases += "    " + command.name + ":" + (isOption ? name : command.name) + ":*) choices='" +
                    join(values, " ") + "' ;;\n";
    }
    wordCases += "    " + command.name + ":*:-*) choices='" + join(options, " ") + "' ;;\n";
  }
  return "  case $command:$previous:$word in\n" + valueCases + wordCases +
         "  esac\n  [[ $isFirst == 1 ]] && choices='" + join(names, " ") + "'\n";
}

constexpr std::string_view bashHead = R"(_feelsim() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command=${COMP_WORDS[1]} choices=
  local isFirst=$((COMP_CWORD == 1))
)";
constexpr std::string_view bashTail = R"(  COMPREPLY=($(compgen -W "$choices" -- "$word"))
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _feelsim feelsim
)";

constexpr std::string_view zshHead = R"((( $+functions[compdef] )) || { autoload -U compinit && compinit -i; }
_feelsim() {
  local word=$words[CURRENT] previous=$words[CURRENT-1] command=$words[2] choices=
  local isFirst=$((CURRENT == 2))
)";
constexpr std::string_view zshTail = R"(  if [[ $choices == *= ]]; then
    compadd -S '' -- ${=choices}
  else
    compadd -- ${=choices} || _files
  fi
}
compdef _feelsim feelsim
)";

}  // namespace

Command completionCommand() {
  const auto shell = std::make_shared<std::string>();
  const auto action = [shell] {
    const bool isZsh = *shell == "zsh";
    standardOutput() << (isZsh ? zshHead : bashHead) << wordChooser(commandsOf(allCommands()))
                     << (isZsh ? zshTail : bashTail);
    return Exit::fine;
  };
  return {"completion",
          "Print a script with which a shell completes commands, options and settings.",
          "Have your shell's start-up file source the script.",
          "install",
          {"feelsim completion bash > feelsim.bash"},
          {{"SHELL", "", shell.get(), "The shell that will source it.", {"bash", "zsh"}, true}},
          action};
}

}  // namespace feelsim::cli
