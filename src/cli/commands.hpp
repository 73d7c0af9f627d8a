// The commands, each defined in the file of its name, and the parts of them that have a file of their own.
#pragma once

#include "cli/arguments.hpp"
#include "cli/simulation.hpp"
#include "feelsim/format/project/golden_files.hpp"
#include "feelsim/format/project/project_folder.hpp"
#include "feelsim/report/diff/junit_writer.hpp"

namespace feelsim {
class GodotRunner;
}

namespace feelsim::cli {

Command runCommand();
Command recordCommand();
Command checkCommand();
Command coverCommand();
Command diffCommand();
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

/// Returns the commands in the order in which help lists them.
std::vector<CommandGroup> allCommands();

/// The part of `check` that holds one scenario to its `expect` and its golden file. It prints nothing. Bad input and a
/// failed write become a result too, so that they hide no other scenario's.
CheckResult checkScenario(const FoundScenario& found, Simulation& simulation, const GoldenFolder& goldens, bool update);

/// The part of `init` that writes a Godot game's twin, its rooms, and scenarios that pin how it jumps. `options.godot`
/// must be set. `log` must be the sink that `folder` logs to, and `summary` is told how good the twin is.
void makeGodotFolder(const SimulationOptions& options, ProjectFolder& folder, TextSink& log, TextSink& summary);

/// The part of `makeGodotFolder` that writes the maps and the rooms.
void addGodotRooms(GodotRunner& game, ProjectFolder& folder, TextSink& log, Warnings& warnings);

}  // namespace feelsim::cli
