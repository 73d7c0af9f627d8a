#include "feelsim/analysis/sweep/axis.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

Axis::Axis(std::string_view argument, std::string origin, Warnings& warnings) : origin_(std::move(origin)) {
  const std::size_t equals = argument.find('=');
  if (equals == std::string_view::npos || trim(argument.substr(equals + 1)).empty()) {
    throw Error(origin_, "there are no values; write NAME=VALUES, such as buffer=0ms..200ms:10ms or latency=0,2,4");
  }
  name_ = trim(argument.substr(0, equals));
  const auto where = [&] { return origin_; };
  setting_ = located(where, [&] { return &settingNamed(name_); });
  const bool isTime = setting_->type == SettingType::duration || setting_->type == SettingType::time;
  for (const std::string_view text : split(argument.substr(equals + 1), ",")) {
    Part part{size_, std::string(trim(text)), std::nullopt};
    const bool isCutJson = (part.text.starts_with('[') && !part.text.ends_with(']')) ||
                           (part.text.starts_with('{') && !part.text.ends_with('}'));
    if (isCutJson && setting_->type != SettingType::gameValue) {
      throw Error(origin_, "a comma ends a value of an axis, so a value cannot have one; vary one part of " + name_ +
                               ", or give each value a run of its own in the scenario");
    }
    if (text.find("..") != std::string_view::npos) {
      part.range = located(where, [&] { return DecimalRange(part.text, isTime); });
    }
    size_ += part.range ? part.range->size() : 1;
    if (static_cast<double>(size_) > limits::cells) {
      throw Error(origin_, "the axis is above the limit of 100,000,000 cells (100 million); take larger steps");
    }
    // Parse a range's second value too, since it shows whether the step suits the setting.
    if (part.range && part.range->size() > 1) parseAssignment(name_, part.range->text(1), origin_, warnings);
    parts_.push_back(std::move(part));
  }
  for (const std::uint64_t index : ends()) {
    const SettingValue end = parseAssignment(name_, text(index), origin_, warnings).value;
    isNumeric_ = isNumeric_ && (std::holds_alternative<double>(end) || std::holds_alternative<Duration>(end));
  }
  for (std::uint64_t index = 0; size_ <= readyValues && index < size_; ++index) {
    values_.push_back(value(index));
  }
}

std::string Axis::text(std::uint64_t index) const {
  const auto after =
      std::partition_point(parts_.begin(), parts_.end(), [&](const Part& p) { return p.first <= index; });
  const Part& part = *(after - 1);
  return part.range ? part.range->text(index - part.first) : part.text;
}

std::size_t Axis::textWidth() const {
  std::size_t width = 0;
  for (const Part& part : parts_) width = std::max(width, part.range ? part.range->width() : displayWidth(part.text));
  return width;
}

SettingValue Axis::value(std::uint64_t index) const {
  if (index < values_.size()) return values_[index];
  Warnings givenAlready;
  return parseAssignment(name_, text(index), origin_, givenAlready).value;
}

void Axis::assignTo(Settings& settings, std::uint64_t index) const {
  if (index < values_.size()) {
    assign(settings, *setting_, values_[index]);
  } else {
    assign(settings, *setting_, value(index));
  }
}

bool Axis::followsInRange(std::uint64_t index) const {
  return std::none_of(parts_.begin(), parts_.end(), [&](const Part& part) { return part.first == index; });
}

std::vector<std::uint64_t> Axis::ends() const {
  std::vector<std::uint64_t> indices;
  for (const Part& part : parts_) {
    indices.push_back(part.first);
    if (part.range && part.range->size() > 1) indices.push_back(part.first + part.range->size() - 1);
  }
  return indices;
}

}  // namespace feelsim
