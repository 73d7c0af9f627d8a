// Users' text inside XML and SVG.
#pragma once

#include <string>
#include <string_view>

namespace feelsim {

/// Safe in an element and in a quoted attribute. Control characters, newlines too, and bad UTF-8 show as \xNN.
std::string xmlText(std::string_view text);

}  // namespace feelsim
