// Numbers and durations as text, read and written the same way on every platform and in every locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "feelsim/core/time.hpp"

namespace feelsim {

/// A finite decimal number, with an optional sign and exponent, and nothing else.
std::optional<double> parseNumber(std::string_view text);

/// The same, times ten to the `power`. The decimal point moves first, so 70e-3 is exactly the double of 0.07.
std::optional<double> parseScaled(std::string_view text, int power);

/// Throws `BadValue` unless `value` is from `min` to `max`.
void requireRange(double value, double min, double max);

/// Throws `BadValue` unless `value` is also whole.
std::int64_t requireWhole(double value, double min, double max);

/// "120ms", "0.12s", "7f" or bare seconds. Throws `BadValue`.
/// A bare number above 1 is probably milliseconds or frames, so it is refused unless `anyBareNumber`.
Duration parseDuration(std::string_view text, bool anyBareNumber = false);

/// The shortest text that reads back as `value`.
std::string formatNumber(double value);

/// With exactly `decimals` places, and without a minus sign on zero.
std::string formatFixed(double value, int decimals);

/// The same without trailing zeros.
std::string formatRounded(double value, int decimals);

/// "20,000,000".
std::string formatGrouped(double value);

/// "7f" or "0.12s".
std::string formatDuration(Duration duration);

void appendInteger(std::string& text, std::int64_t value);

}  // namespace feelsim
