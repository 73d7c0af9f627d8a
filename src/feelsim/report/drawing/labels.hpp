// What every drawing needs to label its parts: round ticks, and text that fits.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace feelsim {

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// Makes the text printable, and cuts it to `width` columns. The cut is in the middle, since names tend to differ at
/// their ends.
std::string fitLabel(std::string_view text, std::size_t width);

/// Makes a user's text safe in an XML element and in a quoted attribute. Control characters, newlines too, and bad
/// UTF-8 show as \xNN.
std::string xmlText(std::string_view text);

}  // namespace feelsim
