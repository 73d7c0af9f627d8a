// One thing to play: a level or a script, under one run's settings.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/format/scenario/scenario_writer.hpp"

namespace feelsim::web {

/// A page holds every frame of a script, so that it can be scrubbed.
inline constexpr Frame mostEntryFrames = 1'000'000;

struct Entry {
  Script script;  ///< Of actions: after `bindings`, `shift` and `tickRate`.
  Assignments config;
};

/// A file's text as a JSON string. `jsonString` would spell its line ends out.
std::string fileJson(std::string_view text);

/// Needs no other file.
std::string entryJson(const Entry& entry);

/// Throws `Error`.
Entry readEntry(std::string_view json);

/// A script of actions as a scenario that runs the same under `config`, whose devices and retiming it leaves out.
ScenarioDraft draftOfActions(Script script, Assignments config);

/// `config` without the settings that turn a file's script into a script of actions.
Assignments withoutRetiming(Assignments config);

/// A settings file with every setting that `config` names, also where that is at its default.
std::string configFileOf(const Assignments& config);

}  // namespace feelsim::web
