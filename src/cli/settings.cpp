#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "feelsim/report/settings_writer.hpp"

namespace feelsim::cli {

Command settingsCommand() {
  const auto format = std::make_shared<std::string>("text");
  const auto action = [format] {
    if (*format == "text") writeSettingsText(standardOutput());
    if (*format == "markdown") writeSettingsMarkdown(standardOutput());
    if (*format == "json") writeSettingsJson(standardOutput());
    return Exit::fine;
  };
  return {"settings",
          "List every setting, preset and column.",
          "A setting can be given in a scenario, in a *.config.json file or with --set. A preset is a named set of "
          "settings. A column is a figure about a run, for sweeps and for \"expect\".",
          "settings",
          {"feelsim settings"},
          {{"--format", "", format.get(), "What to print; text by default.", {"text", "markdown", "json"}}},
          action};
}

}  // namespace feelsim::cli
