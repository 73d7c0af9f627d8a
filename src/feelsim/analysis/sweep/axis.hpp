// One axis of a sweep: a setting and the values that it takes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/analysis/sweep/decimal_range.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

class Axis {
 public:
  /// An axis up to this long keeps its values ready; a longer one works each out when asked.
  static constexpr std::uint64_t readyValues = 65'536;

  /// Reads NAME=VALUES, where VALUES is a list of values and ranges. Throws `Error` at `origin`.
  Axis(std::string_view argument, std::string origin, Warnings& warnings);

  /// Returns the setting's name as the user spelled it.
  const std::string& name() const { return name_; }
  const Setting& setting() const { return *setting_; }
  std::uint64_t size() const { return size_; }

  /// Whether every value is a number or a duration, as flags and choices are too.
  bool isNumeric() const { return isNumeric_; }

  /// Returns a value as text, in the unit that the user typed.
  std::string text(std::uint64_t index) const;
  std::size_t textWidth() const;
  SettingValue value(std::uint64_t index) const;
  Assignment assignment(std::uint64_t index) const { return {setting_, value(index), origin_}; }
  void assignTo(Settings& settings, std::uint64_t index) const;

  /// Whether this value and the one before it are of one range.
  bool followsInRange(std::uint64_t index) const;

  /// The listed values and the ends of each range: what holds for these holds for the values between them.
  std::vector<std::uint64_t> ends() const;

 private:
  /// A listed value, or a range.
  struct Part {
    std::uint64_t first = 0;
    std::string text;
    std::optional<DecimalRange> range;
  };

  std::string name_;
  std::string origin_;
  const Setting* setting_ = nullptr;
  std::vector<Part> parts_;
  std::uint64_t size_ = 0;
  bool isNumeric_ = true;
  std::vector<SettingValue> values_;
};

}  // namespace feelsim
