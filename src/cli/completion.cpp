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

void writeBashCompletion(TextSink& out, const std::vector<Command>& commands) {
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
      valueCases +=
          "    " + command.name + ":" + (isOption ? name : command.name) + ":*) words='" + join(values, " ") + "' ;;\n";
    }
    wordCases += "    " + command.name + ":*:-*) words='" + join(options, " ") + "' ;;\n";
  }
  out << "_feelsim() {\n  local word=${COMP_WORDS[COMP_CWORD]} words=\n"
      << "  case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD-1]}:$word in\n"
      << valueCases << wordCases << "  esac\n"
      << "  [[ $COMP_CWORD == 1 ]] && words='" << join(names, " ") << "'\n"
      << "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
      << "  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
      << "  return 0\n}\ncomplete -o default -F _feelsim feelsim\n";
}

}  // namespace

Command completionCommand() {
  const auto shell = std::make_shared<std::string>();
  const auto action = [shell] {
    if (*shell == "zsh") standardOutput() << "autoload -U +X compinit bashcompinit && compinit -i && bashcompinit\n";
    writeBashCompletion(standardOutput(), allCommands());
    return Exit::fine;
  };
  return {"completion",
          "Print a script with which a shell completes commands, options and settings.",
          {"feelsim completion bash > feelsim.bash"},
          {{"SHELL", "", shell.get(), "The shell that will source it.", {"bash", "zsh"}, true}},
          action};
}

}  // namespace feelsim::cli
