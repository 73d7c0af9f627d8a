#include "feelsim/report/settings_writer.hpp"

#include "feelsim/base/text.hpp"
#include "feelsim/base/text_table.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/run/metrics.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

struct Listing {
  std::string name;
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};

std::vector<Listing> listings() {
  Listing settings{"settings", {"Setting", "Default", "Values", "Meaning"}, {}};
  for (const Setting& setting : settingTable()) {
    settings.rows.push_back({setting.name, formatSetting(setting, setting.load(Settings())), describeValues(setting),
                             setting.help + (setting.alias.empty() ? "" : " Also spelled " + setting.alias + ".")});
  }
  Listing named{"presets", {"Preset", "Settings", "Basis"}, {}};
  for (const Preset& preset : presets()) {
    std::vector<std::string> values;
    for (const auto& [name, value] : preset.values) values.push_back(join({name, value}, "="));
    named.rows.push_back({preset.name, join(values, " "), preset.basis});
  }
  Listing columns{"columns", {"Column", "Meaning"}, {}};
  for (const Column& column : columnTable()) columns.rows.push_back({column.name, column.help});
  return {settings, named, columns};
}

}  // namespace

void writeSettingsText(TextSink& out) {
  for (const Listing& listing : listings()) {
    TextTable table;
    for (const std::string& heading : listing.headings) table.addColumn(heading, TextTable::Align::left);
    table.writeAll(out, listing.rows);
    out << "\n";
  }
  out << "A duration is 120ms, 0.12s, 7f (frames), or a bare number of seconds up to 1.\n";
}

void writeSettingsMarkdown(TextSink& out) {
  std::string_view gap;
  for (Listing& listing : listings()) {
    out << gap << "| " << join(listing.headings, " | ") << " |\n|";
    for (std::size_t i = 0; i < listing.headings.size(); ++i) out << "---|";
    out << "\n";
    for (std::vector<std::string>& row : listing.rows) {
      row.front() = '`' + row.front() + '`';
      out << "| " << join(row, " | ") << " |\n";
    }
    gap = "\n";
  }
}

void writeSettingsJson(TextSink& out) {
  JsonObject all;
  for (const Listing& listing : listings()) {
    std::vector<std::string> objects;
    for (const auto& row : listing.rows) {
      JsonObject object;
      for (std::size_t i = 0; i < row.size(); ++i)
        object.text(i == 0 ? "name" : asciiLower(listing.headings[i]), row[i]);
      objects.push_back(object.str());
    }
    all.raw(listing.name, jsonArray(objects));
  }
  out << all.str() << "\n";
}

}  // namespace feelsim
