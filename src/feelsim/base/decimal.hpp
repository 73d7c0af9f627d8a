// Doubles to and from decimal text through the C library, for a standard library whose <charconv> has only integers.
// Each gives exactly what <charconv> does, in any locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace feelsim::decimal {

/// The whole of `text`, with no sign but a minus. Nothing if it is not a number or a double cannot hold it.
std::optional<double> read(std::string_view text);

/// The fewest digits that read back as `value`, which is finite and not zero.
std::string shortest(double value, bool withExponent);

std::string fixed(double value, int decimals);

}  // namespace feelsim::decimal
