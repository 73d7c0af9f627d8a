#include "feelsim/base/decimal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace feelsim::decimal {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

std::string_view takeDigits(std::string_view& text) {
  const auto count = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), isDigit) - text.begin());
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool takeOneOf(std::string_view& text, std::string_view characters) {
  if (text.find_first_of(characters) != 0) return false;
  text.remove_prefix(1);
  return true;
}

/// A whole number times a power of ten. It has no decimal point, which is what locales disagree on.
struct Scaled {
  std::string digits;
  std::int64_t power = 0;

  double value() const { return std::strtod((digits + 'e' + std::to_string(power)).c_str(), nullptr); }
};

Scaled roundedTo(double magnitude, int count) {
  std::array<char, 40> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%.*e", count - 1, magnitude));
  char* const mark = std::find(text.data(), text.data() + text.size(), 'e');
  Scaled scaled{{}, std::strtol(mark + 1, nullptr, 10) - (count - 1)};
  std::copy_if(text.data(), mark, std::back_inserter(scaled.digits), isDigit);
  return scaled;
}

Scaled fewestDigits(double magnitude) {
  // Any 15 digits survive the way through a normal double, so fewer show as zeros at the end.
  for (int count = std::isnormal(magnitude) ? 15 : 1; count < 17; ++count) {
    Scaled scaled = roundedTo(magnitude, count);
    // Doubles lie twice as far apart above a power of two as below it, so the next digits up may be the ones.
    if (scaled.value() < magnitude) scaled.digits = std::to_string(std::stoull(scaled.digits) + 1);
    if (scaled.value() == magnitude) return scaled;
  }
  return roundedTo(magnitude, 17);
}

}  // namespace

std::optional<double> read(std::string_view text) {
  const bool negative = takeOneOf(text, "-");
  Scaled scaled{std::string(takeDigits(text))};
  const std::string_view fraction = takeOneOf(text, ".") ? takeDigits(text) : "";
  scaled.digits += fraction;
  if (takeOneOf(text, "eE")) {
    const bool down = text.starts_with('-');
    takeOneOf(text, "+-");
    const std::string_view digits = takeDigits(text);
    if (digits.empty()) return std::nullopt;
    for (const char digit : digits)
      scaled.power = std::min<std::int64_t>(scaled.power * 10 + (digit - '0'), 999'999'999);
    if (down) scaled.power = -scaled.power;
  }
  if (scaled.digits.empty() || !text.empty()) return std::nullopt;
  scaled.power -= static_cast<std::int64_t>(fraction.size());
  const double value = scaled.value();
  const bool underflows = value == 0 && scaled.digits.find_first_not_of('0') != std::string::npos;
  if (underflows || !std::isfinite(value)) return std::nullopt;
  return negative ? -value : value;
}

std::string shortest(double value, bool withExponent) {
  if (!withExponent && value == std::floor(value)) return fixed(value, 0);
  auto [text, power] = fewestDigits(std::fabs(value));
  const std::int64_t exponent = power + static_cast<std::int64_t>(text.size()) - 1;
  text.erase(text.find_last_not_of('0') + 1);
  if (withExponent) {
    if (text.size() > 1) text.insert(1, 1, '.');
    text.append(exponent < 0 ? "e-" : "e+").append(std::abs(exponent) < 10 ? "0" : "");
    text += std::to_string(std::abs(exponent));
  } else if (exponent < 0) {
    text = std::string("0.").append(static_cast<std::size_t>(-exponent - 1), '0') + text;
  } else {
    text.insert(static_cast<std::size_t>(exponent) + 1, 1, '.');
  }
  return value < 0 ? '-' + text : text;
}

std::string fixed(double value, int decimals) {
  std::array<char, 340> digits{};
  static_cast<void>(std::snprintf(digits.data(), digits.size(), "%.*f", decimals, value));
  std::string text = digits.data();
  if (decimals == 0 || !std::isfinite(value)) return text;
  const std::size_t point = text.find_first_not_of("-0123456789");
  return text.substr(0, point) + '.' + text.substr(text.size() - static_cast<std::size_t>(decimals));
}

}  // namespace feelsim::decimal
