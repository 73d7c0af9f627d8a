#include "feelsim/analysis/sweep/decimal_range.hpp"

#include <algorithm>
#include <array>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// One of the three numbers of a range.
struct RangeTerm {
  std::string digits;
  std::string unit;
};

RangeTerm parseRangeTerm(std::string_view text) {
  const std::string lower = asciiLower(trim(text));
  const std::size_t unitStart = lower.find_last_of("0123456789") + 1;
  RangeTerm term{lower.substr(0, unitStart), std::string(trim(std::string_view(lower).substr(unitStart)))};
  if (!parseNumber(term.digits) || !(term.unit.empty() || term.unit == "s" || term.unit == "ms" || term.unit == "f")) {
    throw BadValue(inQuotes(text) + " is not a number; write a range like 0..8, 0f..8f or 0ms..200ms:10ms");
  }
  return term;
}

/// The term in `unit`, as plain decimal text.
std::string rangeTermIn(const RangeTerm& term, const std::string& unit, bool isStep, bool isTime) {
  const double amount = *parseNumber(term.digits);
  // A bare end beside one in ms or f could mean that unit or seconds, unless it is zero. So could a step of 0.01.
  const bool takesUnit =
      amount == 0 || !isTime || unit == "s" || (isStep && term.digits.find('.') == std::string::npos);
  const bool agrees = term.unit.empty() ? unit.empty() || takesUnit : (term.unit == "f") == (unit == "f");
  if (!agrees) throw BadValue(term.digits + term.unit + " does not have the range's unit; give each number in " + unit);
  int power = 0;
  if (!term.unit.empty() && term.unit != unit) power = unit == "ms" ? 3 : -3;
  std::string text = formatNumber(parseScaled(term.digits, power).value_or(1e300));
  if (text.size() > 15 || text.find('e') != std::string::npos) {
    throw BadValue(inQuotes(term.digits) + " is past the limit of 15 digits for a range; round it");
  }
  return text;
}

std::size_t decimalPlaces(const std::string& number) {
  const std::size_t point = number.find('.');
  return point == std::string::npos ? 0 : number.size() - point - 1;
}

std::int64_t inLastPlaces(const std::string& number, std::size_t decimals) {
  const double scaled = *parseScaled(number, static_cast<int>(decimals));
  if (scaled > 1e15 || scaled < -1e15) throw BadValue("the range is past the limit of 15 digits; take larger steps");
  return static_cast<std::int64_t>(scaled);
}

}  // namespace

DecimalRange::DecimalRange(std::string_view text, bool isTime) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = text.find(':', dots);
  const bool hasStep = colon != std::string_view::npos;
  if (text.find("...") != std::string_view::npos) throw BadValue("a range has two dots; write it like 0..8");
  const std::array terms{parseRangeTerm(text.substr(0, dots)), parseRangeTerm(text.substr(dots + 2, colon - dots - 2)),
                         parseRangeTerm(hasStep ? text.substr(colon + 1) : "1")};
  for (const RangeTerm& term : terms) {
    if (unit_.empty()) unit_ = term.unit;
  }
  std::array<std::string, 3> numbers;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    numbers[i] = rangeTermIn(terms[i], unit_, i == 2, isTime);
    decimals_ = std::max(decimals_, decimalPlaces(numbers[i]));
  }
  if (!hasStep && (decimals_ > 0 || (isTime && unit_ != "f"))) {
    throw BadValue("only whole numbers and frames step by 1 unless told; add a step, as in " + std::string(text) +
                   (unit_ == "ms" ? ":10ms" : ":0.01"));
  }
  first_ = inLastPlaces(numbers[0], decimals_);
  step_ = inLastPlaces(numbers[2], decimals_);
  const std::int64_t span = inLastPlaces(numbers[1], decimals_) - first_;
  if (step_ <= 0) throw BadValue("the step is not above zero; give a positive one");
  if (span < 0) throw BadValue("the range runs backwards; put the smaller end first");
  size_ = static_cast<std::uint64_t>(span / step_) + 1;
  if (span % step_ != 0) {
    throw BadValue("steps of " + numbers[2] + unit_ + " do not land on " + numbers[1] + unit_ + "; end at " +
                   this->text(size_ - 1) + " or " + this->text(size_) + ", or change the step");
  }
}

std::string DecimalRange::text(std::uint64_t index) const {
  const std::int64_t value = first_ + static_cast<std::int64_t>(index) * step_;
  std::string digits = std::to_string(value < 0 ? -value : value);
  if (decimals_ > 0) {
    if (digits.size() <= decimals_) digits.insert(0, decimals_ + 1 - digits.size(), '0');
    digits.insert(digits.size() - decimals_, 1, '.');
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
  }
  if (value < 0) digits.insert(0, 1, '-');
  return digits + unit_;
}

std::size_t DecimalRange::width() const {
  const auto wholeDigits = [&](std::uint64_t index) {
    const std::string end = text(index);
    return std::min(end.find('.'), end.size() - unit_.size());
  };
  return std::max(wholeDigits(0), wholeDigits(size_ - 1)) + (decimals_ > 0 ? decimals_ + 1 : 0) + unit_.size();
}

}  // namespace feelsim
