#include "feelsim/analysis/sweep/chart.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// Empty for a value that has no place on a number line. A duration is in seconds.
std::optional<double> placeOnLine(const Setting& setting, const SettingValue& value, double fps) {
  if (const auto* duration = std::get_if<Duration>(&value)) {
    if (setting.type == SettingType::time && duration->amount == 0) return std::nullopt;
    return inSeconds(*duration, fps);
  }
  const double* number = std::get_if<double>(&value);
  const bool isWord = number == nullptr || setting.type == SettingType::flag || setting.type == SettingType::choice ||
                      (!setting.sameAs.empty() && *number == follows) ||
                      (setting.type == SettingType::allowance && *number == unlimited) ||
                      (setting.type == SettingType::numberOrOff && *number == 0);
  return isWord ? std::nullopt : std::optional(*number);
}

/// Of the values drawn. Empty unless each has a place of its own.
std::vector<double> numbersOf(const Axis& axis, std::uint64_t stride, double fps) {
  std::vector<double> numbers;
  for (std::uint64_t index = 0; index < axis.size(); index += stride) {
    const std::optional<double> number = placeOnLine(axis.setting(), axis.value(index), fps);
    if (!number || std::find(numbers.begin(), numbers.end(), *number) != numbers.end()) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// Puts `numbers` and the labels in order unless they are, and spaces them. Returns where each has gone.
std::vector<std::size_t> arrange(ChartAxis& axis, std::vector<double>& numbers) {
  std::vector<std::size_t> indices(axis.labels.size());
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  if (numbers.size() < 3) return indices;
  if (!std::is_sorted(numbers.rbegin(), numbers.rend())) {
    const std::vector<double> given = numbers;
    const std::vector<std::string> labels = axis.labels;
    std::sort(numbers.begin(), numbers.end());
    for (std::size_t i = 0; i < given.size(); ++i) {
      indices[i] =
          static_cast<std::size_t>(std::lower_bound(numbers.begin(), numbers.end(), given[i]) - numbers.begin());
      axis.labels[indices[i]] = labels[i];
    }
  }
  std::vector<double> places;
  bool isEven = true;
  for (const double number : numbers) {
    const double even = axis.placeOf(static_cast<double>(places.size()));
    places.push_back((number - numbers.front()) / (numbers.back() - numbers.front()));
    isEven = isEven && std::fabs(places.back() - even) < 1e-6;
  }
  if (!isEven) axis.places = std::move(places);
  return indices;
}

/// Where the target's own value lies among those drawn.
std::optional<double> currentIndex(const SweepTarget& target, const Axis& axis, std::uint64_t stride,
                                   const std::vector<double>& numbers, double fps) {
  const Setting& setting = axis.setting();
  const SettingValue current = setting.load(target.unswept());
  if (const std::optional<double> number = placeOnLine(setting, current, fps)) {
    for (std::size_t i = 1; i < numbers.size(); ++i) {
      const double along = (*number - numbers[i - 1]) / (numbers[i] - numbers[i - 1]);
      if (along > -1e-9 && along < 1 + 1e-9) return static_cast<double>(i - 1) + std::clamp(along, 0.0, 1.0);
    }
  }
  for (std::uint64_t index = 0; numbers.empty() && index * stride < axis.size(); ++index) {
    if (formatSetting(setting, axis.value(index * stride)) == formatSetting(setting, current))
      return static_cast<double>(index);
  }
  return std::nullopt;
}

/// A title serves unless another scenario has it too.
std::string seriesName(const SweepTarget& target, const std::vector<SweepTarget>& targets) {
  const Scenario& scenario = target.scenario();
  const auto sharesTitle = [&](const SweepTarget& other) {
    return &other.scenario() != &scenario && other.scenario().title == scenario.title;
  };
  const bool byTitle = !scenario.title.empty() && std::none_of(targets.begin(), targets.end(), sharesTitle);
  return printable(byTitle ? scenario.title : scenario.name) +
         (target.run().label ? " [" + *target.run().label + "]" : "");
}

}  // namespace

double ChartAxis::placeOf(double index) const {
  if (labels.size() < 2) return 0.5;
  if (places.empty()) return index / static_cast<double>(labels.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(index), places.size() - 2);
  return places[before] + (places[before + 1] - places[before]) * (index - static_cast<double>(before));
}

ChartCollector::ChartCollector(const std::vector<SweepTarget>& targets, const Column& column)
    : firstTarget_(targets.data()), column_(&column) {
  const Grid& grid = targets.front().grid();
  std::size_t points = 1;
  for (const Axis& axis : grid.axes()) {
    const std::uint64_t stride = (axis.size() - 1) / mostValues + 1;
    const bool joinsFirst = grid.zipped() && !chart_.axes.empty();
    if (!joinsFirst) {
      chart_.axes.push_back({"", std::vector<std::string>((axis.size() - 1) / stride + 1), axis.size()});
      strides_.push_back(stride);
      points *= chart_.axes.back().labels.size();
    }
    ChartAxis& drawn = chart_.axes.back();
    const std::string separator = joinsFirst ? "/" : "";
    drawn.name += separator + axis.name();
    for (std::size_t i = 0; i < drawn.labels.size(); ++i) drawn.labels[i] += separator + axis.text(i * stride);
  }
  if (chart_.axes.empty() || chart_.axes.size() > 2) {
    throw BadValue("a chart needs one or two axes, but there are " + std::to_string(chart_.axes.size()) +
                   "; give one or two with --vary, and fix the others with --set");
  }
  if (targets.size() > mostSeries) {
    throw BadValue(counted(targets.size(), "run") + " are above a chart's limit of 12; draw fewer at a time");
  }
  chart_.column = column.name;
  const double fps = targets.front().scenario().script->fps;
  std::vector<std::vector<double>> numbers(chart_.axes.size());
  const bool isJoint = grid.axes().size() > chart_.axes.size();
  for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
    if (!isJoint) numbers[axis] = numbersOf(grid.axes()[axis], strides_[axis], fps);
    indices_.push_back(arrange(chart_.axes[axis], numbers[axis]));
  }
  for (const SweepTarget& target : targets) {
    ChartSeries series{seriesName(target, targets), std::vector<std::optional<double>>(points),
                       std::vector<char>(points)};
    for (std::size_t axis = 0; axis < numbers.size() && !isJoint; ++axis) {
      if (const auto index = currentIndex(target, grid.axes()[axis], strides_[axis], numbers[axis], fps))
        series.current.push_back(*index);
    }
    if (series.current.size() < numbers.size()) series.current.clear();
    chart_.series.push_back(std::move(series));
  }
}

void ChartCollector::add(const CellResult& cell) {
  std::size_t point = 0;
  for (std::size_t axis = 0; axis < strides_.size(); ++axis) {
    if (cell.at[axis] % strides_[axis] != 0) return;
    point = point * chart_.axes[axis].labels.size() + indices_[axis][cell.at[axis] / strides_[axis]];
  }
  ChartSeries& series = chart_.series[static_cast<std::size_t>(&cell.target - firstTarget_)];
  const std::optional<double> value = columnValue(*column_, cell.metrics);
  if (column_->mayBeNever && value == -1) {
    series.never[point] = 1;
  } else {
    series.values[point] = value;
  }
}

}  // namespace feelsim
