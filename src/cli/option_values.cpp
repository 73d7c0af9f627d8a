#include "cli/option_values.hpp"

#include <algorithm>
#include <thread>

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

unsigned threadsOption(const std::optional<std::string>& jobs) {
  const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  // More would gain nothing, and each takes address space for its stack and heap.
  return std::min(jobs ? static_cast<unsigned>(wholeOption("--jobs", *jobs, 1, 1'024)) : cores, 4 * cores);
}

}  // namespace feelsim::cli
