// The page's changes to a file's settings, and the settings table as the page needs it.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::web {

/// Returns `config` with the page's edits, which are a NAME=VALUE on each line. A preset replaces the earlier values of
/// the settings that it sets. A jump is given by its height and time or by its speed and gravity, and the way that was
/// edited last holds. Throws `Error`.
Assignments withEdits(Assignments config, std::string_view edits, double fps, Warnings& warnings);

/// Returns a JSON row for each setting that is a single value and can change during play.
std::string settingsJson(Settings settings, bool hasWorld, double fps);

}  // namespace feelsim::web
