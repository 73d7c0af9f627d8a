#include "feelsim/report/suite/cover_writer.hpp"

#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {
namespace {

using suite::Fallout;

constexpr std::array allFallouts{Fallout::caught, Fallout::missed, Fallout::noEffect, Fallout::undecided};

std::string valueText(const suite::SharedValue& shared, const SettingValue& value) {
  return compare::stepText(*shared.setting, value);
}

std::string passingText(const suite::SharedValue& shared) {
  if (!shared.range) {
    std::vector<std::string> passing{valueText(shared, shared.value)};
    for (const suite::Change& change : shared.changes) {
      if (change.fallout != Fallout::caught) passing.push_back(valueText(shared, change.value));
    }
    return join(passing, ", ");
  }
  const auto& [low, high] = *shared.range;
  const std::string from = valueText(shared, low.value) + (low.isOpen ? " or less" : "");
  const std::string to = valueText(shared, high.value) + (high.isOpen ? " or more" : "");
  return from == to ? from : from + " to " + to;
}

std::string changesText(const suite::SharedValue& shared) {
  std::vector<std::string> parts;
  parts.reserve(shared.changes.size());
  for (const suite::Change& change : shared.changes)
    parts.push_back(valueText(shared, change.value) + ' ' + std::string(nameOf(change.fallout)));
  return join(parts, ", ");
}

std::string sourceText(const suite::SharedValue& shared) {
  if (!shared.source.empty()) return printable(shared.source);
  if (shared.setting->type == SettingType::gameValue) return "the game";
  if (!shared.extends.empty()) return printable(shared.extends);
  return isGiven(resolveSettings(shared.layers), shared.setting->name) ? "the preset" : "the defaults";
}

std::string changeJson(const suite::SharedValue& shared, const suite::Change& change) {
  JsonObject object;
  object.text("value", valueText(shared, change.value)).text("result", nameOf(change.fallout));
  object.raw("caughtBy", change.fallout == Fallout::caught ? jsonString(change.caughtBy) : "null");
  return object.raw("bound", change.fallout == Fallout::undecided ? jsonString(change.comparison.bound) : "null").str();
}

}  // namespace

void writeCoverageText(TextSink& out, const suite::Coverage& coverage) {
  const std::vector<suite::SharedValue>& values = coverage.values;
  std::vector<std::string> sources;
  for (const suite::SharedValue& shared : values) {
    if (std::count(sources.begin(), sources.end(), sourceText(shared)) == 0) sources.push_back(sourceText(shared));
  }
  for (const std::string& source : sources) {
    std::vector<std::vector<std::string>> rows;
    for (const suite::SharedValue& shared : values) {
      if (sourceText(shared) == source)
        rows.push_back(
            {shared.setting->name, valueText(shared, shared.value), passingText(shared), changesText(shared)});
    }
    TextTable table;
    for (const std::string& heading :
         {"in " + source, std::string("value"), std::string("all pass"), std::string("one step away")})
      table.addColumn(heading, TextTable::Align::left);
    table.writeAll(out, rows);
    out << "\n";
  }
  for (const suite::SharedValue& shared : values) {
    for (const suite::Change& change : shared.changes) {
      if (change.fallout != Fallout::undecided) continue;
      out << "undecided: no input was found that shows " << shared.setting->name << " of "
          << valueText(shared, change.value) << ", but the search covered only " << change.comparison.bound << "\n";
    }
  }
  for (const std::string& line : coverage.leftOut) out << "left out: " << printable(line) << "\n";
  if (coverage.isRangeSampled)
    out << "The tests are slow, so each range was only sampled: 1, 2, 4, 8, 16 and 32 steps from the value, and at its "
           "end.\n";
  std::vector<std::string> totals;
  for (const Fallout fallout : allFallouts) {
    const std::size_t count = coverage.count(fallout);
    if (count > 0 || fallout <= Fallout::missed)
      totals.push_back(std::to_string(count) + ' ' + std::string(nameOf(fallout)));
  }
  out << join(totals, ", ") << "\n";
}

std::string coverageJson(const suite::Coverage& coverage) {
  std::vector<std::string> values;
  for (const suite::SharedValue& shared : coverage.values) {
    std::vector<std::string> changes;
    changes.reserve(shared.changes.size());
    for (const suite::Change& change : shared.changes) changes.push_back(changeJson(shared, change));
    JsonObject range;
    if (shared.range) {
      const auto& [low, high] = *shared.range;
      range.text("min", valueText(shared, low.value)).text("max", valueText(shared, high.value));
      range.flag("openBelow", low.isOpen).flag("openAbove", high.isOpen).flag("sampled", coverage.isRangeSampled);
    }
    JsonObject value;
    value.text("setting", shared.setting->name).text("value", valueText(shared, shared.value));
    value.raw("source", shared.source.empty() ? "null" : jsonString(shared.source));
    values.push_back(value.raw("range", shared.range ? range.str() : "null").raw("changes", jsonArray(changes)).str());
  }
  JsonObject object;
  for (const Fallout fallout : allFallouts) object.raw(nameOf(fallout), std::to_string(coverage.count(fallout)));
  return object.raw("values", jsonArray(values)).raw("leftOut", jsonStrings(coverage.leftOut)).str();
}

}  // namespace feelsim
