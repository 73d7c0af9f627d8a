// The list queue.actions, from JSON and to it.
#pragma once

#include <functional>

#include "feelsim/format/json/json_value.hpp"
#include "feelsim/script/settings/named_action.hpp"

namespace feelsim {

/// Throws `Error`. Whether the names in cancels are known depends on other settings, and is checked later.
NamedActions readActions(const JsonValue& list);

/// One entry as an object. `durationJson` writes each of its durations.
std::string actionJson(const NamedAction& action, const std::function<std::string(Duration)>& durationJson);

}  // namespace feelsim
