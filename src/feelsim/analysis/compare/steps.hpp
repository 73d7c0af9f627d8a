// The values that a settings file names, and the smallest changes to each.
#pragma once

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::compare {

/// The settings that `given` names, with a list of actions or of a game's variables taken apart into its values.
std::vector<const Setting*> valuesNamedBy(const Assignments& given);

/// `value`, moved by this many frames, counts or fiftieths of itself. Empty if there is no such value.
/// A game's number is a count if `isCount`.
std::optional<SettingValue> stepped(const Setting& setting, const SettingValue& value, int steps, double fps,
                                    bool isCount = false);

/// As `--set` takes it. A time is in milliseconds, which suit a step of one frame.
std::string stepText(const Setting& setting, const SettingValue& value);

/// One step each way, or each other choice.
std::vector<SettingValue> neighboursOf(const Setting& setting, const SettingValue& value, double fps,
                                       bool isCount = false);

}  // namespace feelsim::compare
