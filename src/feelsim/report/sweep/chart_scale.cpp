#include "feelsim/report/sweep/chart_scale.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/labels.hpp"

namespace feelsim {
namespace {

/// Lower is rounder: 0 is rounder than 100, that than 50, and that than 52.
double oddness(std::string_view label) {
  const std::size_t last = label.find_last_of("123456789");
  if (last == std::string_view::npos) return 0;
  const std::size_t point = std::min({label.find('.'), label.find_first_not_of("0123456789", last), label.size()});
  const double place = last < point ? static_cast<double>(point - last - 1) : -static_cast<double>(last - point);
  return std::max(0.0, 4 - place) - (label[last] == '5' ? 0.5 : 0);
}

}  // namespace

ChartScale::ChartScale(const Chart& chart) {
  bool whole = true;
  for (const ChartSeries& series : chart.series) {
    for (std::size_t point = 0; point < series.values.size(); ++point) {
      const std::optional<double>& value = series.values[point];
      hasNever = hasNever || series.isNever(point);
      hasGaps = hasGaps || (!value && !series.isNever(point));
      if (!value) continue;
      low = hasNumbers ? std::min(low, *value) : *value;
      high = hasNumbers ? std::max(high, *value) : *value;
      whole = whole && *value == std::floor(*value);
      hasNumbers = true;
    }
  }
  if (whole) return;
  decimals = 1;
  double spread = 10 * (high > low ? high - low : std::abs(high));
  for (; spread < 100 && decimals < 9; ++decimals) spread *= 10;
}

std::size_t ChartScale::bandCount(std::size_t most) const {
  if (high == low) return 1;
  return decimals == 0 && high - low < static_cast<double>(most) ? static_cast<std::size_t>(high - low) + 1 : most;
}

std::size_t ChartScale::bandOf(double value, std::size_t bands) const {
  if (high == low) return 0;
  return static_cast<std::size_t>(std::lround((value - low) / (high - low) * static_cast<double>(bands - 1)));
}

std::vector<double> ChartScale::ticks(int steps) const {
  if (high == low) return {low};
  const double step = roundStep(std::max((high - low) / steps, decimals == 0 ? 1 : 1e-9));
  const double first = std::floor(low / step + 1e-9);
  const auto count = static_cast<int>(std::ceil(high / step - 1e-9) - first);
  std::vector<double> ticks;
  for (int i = 0; i <= count; ++i) ticks.push_back((first + i) * step);
  return ticks;
}

std::string ChartScale::text(double value) const {
  return decimals == 0 ? formatFixed(value, 0) : formatRounded(value, decimals);
}

std::array<int, 3> bandColour(std::size_t band, std::size_t bands) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{250, 240, 170}, {150, 210, 160}, {55, 165, 180}, {40, 100, 170}, {35, 35, 105}}};
  const double along = bands > 1 ? 4 * static_cast<double>(band) / static_cast<double>(bands - 1) : 0;
  const std::size_t stop = std::min<std::size_t>(static_cast<std::size_t>(along), 3);
  const double part = along - static_cast<double>(stop);
  std::array<int, 3> colour{};
  for (std::size_t i = 0; i < colour.size(); ++i) {
    colour[i] = static_cast<int>(std::lround(stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * part));
  }
  return colour;
}

bool needsLightText(const std::array<int, 3>& background) {
  return 2 * background[0] + 7 * background[1] + background[2] < 1'250;
}

std::vector<std::size_t> labelsToShow(const std::vector<std::string>& labels, double gap) {
  const auto least = static_cast<std::size_t>(std::ceil(std::max(gap, 1.0)));
  std::vector<std::size_t> best;
  double bestOddness = 0;
  for (std::size_t step = least; step <= (least == 1 ? 1 : least * 5 / 2); ++step) {
    for (std::size_t first = 0; first < std::min(step, labels.size()); ++first) {
      std::vector<std::size_t> shown;
      double sum = 0;
      for (std::size_t i = first; i < labels.size(); i += step) {
        shown.push_back(i);
        sum += oddness(labels[i]);
      }
      // Dividing by less than the count holds a choice of very few labels back.
      const double mean = (sum + 4) / (static_cast<double>(shown.size()) - 0.9);
      if (!best.empty() && mean >= bestOddness) continue;
      best = shown;
      bestOddness = mean;
    }
  }
  return best;
}

std::vector<std::vector<std::size_t>> labelLines(const std::vector<std::string>& labels, double gap) {
  const auto isNumber = [](const std::string& label) { return label.find_first_of("0123456789+-.") == 0; };
  if (gap > 6 || std::all_of(labels.begin(), labels.end(), isNumber)) return {labelsToShow(labels, gap)};
  std::vector<std::vector<std::size_t>> lines(std::min(labels.size(), static_cast<std::size_t>(std::ceil(gap))));
  for (std::size_t i = 0; i < labels.size(); ++i) lines[i % lines.size()].push_back(i);
  return lines;
}

std::vector<std::size_t> labelsApart(const std::vector<double>& places, double gap) {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const bool crowdsLast = i + 1 < places.size() && i > 0 && std::fabs(places.back() - places[i]) < gap;
    if (shown.empty() || (!crowdsLast && std::fabs(places[i] - places[shown.back()]) >= gap)) shown.push_back(i);
  }
  return shown;
}

AxisLayout::AxisLayout(const ChartAxis& axis, double length) : axis_(&axis), length_(length) {
  const std::size_t count = axis.labels.size();
  // The first and the last cell reach as far outwards as inwards, but no further than an even one does.
  const double first = count > 1 ? axis.placeOf(1) / 2 : 0;
  const double last = count > 1 ? (1 - axis.placeOf(static_cast<double>(count - 2))) / 2 : 0;
  const double even = count > 1 ? 0.5 / static_cast<double>(count - 1) : 0;
  scale_ = length / (1 + std::min(first, even) + std::min(last, even));
  start_ = std::min(first, even) * scale_;
}

double AxisLayout::edge(std::size_t index) const {
  if (index == 0 || index == axis_->labels.size()) return index == 0 ? 0 : length_;
  return at(static_cast<double>(index) - 0.5);
}

std::vector<double> AxisLayout::middles() const {
  std::vector<double> all(axis_->labels.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(static_cast<double>(i));
  return all;
}

std::size_t widestLabel(const std::vector<std::string>& labels) {
  std::size_t width = 0;
  for (const std::string& label : labels) width = std::max(width, displayWidth(label));
  return width;
}

std::string chartTitle(const Chart& chart) {
  std::vector<std::string> names;
  names.reserve(chart.axes.size());
  for (const ChartAxis& axis : chart.axes) names.push_back(axis.name);
  return chart.column + " by " + join(names, " and ");
}

std::string thinningNote(const ChartAxis& axis, std::size_t drawn) {
  if (axis.valuesSwept <= drawn) return "";
  return axis.name + ": " + std::to_string(drawn) + " of " + formatGrouped(static_cast<double>(axis.valuesSwept)) +
         " values drawn";
}

}  // namespace feelsim
