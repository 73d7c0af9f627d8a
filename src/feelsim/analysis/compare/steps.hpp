// The values that a settings file names, and the smallest changes to each.
#pragma once

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::compare {

/// The settings that `given` names, with a list of actions or of a game's variables taken apart into its values.
std::vector<const Setting*> valuesNamedBy(const Assignments& given);

/// Moves `value` by `steps` frames, counts or fiftieths of itself, as suits the setting. Returns nothing if there is no
/// such value. A game's number is a count if `isCount`.
std::optional<SettingValue> stepped(const Setting& setting, const SettingValue& value, int steps, double fps,
                                    bool isCount = false);

/// Formats a value as `--set` takes it. A time is in milliseconds, which suit a step of one frame.
std::string stepText(const Setting& setting, const SettingValue& value);

/// Returns the values one step below and above `value`, or every other choice of a flag or a choice.
std::vector<SettingValue> neighboursOf(const Setting& setting, const SettingValue& value, double fps,
                                       bool isCount = false);

}  // namespace feelsim::compare
