// Writes a script as a scenario that reads back as the same script.
#pragma once

#include <string>
#include <vector>

#include "feelsim/script/scenario.hpp"

namespace feelsim {

struct ScenarioDraft {
  std::string title;
  std::string description;
  Script script;
  Assignments config;
  std::vector<Expectation> expect;
  bool showsPath = false;
  std::string extends = {};
  std::vector<RunSpec> runs = {};  ///< Each has a label and a config.
  bool showsKinds = false;
  bool prefersLanes = false;  ///< The script is written as a `timeline`, if that can hold it.
};

/// A flag or a key that is on somewhere in a script, with "#" or "." for each frame.
struct ScriptLane {
  std::string name;
  std::string frames;
  bool isKey = false;
};

/// Returns the lanes of the flags, then of jump, then of the other keys by name. A script with nothing on gets an empty
/// lane for the ground.
std::vector<ScriptLane> lanesOf(const Script& script);

/// Whether lanes can hold the script's presses. Lanes cannot press a key that is already down, and they press the keys
/// of a frame in the order of their names.
bool fitsLanes(const Script& script);

/// Returns the scenario as one line of JSON.
std::string scenarioJson(const ScenarioDraft& draft);

/// Returns the scenario as a file for people, with a line for each key and each entry of `frames`.
std::string scenarioFile(const ScenarioDraft& draft);

}  // namespace feelsim
