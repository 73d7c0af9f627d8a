#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "cli/console.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::cli {
namespace {

bool isPositional(const Argument& argument) { return !argument.name.starts_with('-'); }
bool takesMany(const Argument& argument) { return std::holds_alternative<std::vector<std::string>*>(argument.target); }

// CLI11 takes a word in brackets for a list, so such a word gets this in front while CLI11 has it.
constexpr char bracketGuard = '\x1f';

std::string guarded(const std::string& word) { return word.starts_with('[') ? bracketGuard + word : word; }
std::string unguarded(const std::string& word) {
  return word.substr(word.starts_with(std::string{bracketGuard, '['}) ? 1 : 0);
}

/// Values are taken as text and read by the command, so that all complaints have one form.
void declareArgument(CLI::App& app, const Argument& argument) {
  if (auto* const* flag = std::get_if<bool*>(&argument.target)) {
    app.add_flag_callback(
        argument.name, [flag] { **flag = true; }, argument.help);
    return;
  }
  CLI::Option* option = app.add_option(argument.name, CLI::callback_t(), argument.help);
  option->type_name(argument.choices.empty() ? argument.value : join(argument.choices, "|"));
  if (isPositional(argument) && takesMany(argument)) {
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
  if (!isPositional(argument)) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void storeArgument(const CLI::App& app, const Command& command, const Argument& argument) {
  const std::string name(split(argument.name, ",").back());
  const std::string where = "feelsim " + command.name;
  if (std::holds_alternative<bool*>(argument.target)) return;
  std::vector<std::string> values = app.get_option(name)->results();
  std::transform(values.begin(), values.end(), values.begin(), unguarded);
  if (values.empty()) {
    if (argument.required) throw Error(where, name + " is missing; for example: " + command.examples.front());
    return;
  }
  if (values.size() > 1 && !takesMany(argument)) throw Error(where, name + " is given twice; keep one");
  for (const std::string& value : values) {
    if (!argument.choices.empty())
      located([&] { return std::string(name); }, [&] { return parseChoice(value, argument.choices); });
  }
  std::visit(
      [&](auto* target) {
        if constexpr (std::is_same_v<decltype(target), std::vector<std::string>*>) {
          *target = values;
        } else if constexpr (!std::is_same_v<decltype(target), bool*>) {
          *target = values.front();
        }
      },
      argument.target);
}

[[noreturn]] void failExtraWord(const Command& command, const std::string& word) {
  const std::string where = "feelsim " + command.name;
  const std::string help = "see `" + where + " --help`";
  if (!word.starts_with('-') || word == "-") throw Error(where, inQuotes(word) + " is one argument too many; " + help);
  std::vector<std::string> names{"--help"};
  for (const Argument& argument : command.arguments) {
    if (!isPositional(argument)) names.emplace_back(split(argument.name, ",").back());
  }
  const std::string typed = word.substr(0, word.find('='));
  throw Error(where, "unknown option " + inQuotes(typed) + "; " +
                         (nearestName(typed, names).empty() ? help : suggestName(typed, names)));
}

std::string examplesFooter(const std::vector<std::string>& examples) {
  const auto needsFiles = [](const std::string& example) { return example.find(" scenarios/") != std::string::npos; };
  return "Examples:\n  " + join(examples, "\n  ") +
         (std::any_of(examples.begin(), examples.end(), needsFiles)
              ? "\n\nThese scenarios come with feelsim. They are in its source, and once installed in "
                "share/doc/feelsim/."
              : "");
}

std::string descriptionOf(const Command& command) {
  StringSink description;
  description << command.summary << "\n\n";
  writeParagraph(description, "", command.details + " The manual has more in docs/" + command.page + ".md.", 100);
  return description.text;
}

Exit runCommandLine(const Command& command, const std::vector<std::string>& words) {
  CLI::App app(descriptionOf(command), "feelsim " + command.name);
  app.allow_extras()->allow_windows_style_options(false)->get_formatter()->column_width(34);
  for (const Argument& argument : command.arguments) declareArgument(app, argument);
  std::vector<std::string> reversed;
  std::transform(words.rbegin(), words.rend() - 1, std::back_inserter(reversed), guarded);
  try {
    app.parse(std::move(reversed));
  } catch (const CLI::CallForHelp&) {
    standardOutput() << trim(app.help()) << "\n\n" << examplesFooter(command.examples) << "\n";
    return Exit::fine;
  } catch (const CLI::ParseError& error) {
    const std::string help = "see `feelsim " + command.name + " --help`";
    const bool lacksValue = error.get_name() == "ArgumentMismatch" && words.back().starts_with('-');
    throw Error("feelsim " + command.name,
                (lacksValue ? words.back() + " needs a value; " : "the arguments cannot be read; ") + help);
  }
  for (const std::string& word : app.remaining()) {
    if (word != "--") failExtraWord(command, unguarded(word));
  }
  for (const Argument& argument : command.arguments) storeArgument(app, command, argument);
  return command.action();
}

void printOverview(const std::vector<CommandGroup>& groups) {
  TextSink& out = standardOutput();
  out << "feelsim simulates jump buffers, coyote time, input latency and input queues, frame by frame.\n\n"
      << "Usage: feelsim COMMAND [OPTIONS]\n       feelsim COMMAND --help\n       feelsim --version\n\nCommands:\n";
  std::vector<std::string> examples;
  for (const CommandGroup& group : groups) {
    out << " " << group.job << "\n";
    for (const Command& command : group.commands) out << "  " << padRight(command.name, 12) << command.summary << "\n";
    examples.push_back(group.commands.front().examples.front());
  }
  out << "\n"
      << examplesFooter(examples)
      << "\n\nThe exit status is 0 if all is well, 1 if a check failed, and 2 for bad usage, bad input or an I/O "
         "failure.\n"
         "The manual is in docs/, or once installed in share/doc/feelsim/docs/. Start with walkthroughs.md.\n";
}

}  // namespace

std::vector<Command> commandsOf(const std::vector<CommandGroup>& groups) {
  std::vector<Command> all;
  for (const CommandGroup& group : groups) all.insert(all.end(), group.commands.begin(), group.commands.end());
  return all;
}

Exit dispatch(const std::vector<CommandGroup>& groups, const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const Command& command : commandsOf(groups)) {
    if (!words.empty() && command.name == words.front()) return runCommandLine(command, words);
    if (words.size() == 2 && words[0] == "help" && words[1] == command.name) {
      return runCommandLine(command, {command.name, "--help"});
    }
    names.push_back(command.name);
  }
  if (words.empty())
    throw Error("feelsim", "there is no command; use " + listOf(names, "or") + ", or see `feelsim --help`");
  const std::string& first = words.front();
  if (first == "--version") {
    standardOutput() << "feelsim " FEELSIM_VERSION "\n";
  } else if (first == "--help" || first == "-h" || first == "help") {
    printOverview(groups);
  } else if (first.find('.') != std::string::npos && !first.starts_with('-')) {
    throw Error("feelsim", inQuotes(first) + " is not a command; did you mean `feelsim run " + first + "`?");
  } else {
    if (first.starts_with('-')) names.insert(names.end(), {"--help", "--version"});
    throw Error("feelsim", "unknown command " + inQuotes(first) + "; " + suggestName(first, names));
  }
  return Exit::fine;
}

}  // namespace feelsim::cli
