#include "cli/option_values.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::cli {

double numberOption(const char* option, const std::string& text, double min, double max) {
  const std::optional<double> number = parseNumber(trim(text));
  if (!number) {
    throw Error(option,
                inQuotes(text) + " is not a number; give one from " + formatNumber(min) + " to " + formatNumber(max));
  }
  readOption(option, [&] { requireRange(*number, min, max); });
  return *number;
}

std::int64_t wholeOption(const char* option, const std::string& text, double min, double max) {
  return readOption(option, [&] { return requireWhole(numberOption(option, text, min, max), min, max); });
}

std::vector<std::string> splitLists(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    for (const std::string_view item : split(value, ",")) items.emplace_back(trim(item));
  }
  return items;
}

}  // namespace feelsim::cli
