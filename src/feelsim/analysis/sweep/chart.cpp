#include "feelsim/analysis/sweep/chart.hpp"

#include "feelsim/base/text.hpp"

namespace feelsim {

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
  for (const SweepTarget& target : targets) {
    const std::string label = target.run().label ? " [" + *target.run().label + "]" : "";
    chart_.series.push_back({printable(target.scenario().name) + label, std::vector<std::optional<double>>(points)});
  }
}

void ChartCollector::add(const CellResult& cell) {
  std::size_t point = 0;
  for (std::size_t axis = 0; axis < strides_.size(); ++axis) {
    if (cell.at[axis] % strides_[axis] != 0) return;
    point = point * chart_.axes[axis].labels.size() + cell.at[axis] / strides_[axis];
  }
  chart_.series[static_cast<std::size_t>(&cell.target - firstTarget_)].values[point] =
      columnValue(*column_, cell.metrics);
}

}  // namespace feelsim
