#include "feelsim/analysis/diff/trace_diff.hpp"

#include "feelsim/analysis/diff/trace_lines.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

std::vector<std::string> unmetExpectations(const RunSpec& run, const Metrics& metrics) {
  std::vector<std::string> unmet;
  for (const Expectation& expected : run.expect) {
    if (expected.isMetBy(metrics)) continue;
    const std::optional<double> value = columnValue(*expected.column, metrics);
    std::string line =
        runPrefix(run.label) + "expected " + expected.column->name + " to be " + formatNumber(expected.min);
    if (expected.max != expected.min) line += " to " + formatNumber(expected.max);
    line += value ? ", but it is " + formatRounded(*value, expected.column->decimals) : ", but it has no value";
    const bool isOfRoom = expected.column->group == ColumnGroup::room;
    if (!value && isOfRoom && !metrics.room) line += ", as there is no world to solve";
    if (!value && !isOfRoom && !metrics.hasFrames) line += ", as a room has no frames";
    const bool isUnknownAction =
        !value && metrics.hasFrames && !expected.column->action.empty() && metrics.known.actions;
    if (isUnknownAction) line += ", as the run has no action of that name";
    if (!value && !isUnknownAction && !metrics.known.fates) line += ", as the driver's reply does not tell it";
    if (!expected.origin.empty()) line += " (" + printable(expected.origin) + ")";
    unmet.push_back(line);
  }
  return unmet;
}

}  // namespace feelsim
