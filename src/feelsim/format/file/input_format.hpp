// Tells a scenario from a recording.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace feelsim {

enum class InputFormat { scenario, table, jsonLines };

/// By the extension, in any case. Empty for one that feelsim does not know.
std::optional<InputFormat> formatOfName(std::string_view name);

/// By the name, or failing that by how the text starts.
InputFormat formatOfInput(std::string_view name, std::string_view start);

/// For a file that could not be read: what it seems to be, going by its name and its start, and what is needed instead.
std::optional<std::string> describeForeignFile(std::string_view name, std::string_view start);

}  // namespace feelsim
