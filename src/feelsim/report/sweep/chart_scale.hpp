// What a chart needs on a terminal and in SVG alike: its range, ticks, colours and captions.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/analysis/sweep/chart.hpp"

namespace feelsim {

/// The numbers of all of a chart's series, which share one scale so that they can be compared.
struct ChartScale {
  explicit ChartScale(const Chart& chart);

  /// One for each whole number, if that takes no more than `most`.
  std::size_t bandCount(std::size_t most) const;
  std::size_t bandOf(double value, std::size_t bands) const;

  /// Round numbers from at or below `low` to at or above `high`, in about `steps` steps at most.
  std::vector<double> ticks(int steps) const;
  std::string text(double value) const;

  double low = 0;
  double high = 0;
  int decimals = 0;  ///< Enough to tell values apart; 0 if all are whole.
  bool hasNumbers = false;
  bool hasGaps = false;
  bool hasNever = false;
};

/// An axis's values along a length, each with a cell that reaches half way to its neighbours.
class AxisLayout {
 public:
  AxisLayout(const ChartAxis& axis, double length);

  double at(double index) const { return start_ + axis_->placeOf(index) * scale_; }

  /// Where a cell begins. `index` may be one past the last.
  double edge(std::size_t index) const;
  double cell(std::size_t index) const { return edge(index + 1) - edge(index); }
  std::vector<double> middles() const;
  bool isEven() const { return axis_->places.empty(); }

 private:
  const ChartAxis* axis_;
  double length_;
  double start_ = 0;
  double scale_ = 1;
};

/// Red, green and blue from pale yellow to dark blue. Each band is darker than the last, so hue is never needed.
std::array<int, 3> bandColour(std::size_t band, std::size_t bands);
bool needsLightText(const std::array<int, 3>& background);

/// Which labels to show, at least `gap` places apart: evenly spaced, and the roundest that can be had.
std::vector<std::size_t> labelsToShow(const std::vector<std::string>& labels, double gap);

/// The same, line by line. A name cannot be guessed from its neighbours, so names take turns on several lines.
std::vector<std::vector<std::size_t>> labelLines(const std::vector<std::string>& labels, double gap);

/// Which labels to show where they are unevenly spaced.
std::vector<std::size_t> labelsApart(const std::vector<double>& places, double gap);

std::size_t widestLabel(const std::vector<std::string>& labels);

/// "eaten by buffer and coyote".
std::string chartTitle(const Chart& chart);

/// "buffer: 251 of 1,001 values drawn", or an empty string if all are.
std::string thinningNote(const ChartAxis& axis, std::size_t drawn);

}  // namespace feelsim
