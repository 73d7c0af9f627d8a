// Recognises files of other kinds that people try to give feelsim.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace feelsim {

/// For a file that could not be read: what it seems to be, going by its name and its start, and what is needed instead.
std::optional<std::string> describeForeignFile(std::string_view name, std::string_view start);

}  // namespace feelsim
