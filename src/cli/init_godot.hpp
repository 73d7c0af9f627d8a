// Makes a working folder for a Godot game: its twin, its rooms, and scenarios that pin how it jumps.
#pragma once

#include "cli/simulation.hpp"
#include "feelsim/format/project/project_folder.hpp"

namespace feelsim::cli {

/// `options.godot` must be set. `log` is the folder's, and `summary` gets how good the twin is.
void makeGodotFolder(const SimulationOptions& options, ProjectFolder& folder, TextSink& log, TextSink& summary);

}  // namespace feelsim::cli
