// Reads the `bindings` setting.
#pragma once

#include "feelsim/io/json_value.hpp"
#include "feelsim/sim/device_settings.hpp"

namespace feelsim {

/// The name of a set, or an object of action to sources.
Bindings readBindings(const JsonValue& value);

}  // namespace feelsim
