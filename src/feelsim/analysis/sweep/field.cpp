#include "feelsim/analysis/sweep/field.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

double comparableNumber(const Setting& setting, const SettingValue& value, const CellResult& cell) {
  if (const auto* duration = std::get_if<Duration>(&value)) {
    const double seconds = inSeconds(*duration, cell.target.scenario().script->fps);
    return static_cast<double>(toMicroseconds(seconds)) / 1e6;
  }
  const double number = std::get<double>(value);
  if (!setting.sameAs.empty() && number == follows) return -std::numeric_limits<double>::max();
  return setting.type == SettingType::allowance && number == unlimited ? std::numeric_limits<double>::max() : number;
}

bool isNumeric(const Field& field, const Grid& grid) {
  if (field.kind != Field::Kind::axis) return field.kind == Field::Kind::column;
  return grid.axes()[field.axis].isNumeric();
}

/// Returns the field of a suite's sweep with this name. `firstFailure` is a trace field, since a suite's cell keeps the
/// name of the first failing test where a trace would be.
Field suiteField(std::string_view name, const Grid& grid) {
  static const std::array columns{
      Column{"passed", ColumnGroup::extra, [](const Metrics& m) { return static_cast<double>(m.testsPassed); }, 0, ""},
      Column{"failed", ColumnGroup::extra, [](const Metrics& m) { return static_cast<double>(m.testsFailed); }, 0, ""}};
  for (const Column& column : columns) {
    if (column.name == name) return {Field::Kind::column, column.name, 0, &column};
  }
  if (name == "firstFailure") return {Field::Kind::trace, "firstFailure"};
  std::vector<std::string> names{"passed", "failed", "firstFailure"};
  for (const Axis& axis : grid.axes()) names.push_back(axis.name());
  throw BadValue("a suite has no column " + inQuotes(name) + "; " + suggestName(name, names));
}

}  // namespace

Field Field::named(std::string_view name, const Grid& grid) {
  name = trim(name);
  if (grid.isOfSuite() && !grid.findAxis(name)) return suiteField(name, grid);
  if (name == "scenario") return {Kind::scenario, "scenario"};
  if (name == "run") return {Kind::run, "run"};
  if (name == "trace") return {Kind::trace, "trace"};
  if (const auto axis = grid.findAxis(name)) return {Kind::axis, grid.axes()[*axis].name(), *axis};
  std::vector<std::string> names = columnNames();
  if (name.starts_with(actionColumnPrefix) || std::find(names.begin(), names.end(), name) != names.end()) {
    return {Kind::column, std::string(name), 0, &columnNamed(name)};
  }
  names.insert(names.end(), {"trace", "scenario", "run"});
  for (const Axis& axis : grid.axes()) names.push_back(axis.name());
  throw BadValue("unknown column " + inQuotes(name) + "; " + suggestName(name, names));
}

std::optional<double> Field::number(const CellResult& cell) const {
  if (kind == Kind::column) return columnValue(*column, cell.metrics);
  const Axis& varied = cell.target.grid().axes()[axis];
  return comparableNumber(varied.setting(), varied.value(cell.at[axis]), cell);
}

void Field::addTo(SweepNeeds& needs) const {
  if (kind == Kind::column) needs.columns.push_back(column);
  needs.trace = needs.trace || kind == Kind::trace;
}

