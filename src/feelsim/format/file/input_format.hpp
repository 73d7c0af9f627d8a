// Tells a scenario from a recording.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace feelsim {

enum class InputFormat { scenario, table, jsonLines };

/// Returns the format that the extension names, in upper or lower case. Returns nothing for an unknown extension.
std::optional<InputFormat> formatOfName(std::string_view name);

/// Returns the format by the file's name, or failing that by how the text starts.
InputFormat formatOfInput(std::string_view name, std::string_view start);

/// Says what a file that could not be read seems to be, going by its name and its start, and what is needed instead.
std::optional<std::string> describeForeignFile(std::string_view name, std::string_view start);

}  // namespace feelsim
