// Reads a scenario file, or a recording as a scenario with one run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feelsim/format/level/level_request.hpp"
#include "feelsim/format/recording/recording_options.hpp"
#include "feelsim/script/scenario.hpp"

namespace feelsim {

/// `path` is UTF-8, and "-" is standard input. Throws `Error`.
Scenario readScenario(const std::string& path, Warnings& warnings, const RecordingOptions& options = {},
                      const LevelRequest& overrides = {});

/// The same, but a level file, or a scenario without frames whose `world` names one, gives a room for each level.
std::vector<Scenario> readScenarioOrRooms(const std::string& path, Warnings& warnings,
                                          const RecordingOptions& options = {}, const LevelRequest& overrides = {});

/// A scenario from memory. Messages call it `name`.
Scenario parseScenario(const std::string& name, std::string_view bytes, Warnings& warnings,
                       const RecordingOptions& options = {});

}  // namespace feelsim
