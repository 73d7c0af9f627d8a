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
};

/// One line of JSON.
std::string scenarioJson(const ScenarioDraft& draft);

/// The same as a file for people, with a line for each key and each entry of `frames`.
std::string scenarioFile(const ScenarioDraft& draft);

}  // namespace feelsim
