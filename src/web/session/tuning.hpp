// The page's changes to a file's settings, and the settings table as the page needs it.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::web {

/// `edits` has a NAME=VALUE on each line. A preset takes the place of the values before it that it has too.
/// Throws `Error`.
Assignments withEdits(Assignments config, std::string_view edits, Warnings& warnings);

/// A row for each setting that is one value and can change during play.
std::string settingsJson(const Settings& settings, bool hasWorld, double fps);

}  // namespace feelsim::web
