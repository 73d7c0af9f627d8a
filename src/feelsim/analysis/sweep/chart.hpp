// One column of a sweep over one or two axes, gathered for drawing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/sweep/field.hpp"

namespace feelsim {

struct ChartAxis {
  std::string name;
  std::vector<std::string> labels;  ///< A label for each value that is drawn.
  /// The number of values swept, which is more than the labels if the axis was thinned out.
  std::uint64_t valuesSwept = 0;
  std::vector<double> places = {};  ///< Where values are unevenly spaced: how far along each is, from 0 to 1.

  /// Returns how far along the axis a value is, from 0 to 1, however the values are spaced. `index` may lie between two
  /// values.
  double placeOf(double index) const;
};

/// One run of one scenario.
struct ChartSeries {
  std::string name;  ///< The scenario's name, and the run's label if it has one.
  /// The column's value in each cell, with the first axis varying slowest. Empty where there is no number.
  std::vector<std::optional<double>> values;
  std::vector<char> never = {};  ///< For each of `values`, whether it is empty because the event never happened.
  /// By axis, the index of the value that the run has without the sweep. Empty if that is off the chart.
  std::vector<double> current = {};

  bool isNever(std::size_t point) const { return !never.empty() && never[point] != 0; }
};

struct Chart {
  std::string column;
  std::vector<ChartAxis> axes;  ///< One for curves, two for heat maps.
  std::vector<ChartSeries> series;
};

/// Gathers a sweep's cells into a chart. It keeps only evenly spaced values of a long axis, so that its memory does not
/// grow with the grid.
class ChartCollector {
 public:
  static constexpr std::uint64_t mostValues = 320;
  static constexpr std::size_t mostSeries = 12;

  /// Throws `BadValue` unless there are one or two axes and few enough runs. Zipped axes count as one.
  ChartCollector(const std::vector<SweepTarget>& targets, const Column& column);

  /// Adds one cell. Several threads may call this at once, each with cells of its own.
  void add(const CellResult& cell);

  void nameFirstSeries(std::string name) { chart_.series.front().name = std::move(name); }

  const Chart& chart() const { return chart_; }

 private:
  const SweepTarget* firstTarget_;
  const Column* column_;
  std::vector<std::uint64_t> strides_;
  std::vector<std::vector<std::size_t>> indices_;  ///< By axis and value drawn, in the sweep's order.
  Chart chart_;
};

}  // namespace feelsim
