// The page's changes to a file's settings, and the settings table as the page needs it.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::web {

/// `edits` has a NAME=VALUE on each line. A preset takes the place of the values before it that it has too.
/// A jump is given by its height and time or by its speed and gravity, and the way that was edited last holds.
/// Throws `Error`.
Assignments withEdits(Assignments config, std::string_view edits, double fps, Warnings& warnings);

/// A row for each setting that is one value and can change during play.
std::string settingsJson(Settings settings, bool hasWorld, double fps);

}  // namespace feelsim::web
