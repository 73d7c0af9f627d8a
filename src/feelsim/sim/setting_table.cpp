#include "feelsim/sim/setting_table.hpp"

#include <type_traits>

#include "feelsim/sim/error.hpp"
#include "feelsim/sim/limits.hpp"
#include "feelsim/sim/text.hpp"

namespace feelsim {
namespace {

/// A row whose value lives where `Field`, a lambda without captures, points.
template <class Field>
Setting row(const char* name, SettingType type, Field /*field*/, const char* help) {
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
    rows.push_back(row(name, type, field, help));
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
  void choices(std::vector<std::string> names) { rows.back().choices = std::move(names); }
  void alias(const char* name) { rows.back().alias = name; }

  std::vector<Setting> rows;
  Stage usualStage = Stage::rules;
};

#define FIELD(path) [](auto& settings) { return &settings.path; }

void addJumpSettings(TableBuilder& table) {
  using enum SettingType;
  table
      .add("buffer", duration, FIELD(controller.rules.jump.buffer), "How long a jump press waits for a chance to fire.")
      .alias("jumpBufferSeconds");
  table
      .add("coyote", duration, FIELD(controller.rules.jump.coyote),
           "How long after the last grounded frame a jump is still allowed.")
      .alias("coyoteSeconds");
  table.add("latency", frames, FIELD(controller.latency), "Frames by which all buttons arrive late.")
      .range(0, maxLatency)
      .actsOn(Stage::delivery)
      .alias("inputLatencyFrames");
  table
      .add("boundary", choice, FIELD(controller.rules.timing.boundary),
           "Whether an age equal to a window is inside it. An age of zero frames always is.")
      .choices({"inclusive", "exclusive"});
  table
      .add("clock", choice, FIELD(controller.rules.timing.clock),
           "Round ages and windows to microseconds, or compare raw doubles as many games do.")
      .choices({"exact", "double"});
  table.add("requireHold", flag, FIELD(controller.rules.jump.requireHold),
            "A waiting jump press is lost once the button is up.");
  table.add("takeoffGuard", duration, FIELD(controller.rules.jump.takeoffGuard),
            "How long after a jump the ground is ignored, always inclusive. 0 is off.");
  table.add("airJumps", allowance, FIELD(controller.rules.jump.airJumps), "Air jumps between landings.")
      .range(0, limits::jumpCount);
  table.add("wallJumps", allowance, FIELD(controller.rules.jump.wallJumps), "Wall jumps between landings.")
      .range(0, limits::jumpCount);
  table.add("wallCoyote", duration, FIELD(controller.rules.jump.wallCoyote),
            "How long after leaving a wall a wall jump is still allowed.");
}

void addQueueSettings(TableBuilder& table) {
  using enum SettingType;
  table.add("queue.window", duration, FIELD(controller.rules.queue.window),
            "How long a key press waits. 0f is a game without a queue.");
  table
      .add("queue.order", choice, FIELD(controller.rules.queue.order),
           "Fire the oldest press, or the first of queue.actions that has one waiting.")
      .choices({"fifo", "priority"});
  table
      .add("queue.consume", choice, FIELD(controller.rules.queue.consume),
           "Firing removes that key's oldest press, or all its presses.")
      .choices({"first", "all"});
  table.add("queue.busy", duration, FIELD(controller.rules.queue.busy),
            "How long an action keeps the character from acting or jumping.");
  table.add("queue.capacity", integer, FIELD(controller.rules.queue.capacity), "How many presses can wait.")
      .range(1, limits::queueCapacity);
  table.add("queue.overflow", choice, FIELD(controller.rules.queue.overflow), "Which press a full queue drops.")
      .choices({"dropOldest", "dropNewest"});
  table
      .add("queue.actions", actions, FIELD(actions),
           "The keys that go through the queue, in priority order. Each may have its own window and busy.")
      .actsOn(Stage::delivery);
}

void addScriptSettings(TableBuilder& table) {
  using enum SettingType;
  table.usualStage = Stage::script;
  table.add("shift", frames, FIELD(shift), "Move the jump button by this many script frames, either way.")
      .range(-static_cast<double>(limits::frames), limits::frames);
  table.add("tickRate", rate, FIELD(tickRate), "Run the rules in a fixed-step loop with this many ticks a second.")
      .range(1, limits::rate);
  table.add("maxFrameTime", time, FIELD(maxFrameTime), "With tickRate, shorten longer gaps between frames to this.");
  std::vector<std::string> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  table.add("preset", choice, FIELD(preset), "A named set of values, which every other setting overrides.")
      .choices(names);
}

#undef FIELD

}  // namespace

const std::vector<Setting>& settingTable() {
  static const std::vector<Setting> rows = [] {
    TableBuilder table;
    addJumpSettings(table);
    addQueueSettings(table);
    addScriptSettings(table);
    return table.rows;
  }();
  return rows;
}

const std::vector<Preset>& presets() {
  static const std::vector<Preset> all{
      {"none", {}, "The defaults."},
      {"naive", {{"buffer", "0"}, {"coyote", "0"}, {"queue.window", "0f"}}, "No forgiveness."},
      {"celeste",
       {{"buffer", "0.08"},
        {"coyote", "0.1"},
        {"boundary", "exclusive"},
        {"requireHold", "true"},
        {"wallJumps", "unlimited"}},
       "Read from the game's source, the buffer from an unofficial copy. The game was not run."},
      {"celeste-classic",
       {{"buffer", "3f"}, {"coyote", "5f"}, {"wallJumps", "unlimited"}},
       "Read from the game's source; it runs at 30 fps. The game was not run."},
      {"supertux",
       {{"buffer", "0.25"}, {"coyote", "0.1"}, {"boundary", "exclusive"}, {"requireHold", "true"}},
       "Read from the game's source. The game was not run."},
  };
  return all;
}

const Setting& settingNamed(std::string_view name) {
  for (const Setting& setting : settingTable()) {
    if (setting.name == name || (!name.empty() && setting.alias == name)) return setting;
  }
  std::vector<std::string> names;
  for (const Setting& setting : settingTable()) {
    names.push_back(setting.name);
    if (!setting.alias.empty()) names.push_back(setting.alias);
  }
  const bool close = !nearestName(name, names).empty();
  throw BadValue("unknown setting " + inQuotes(name) + "; " +
                 (close ? suggestName(name, names) : "`feelsim settings` lists them all"));
}

std::size_t settingIndex(const Setting& setting) { return static_cast<std::size_t>(&setting - settingTable().data()); }

}  // namespace feelsim
