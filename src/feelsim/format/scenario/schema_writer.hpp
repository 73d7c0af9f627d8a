// The JSON Schema (draft 7, which editors know best) of scenarios and of settings files.
#pragma once

#include <string>

namespace feelsim {

std::string scenarioSchema();
std::string configSchema();

}  // namespace feelsim
