// Reads settings: a `config` object, a settings file, or NAME=VALUE from the command line.
#pragma once

#include <string>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/format/level/level_request.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

Assignments readConfig(const JsonValue& config, Warnings& warnings);

/// Reads a settings file, and lays its `world` over `*world`. If `world` is null, that part is only checked.
Assignments readConfigFile(const std::string& path, Warnings& warnings, LevelRequest* world = nullptr);

/// Reads the argument of --set. A value that starts with [ or { is JSON.
Assignment readOverride(const std::string& argument, Warnings& warnings);

/// Reads the `bindings` setting: the name of a set, or an object of action to sources.
Bindings readBindings(const JsonValue& value);

/// Reads the `commands` setting. Throws a located `Error`.
NamedCommands readCommands(const JsonValue& list);

}  // namespace feelsim
