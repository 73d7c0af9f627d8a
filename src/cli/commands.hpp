// The commands, each defined in the file of its name.
#pragma once

#include "cli/arguments.hpp"

namespace feelsim::cli {

Command runCommand();
Command checkCommand();
Command explainCommand();
Command sweepCommand();
Command tuneCommand();
Command auditCommand();
Command solveCommand();
Command plotCommand();
Command playCommand();
Command settingsCommand();
Command schemaCommand();
Command initCommand();
Command completionCommand();

/// In the order that help lists them.
std::vector<CommandGroup> allCommands();

}  // namespace feelsim::cli
