// Reads the `bindings` setting.
#pragma once

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/settings/device_settings.hpp"

namespace feelsim {

/// The name of a set, or an object of action to sources.
Bindings readBindings(const JsonValue& value);

}  // namespace feelsim
