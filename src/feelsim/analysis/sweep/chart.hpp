// One column of a sweep over one or two axes, gathered for drawing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelsim/analysis/sweep/field.hpp"

namespace feelsim {

struct ChartAxis {
  std::string name;
  std::vector<std::string> labels;  ///< One for each value drawn, in the sweep's order.
  std::uint64_t valuesSwept = 0;    ///< More than there are labels if the axis was thinned out.
};

/// One run of one scenario.
struct ChartSeries {
  std::string name;                           ///< Its scenario, and its label if it has one.
  std::vector<std::optional<double>> values;  ///< The first axis varies slowest. Empty where there is no number.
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

  const Chart& chart() const { return chart_; }

 private:
  const SweepTarget* firstTarget_;
  const Column* column_;
  std::vector<std::uint64_t> strides_;
  Chart chart_;
};

}  // namespace feelsim
