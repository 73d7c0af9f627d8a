// How rows of the settings table are written.
#pragma once

#include <type_traits>

#include "feelsim/script/settings/setting_table.hpp"

/// Points a row at the member of `Settings` that holds its value.
#define FEELSIM_FIELD(path) [](auto& settings) { return &settings.path; }

namespace feelsim {

/// A row whose value lives where `Field`, a lambda without captures, points.
template <class Field>
Setting settingRow(const char* name, SettingType type, Field /*field*/, const char* help) {
  using Stored = std::remove_pointer_t<std::invoke_result_t<Field, Settings&>>;
  Setting setting;
  setting.name = name;
  setting.type = type;
  setting.help = help;
  setting.store = [](Settings& settings, const SettingValue& value) {
    if constexpr (std::is_enum_v<Stored> || std::is_integral_v<Stored>) {
      *Field{}(settings) = static_cast<Stored>(static_cast<int>(std::get<double>(value)));
    } else {
      *Field{}(settings) = std::get<Stored>(value);
    }
  };
  setting.load = [](const Settings& settings) -> SettingValue {
    if constexpr (std::is_enum_v<Stored> || std::is_integral_v<Stored>) {
      return static_cast<double>(static_cast<int>(*Field{}(settings)));
    } else {
      return *Field{}(settings);
    }
  };
  return setting;
}

/// Adds rows, and then details to the last of them.
class TableBuilder {
 public:
  template <class Field>
  TableBuilder& add(const char* name, SettingType type, Field field, const char* help) {
    rows.push_back(settingRow(name, type, field, help));
    return actsOn(usualStage);
  }
  TableBuilder& actsOn(Stage stage) {
    rows.back().stage = stage;
    return *this;
  }
  TableBuilder& range(double min, double max) {
    rows.back().min = min;
    rows.back().max = max;
    return *this;
  }
  TableBuilder& sameAs(const char* name) {
    rows.back().sameAs = name;
    return *this;
  }
  void choices(std::vector<std::string> names) { rows.back().choices = std::move(names); }
  void alias(const char* name) { rows.back().alias = name; }

  std::vector<Setting> rows;
  Stage usualStage = Stage::rules;
};

/// Null if `name` is not of a part's form. Throws `BadValue` if it is, but names no part.
const Setting* findSettingPart(std::string_view name);

void addDeviceSettings(TableBuilder& table);
void addBodySettings(TableBuilder& table);
void addGameSettings(TableBuilder& table);

}  // namespace feelsim
