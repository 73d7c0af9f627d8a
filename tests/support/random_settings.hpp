// Settings drawn from the table, so that a new setting is tried without anyone adding it to a test.
#pragma once

#include <functional>
#include <string>

#include "feelsim/script/scenario.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {

/// Returns "NAME=VALUE ...", under which the scenario can run when that is laid over its own config. `percentFor` says
/// how likely each setting is to be among them.
std::string drawSettings(Random& random, const Scenario& scenario,
                         const std::function<int(const Setting&)>& percentFor);

/// The scenario's own config, and then `text`.
Settings settingsOver(const Scenario& scenario, const std::string& text);

}  // namespace feelsim::test
