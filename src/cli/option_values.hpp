// Reading the values of options, with complaints that name the option.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "feelsim/base/error.hpp"

namespace feelsim::cli {

/// Runs `read`, and reports a `BadValue` as the fault of `option`.
template <class Read>
auto readOption(const char* option, const Read& read) {
  return located([option] { return std::string(option); }, read);
}

double numberOption(const char* option, const std::string& text, double min, double max);
std::int64_t wholeOption(const char* option, const std::string& text, double min, double max);

/// The items of an option that may be repeated, or given as a list with commas.
std::vector<std::string> splitLists(const std::vector<std::string>& values);

/// For --jobs, which is one for each core by default.
unsigned threadsOption(const std::optional<std::string>& jobs);

}  // namespace feelsim::cli