std::vector<Field> chooseFields(const std::vector<SweepTarget>& targets, const std::vector<std::string>& chosen) {
  const Grid& grid = targets.front().grid();
  const auto anyTarget = [&](const auto& test) { return std::any_of(targets.begin(), targets.end(), test); };
  std::vector<Field> fields;
  if (&targets.front().scenario() != &targets.back().scenario()) fields.push_back(Field::named("scenario", grid));
  if (!grid.isOfSuite() && anyTarget([](const SweepTarget& target) { return target.scenario().runs.size() > 1; })) {
    fields.push_back(Field::named("run", grid));
  }
  for (const Axis& axis : grid.axes()) fields.push_back(Field::named(axis.name(), grid));
  const std::vector<std::string> ofSuite{"passed", "failed", "firstFailure"};
  for (const std::string& name : chosen.empty() && grid.isOfSuite() ? ofSuite : chosen) {
    const Field field = Field::named(name, grid);
    std::erase(fields, field);
    fields.push_back(field);
  }
  if (!chosen.empty() || grid.isOfSuite()) return fields;
  for (const Column& column : columnTable()) {
    if (anyTarget([&](const SweepTarget& target) { return target.usuallyShows(column); })) {
      fields.push_back(Field::named(column.name, grid));
    }
  }
  return fields;
}

RowFilter::RowFilter(std::string_view text, const Grid& grid) {
  const std::size_t start = text.find_first_of("<>=!");
  const std::size_t end = text.find_first_not_of("<>=!", start);
  const std::string_view sign = end == std::string_view::npos ? "" : text.substr(start, end - start);
  allowsBelow_ = sign == "<" || sign == "<=" || sign == "!=";
  allowsEqual_ = sign == "=" || sign == "==" || sign == "<=" || sign == ">=";
  allowsAbove_ = sign == ">" || sign == ">=" || sign == "!=";
  if (!allowsBelow_ && !allowsEqual_ && !allowsAbove_) {
    throw BadValue(inQuotes(text) + " is not a comparison; write one like 'eaten<=2', with <, <=, =, !=, >= or >");
  }
  field_ = Field::named(text.substr(0, start), grid);
  text_ = trim(text.substr(end));
  if (!isNumeric(field_, grid)) {
    if (allowsBelow_ != allowsAbove_) throw BadValue(field_.name + " is text; compare it with = or !=");
  } else if (field_.kind == Field::Kind::axis) {
    Warnings unused;
    value_ = parseAssignment(field_.name, text_, "--where", unused).value;
    if (std::holds_alternative<std::string>(value_))
      throw BadValue(inQuotes(text_) + " is not a number; compare " + field_.name + " with one");
  } else {
    const std::optional<double> number = parseNumber(text_);
    if (!number) throw BadValue(inQuotes(text_) + " is not a number; compare " + field_.name + " with one");
    value_ = *number;
  }
}

bool RowFilter::passes(const CellResult& cell) const {
  const Grid& grid = cell.target.grid();
  if (!isNumeric(field_, grid)) return (field_.text(cell) == text_) == allowsEqual_;
  const std::optional<double> number = field_.number(cell);
  if (!number) return false;
  const bool isAxis = field_.kind == Field::Kind::axis;
  const double wanted =
      isAxis ? comparableNumber(grid.axes()[field_.axis].setting(), value_, cell) : std::get<double>(value_);
  if (*number == wanted) return allowsEqual_;
  return *number < wanted ? allowsBelow_ : allowsAbove_;
}

std::string Field::text(const CellResult& cell) const {
  switch (kind) {
    case Kind::scenario: return printable(cell.target.scenario().name);
    case Kind::run: return cell.target.run().label.value_or("");
    case Kind::axis: return cell.target.grid().axes()[axis].text(cell.at[axis]);
    case Kind::trace: return std::string(cell.trace);
    default: {
      const std::optional<double> value = number(cell);
      return value ? formatNumber(*value) : "";
    }
  }
}

SortKey SortKey::parse(std::string_view text, const Grid& grid) {
  const bool descending = trim(text).starts_with('-');
  SortKey key{Field::named(trim(text).substr(descending ? 1 : 0), grid), descending};
  if (!isNumeric(key.field, grid)) throw BadValue(key.field.name + " is text; sort by a setting or a count");
  return key;
}

double SortKey::rank(const CellResult& cell) const {
  const std::optional<double> number = field.number(cell);
  if (!number) return std::numeric_limits<double>::infinity();
  return descending ? -*number : *number;
}

}  // namespace feelsim
