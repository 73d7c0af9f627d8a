// The first step from a script to the rules: keys, buttons and sticks in, actions out.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"

namespace feelsim {

/// The script of actions. A key that nothing binds keeps its name. It is `script` itself without bindings.
std::shared_ptr<const Script> applyBindings(std::shared_ptr<const Script> script, const Settings& settings);

/// The `keyNames` that `applyBindings` would give, which it needs to be within the limit on keys.
std::vector<std::string> boundKeyNames(const Script& script, const Settings& settings);

/// The axes of which neither direction is bound, in name order.
std::vector<std::string> unboundAxes(const Script& script, const Settings& settings);

}  // namespace feelsim
