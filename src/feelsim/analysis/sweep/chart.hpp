// One column of a sweep over one or two axes, gathered for drawing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/sweep/field.hpp"

namespace feelsim {

struct ChartAxis {
  std::string name;
  std::vector<std::string> labels;  ///< One for each value drawn.
  std::uint64_t valuesSwept = 0;    ///< More than there are labels if the axis was thinned out.
  std::vector<double> places = {};  ///< Where values are unevenly spaced: how far along each is, from 0 to 1.

  /// The same for any axis. `index` may lie between two values.
  double placeOf(double index) const;
};

/// One run of one scenario.
struct ChartSeries {
  std::string name;                           ///< Its scenario, and its label if it has one.
  std::vector<std::optional<double>> values;  ///< The first axis varies slowest. Empty where there is no number.
  std::vector<char> never = {};               ///< Beside `values`: it has none because the thing never happened.
  std::vector<double> current = {};  ///< By axis, the index of the value that it has unswept. Empty if off the chart.

  bool isNever(std::size_t point) const { return !never.empty() && never[point] != 0; }
};

struct Chart {
  std::string column;
  std::vector<ChartAxis> axes;  ///< One for curves, two for heat maps.
  std::vector<ChartSeries> series;
};

/// Keeps evenly spaced values of a long axis, so that its memory does not grow with the grid.
class ChartCollector {
 public:
  static constexpr std::uint64_t mostValues = 320;
  static constexpr std::size_t mostSeries = 12;

  /// Throws `BadValue` unless there are one or two axes, which zipped ones count as one of, and few enough runs.
  ChartCollector(const std::vector<SweepTarget>& targets, const Column& column);

  /// Several threads may call it at once, each with cells of its own.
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
