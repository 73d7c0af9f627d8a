#include "feelsim/script/settings/device_settings.hpp"

#include <limits>

#include "feelsim/script/settings/setting_rows.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {

const std::vector<std::string>& bindingSetNames() {
  static const std::vector<std::string> names{"none", "standard"};
  return names;
}

Bindings namedBindings(std::string_view name) {
  BindingTable table{{}, bindingSetNames()[parseChoice(name, bindingSetNames())]};
  if (name == "standard") {
    // A stick's y grows downwards, as browsers and SDL report it.
    table.sources = {{"jump", {"space", "pad0", "touch"}},
                     {"left", {"arrowleft", "keya", "a", "pad14", "leftx.negative"}},
                     {"right", {"arrowright", "keyd", "d", "pad15", "leftx.positive"}},
                     {"up", {"arrowup", "keyw", "w", "pad12", "lefty.negative"}},
                     {"down", {"arrowdown", "keys", "s", "pad13", "lefty.positive"}}};
  }
  return std::make_shared<const BindingTable>(std::move(table));
}

Bindings mergeBindings(const Bindings& earlier, const Bindings& later) {
  if (!earlier || !later || !later->namedSet.empty()) return later;
  BindingTable merged = *earlier;
  for (const auto& [action, sources] : later->sources) merged.sources[action] = sources;
  return std::make_shared<const BindingTable>(std::move(merged));
}

void addDeviceSettings(TableBuilder& table) {
  using enum SettingType;
  table.usualStage = Stage::script;
  table.add("bindings", bindings, FEELSIM_FIELD(devices.bindings),
            "The keys, buttons, stick directions and touches that make each action.");
  table.rows.back().store = [](Settings& settings, const SettingValue& value) {
    settings.devices.bindings = mergeBindings(settings.devices.bindings, std::get<Bindings>(value));
  };
  table.add("pressPerSource", flag, FEELSIM_FIELD(devices.pressPerSource),
            "A second source of an action that is already held presses it again.");
  table.add("stick.deadZone", number, FEELSIM_FIELD(devices.deadZone), "A stick direction goes down beyond this.")
      .range(0, 1);
  table
      .add("stick.release", number, FEELSIM_FIELD(devices.release),
           "It goes up again at this or less. Unless set, three quarters of deadZone.")
      .range(0, 1);
  table.usualStage = Stage::delivery;
  table
      .add("jitter", frames, FEELSIM_FIELD(jitter.frames),
           "Each change of input is up to this many frames late, in order. As much latency hides it.")
      .range(0, maxLatency);
  table.add("seed", integer, FEELSIM_FIELD(jitter.seed), "Chooses how late each change is under jitter.")
      .range(0, std::numeric_limits<std::int32_t>::max());
}

}  // namespace feelsim
