#include "feelsim/base/number.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// Parses a finite number with fast_float, since older versions of libc++ have no `from_chars` for doubles.
std::optional<double> readDecimal(std::string_view text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  const bool underflows = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
  return underflows ? std::nullopt : std::optional(value);
}

std::string shortestDecimal(double value, bool withExponent) {
  std::array<char, 64> digits{};
  const auto format = withExponent ? std::chars_format::scientific : std::chars_format::fixed;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

std::string fixedDecimal(double value, int decimals) {
  std::array<char, 340> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, decimals).ptr};
}

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  return readDecimal(text);
}

std::optional<double> parseScaled(std::string_view text, int power) {
  if (!parseNumber(text)) return std::nullopt;
  const std::size_t mark = text.find_first_of("eE");
  const double exponent = mark == std::string_view::npos ? 0 : parseNumber(text.substr(mark + 1)).value_or(0);
  return parseNumber(std::string(text.substr(0, mark)) + "e" + formatRounded(exponent + power, 0));
}

void requireRange(double value, double min, double max) {
  if (value >= min && value <= max) return;
  const bool above = value > max;
  throw BadValue(formatNumber(value) + (above ? " is above" : " is below") + " the limit of " +
                 formatGrouped(above ? max : min) + "; use a value from " + formatNumber(min) + " to " +
                 formatNumber(max));
}

std::int64_t requireWhole(double value, double min, double max) {
  requireRange(value, min, max);
  if (value != std::floor(value)) throw BadValue(formatNumber(value) + " is not a whole number; round it");
  return static_cast<std::int64_t>(value);
}

Duration parseDuration(std::string_view text, bool anyBareNumber) {
  const std::string lower = asciiLower(trim(text));
  const std::size_t unitStart = lower.find_last_of("0123456789.") + 1;
  const std::string_view digits = std::string_view(lower).substr(0, unitStart);
  const std::string_view unit = trim(std::string_view(lower).substr(unitStart));
  const std::optional<double> amount = parseScaled(digits, unit == "ms" ? -3 : 0);
  if (!amount || !(unit.empty() || unit == "s" || unit == "ms" || unit == "f")) {
    throw BadValue(inQuotes(text) + R"( is not a duration; write it like "120ms", "0.12s" or "7f")");
  }
  if (*amount < 0) throw BadValue(inQuotes(text) + " is negative; use a duration of 0 or more");
  if (unit.empty() && *amount > 1 && !anyBareNumber) {
    const std::string typed(digits);
    throw BadValue(typed + " has no unit, and a bare number is seconds up to 1; write \"" + typed + "ms\", \"" + typed +
                   "f\" or \"" + typed + "s\"");
  }
  if (*amount > limits::durationSeconds * (unit == "f" ? limits::rate : 1)) {
    throw BadValue(inQuotes(text) + " is above the limit of an hour (3600 s); use a shorter duration");
  }
  if (unit != "f") return Duration::seconds(std::fabs(*amount));
  if (*amount != std::floor(*amount)) {
    throw BadValue(inQuotes(text) + " is not a whole number of frames; round it, or give it in ms");
  }
  return Duration::frames(static_cast<std::uint32_t>(*amount));
}

std::string formatNumber(double value) {
  if (value == 0) return "0";
  if (!std::isfinite(value)) return fixedDecimal(value, 0);
  return shortestDecimal(value, std::fabs(value) < 1e-7 || std::fabs(value) >= 1e21);
}

std::string formatFixed(double value, int decimals) {
  std::string text = fixedDecimal(value, decimals);
  return text.find_first_not_of("-0.") == std::string::npos ? text.substr(text.find('0')) : text;
}

std::string formatRounded(double value, int decimals) {
  std::string text = formatFixed(value, decimals);
  if (decimals > 0) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return text;
}

std::string formatGrouped(double value) {
  std::string text = formatNumber(value);
  if (text.find_first_of(".e") != std::string::npos) return text;
  const std::size_t sign = value < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string formatDuration(Duration duration) {
  return formatNumber(duration.amount) + (duration.inFrames ? "f" : "s");
}

void appendInteger(std::string& text, std::int64_t value) {
  std::array<char, 24> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace feelsim
