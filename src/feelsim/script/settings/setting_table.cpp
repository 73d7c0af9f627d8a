#include "feelsim/script/settings/setting_table.hpp"

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_rows.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {
namespace {

void addJumpSettings(TableBuilder& table) {
  using enum SettingType;
  table
      .add("buffer", duration, FEELSIM_FIELD(controller.rules.jump.buffer),
           "How long a jump press waits for a chance to fire.")
      .alias("jumpBufferSeconds");
  table
      .add("coyote", duration, FEELSIM_FIELD(controller.rules.jump.coyote),
           "How long after the last grounded frame a jump is still allowed.")
      .alias("coyoteSeconds");
  table.add("latency", frames, FEELSIM_FIELD(controller.latency), "Frames by which all buttons arrive late.")
      .range(0, maxLatency)
      .actsOn(Stage::delivery)
      .alias("inputLatencyFrames");
  table
      .add("boundary", choice, FEELSIM_FIELD(controller.rules.timing.boundary),
           "Whether an age equal to a window is inside it. An age of zero frames always is.")
      .choices({"inclusive", "exclusive"});
  table
      .add("clock", choice, FEELSIM_FIELD(controller.rules.timing.clock),
           "Round ages and windows to microseconds, or compare raw doubles as many games do.")
      .choices({"exact", "double"});
  table.add("requireHold", flag, FEELSIM_FIELD(controller.rules.jump.requireHold),
            "A waiting jump press is lost once the button is up.");
  table.add("takeoffGuard", duration, FEELSIM_FIELD(controller.rules.jump.takeoffGuard),
            "How long after a jump the ground is ignored, always inclusive. 0 is off.");
  table.add("airJumps", allowance, FEELSIM_FIELD(controller.rules.jump.airJumps), "Air jumps between landings.")
      .range(0, limits::jumpCount);
  table.add("wallJumps", allowance, FEELSIM_FIELD(controller.rules.jump.wallJumps), "Wall jumps between landings.")
      .range(0, limits::jumpCount);
  table.add("wallCoyote", duration, FEELSIM_FIELD(controller.rules.jump.wallCoyote),
            "How long after leaving a wall a wall jump is still allowed.");
  table
      .add("jumpOrder", choice, FEELSIM_FIELD(controller.rules.jump.order),
           "Which is taken where a wall jump and an air jump are both possible.")
      .choices({"wallFirst", "airFirst"});
  table.add("airJumpDelay", duration, FEELSIM_FIELD(controller.rules.jump.airJumpDelay),
            "No air jump until the last jump's age has reached this.");
  table.add("holdToRepeat", flag, FEELSIM_FIELD(controller.rules.jump.holdToRepeat),
            "While jump stays held, each landing jumps again.");
  table
      .add("dashes", allowance, FEELSIM_FIELD(controller.rules.dash.dashes),
           "In a world, dashes between landings. With airJumps, each spends one of those.")
      .range(0, limits::jumpCount)
      .sameAs("airJumps");
}

void addQueueSettings(TableBuilder& table) {
  using enum SettingType;
  table.add("queue.window", duration, FEELSIM_FIELD(controller.rules.queue.window),
            "How long a key press waits. 0f is a game without a queue.");
  table
      .add("queue.order", choice, FEELSIM_FIELD(controller.rules.queue.order),
           "Fire the oldest press, or the first of queue.actions that has one waiting.")
      .choices({"fifo", "priority"});
  table
      .add("queue.consume", choice, FEELSIM_FIELD(controller.rules.queue.consume),
           "Firing removes that key's oldest press, or all its presses.")
      .choices({"first", "all"});
  table.add("queue.busy", duration, FEELSIM_FIELD(controller.rules.queue.busy),
            "How long an action keeps the character from acting or jumping.");
  table.add("queue.capacity", integer, FEELSIM_FIELD(controller.rules.queue.capacity), "How many presses can wait.")
      .range(1, FullCapacities::queuedPresses);
  table.add("queue.overflow", choice, FEELSIM_FIELD(controller.rules.queue.overflow), "Which press a full queue drops.")
      .choices({"dropOldest", "dropNewest"});
  table
      .add("queue.actions", actions, FEELSIM_FIELD(actions),
           "The keys that go through the queue, in priority order. Each may have its own window, busy, cooldown, when, "
           "cancel, repeatAfter and repeatEvery.")
      .actsOn(Stage::script);
}

void addCommandSettings(TableBuilder& table) {
  using enum SettingType;
  // Commands act on the script by giving it a key for each command's name.
  table
      .add("commands", commands, FEELSIM_FIELD(commands),
           "Motions such as 2 3 6 punch, each with a name. The first that matches joins the queue.")
      .actsOn(Stage::script);
  table
      .add("socd", choice, FEELSIM_FIELD(socd),
           "What opposite directions held together mean, to commands and to a body.")
      .choices({"neutral", "last", "first", "forwardUp"});
  table.add("socdVertical", choice, FEELSIM_FIELD(socdVertical), "The same for up with down alone.")
      .sameAs("socd")
      .choices({"neutral", "last", "first", "forwardUp"});
}

void addScriptSettings(TableBuilder& table) {
  using enum SettingType;
  table.usualStage = Stage::script;
  table.add("shift", frames, FEELSIM_FIELD(shift), "Move the jump button by this many script frames, either way.")
      .range(-static_cast<double>(limits::frames), limits::frames);
  table
      .add("tickRate", numberOrOff, FEELSIM_FIELD(tickRate),
           "Run the rules in a fixed-step loop with this many ticks a second.")
      .range(1, limits::rate);
  table.add("maxFrameTime", time, FEELSIM_FIELD(maxFrameTime),
            "With tickRate, shorten longer gaps between frames to this.");
  table
      .add("twin.error", numberOrOff, FEELSIM_FIELD(twin.error),
           "How far a fitted body was from its game, in percent of a jump. solve repeats it.")
      .range(0.001, limits::length);
  table
      .add("twin.unmatched", choice, FEELSIM_FIELD(twin.unmatched),
           "The simplest movement that it missed by more than 3%, or that the game did not show.")
      .choices({"none", "jump", "tap", "fall", "airJump", "run", "steering"});
  std::vector<std::string> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  table.add("preset", choice, FEELSIM_FIELD(preset), "A named set of values, which every other setting overrides.")
      .choices(names);
}

}  // namespace

const std::vector<Setting>& settingTable() {
  static const std::vector<Setting> rows = [] {
    TableBuilder table;
    addJumpSettings(table);
    addQueueSettings(table);
    addCommandSettings(table);
    addScriptSettings(table);
    addDeviceSettings(table);
    addBodySettings(table);
    table.add("player.spread", SettingType::duration, FEELSIM_FIELD(playerSpread),
              "The standard deviation of a player's timing, for clearRate. tune measures it.");
    addGameSettings(table);
    return table.rows;
  }();
  return rows;
}

const Setting& settingNamed(std::string_view name) {
  for (const Setting& setting : settingTable()) {
    if (setting.name == name || (!name.empty() && setting.alias == name)) return setting;
  }
  if (const Setting* part = findSettingPart(name)) return *part;
  std::vector<std::string> names;
  for (const Setting& setting : settingTable()) {
    names.push_back(setting.name);
    if (!setting.alias.empty()) names.push_back(setting.alias);
  }
  const bool close = !nearestName(name, names).empty();
  throw BadValue("unknown setting " + inQuotes(name) + "; " +
                 (close ? suggestName(name, names) : "`feelsim settings` lists them all"));
}

std::size_t settingIndex(const Setting& setting) {
  return static_cast<std::size_t>((setting.whole ? setting.whole : &setting) - settingTable().data());
}

}  // namespace feelsim
