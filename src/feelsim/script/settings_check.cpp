// Whether settings can run a scenario, and what is doubtful about those that can.
#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/bindings.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/scenario.hpp"
#include "feelsim/script/settings_check.hpp"

namespace feelsim {
namespace {

Conflict blame(std::string_view setting, std::string problem) { return {&settingNamed(setting), std::move(problem)}; }

std::optional<Conflict> findTickConflict(const Scenario& scenario, const Settings& settings) {
  if (settings.tickRate == 0) {
    if (settings.maxFrameTime.amount == 0) return std::nullopt;
    return blame("maxFrameTime", "maxFrameTime needs tickRate; set tickRate too, or remove it");
  }
  if (scenario.script->scene) return blame("tickRate", "a scene's frames are the game's own ticks; remove tickRate");
  if ((scenario.script->flagsUsed & (flag::stopped | flag::reset)) != 0) {
    return blame("tickRate", "tickRate cannot run the paused, frozen or reset frames of " + scenario.name +
                                 "; remove those frames or tickRate");
  }
  const double ticks = retimedFrameCount(*scenario.script, settings);
  if (ticks <= limits::frames) return std::nullopt;
  return blame("tickRate", formatGrouped(ticks) + " ticks are above the limit of 20,000,000 (20 million); " +
                               "lower tickRate, set maxFrameTime or shorten the script");
}

/// Finds a duration in frames that is over an hour, which can be known only once the rate is.
std::optional<Conflict> findOverlongDuration(const Settings& settings, double rate) {
  const auto overlong = [&](Duration d) { return d.inFrames && d.amount > limits::durationSeconds * rate; };
  const auto conflict = [&](const Setting& setting, Duration duration) {
    return Conflict{&setting, formatDuration(duration) + " at " + formatNumber(rate) +
                                  " a second is above the limit of an hour (3600 s); use a shorter duration"};
  };
  for (const Setting& setting : settingTable()) {
    if (setting.type != SettingType::duration) continue;
    const auto duration = std::get<Duration>(setting.load(settings));
    if (overlong(duration)) return conflict(setting, duration);
  }
  for (const NamedAction& action : settings.actions.value_or(std::vector<NamedAction>{})) {
    std::vector<Duration> durations{action.window.value_or(Duration{}), action.busy.value_or(Duration{}),
                                    action.cooldown, action.firstRepeat(), action.laterRepeats()};
    for (const NamedCancel& cancel : action.cancels) durations.push_back(cancel.to.value_or(cancel.from));
    for (const Duration duration : durations) {
      if (overlong(duration)) return conflict(settingNamed("queue.actions"), duration);
    }
  }
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) {
    const MotionCommand& command = (*settings.commands)[i].rule;
    std::vector<Duration> durations = lengthsOf((*settings.commands)[i]);
    durations.insert(durations.end(), {command.motion.within, command.leeway});
    for (const Duration duration : durations) {
      if (overlong(duration)) return conflict(settingNamed("commands"), duration);
    }
  }
  return std::nullopt;
}

bool isPresetsOwn(const Settings& settings, const std::string& name) {
  const Setting& setting = settingNamed(name);
  const auto& values = presets()[static_cast<std::size_t>(settings.preset)].values;
  return std::count(values.begin(), values.end(), std::pair(name, formatSetting(setting, setting.load(settings)))) > 0;
}

std::optional<Conflict> findBodyConflict(const Level& level, const Settings& settings, double rate) {
  BodyConfig body = settings.body;
  if ((body.jumpHeight != 0) != (body.timeToApex.amount != 0)) {
    return blame(body.jumpHeight != 0 ? "body.jumpHeight" : "body.timeToApex",
                 "body.jumpHeight and body.timeToApex only work together; set both above zero, or neither");
  }
  for (const std::string name : {"body.gravity", "body.jumpSpeed"}) {
    if (body.jumpHeight == 0 || !isGiven(settings, name) || isPresetsOwn(settings, name)) continue;
    return blame(name,
                 "body.jumpHeight and body.timeToApex already decide " + name + "; keep one way of giving the jump");
  }
  if (!deriveJump(body, rate)) {
    return blame(
        "body.timeToApex",
        "a held jump feels no gravity in this time; lengthen it, or shorten body.sustainTime or body.holdTime");
  }
  // Check only a level's own start. Of several doorways, one may well be too small for the body.
  if (const auto obstacle = level.hasOwnStart() ? findObstacleAtStart(level, body) : std::nullopt) {
    const bool byWidth = isGiven(settings, "body.width");
    return blame(byWidth ? "body.width" : "body.height",
                 "the body starts inside " + *obstacle + "; make it smaller, or move the start");
  }
  return std::nullopt;
}

std::optional<Conflict> findDeviceConflict(const Script& script, const Settings& settings) {
  const DeviceSettings& devices = settings.devices;
  if (devices.release > devices.deadZone && isGiven(settings, "stick.release")) {
    return blame("stick.release", formatNumber(devices.release) + " is above the stick.deadZone of " +
                                      formatNumber(devices.deadZone) + "; lower it, or widen the dead zone");
  }
  if (!devices.bindings || boundKeyNames(script, settings).size() <= limits::keys + 1) return std::nullopt;
  return blame("bindings", "with the keys that nothing binds, this is past the limit of 256 distinct keys; bind fewer");
}

std::optional<Conflict> findCommandConflict(const Script& script, const Settings& settings) {
  if (!settings.commands && !settings.hasMoves()) return std::nullopt;
  const std::vector<std::string> keys = settings.devices.bindings ? boundKeyNames(script, settings) : script.keyNames;
  if (keyNamesWithActions(keys, settings).size() <= limits::keys + 1) return std::nullopt;
  return blame(settings.commands ? "commands" : "queue.actions",
               std::string("with the ") + (settings.commands ? "commands" : "chains") +
                   "' names, the script is past the limit of 256 distinct keys; use fewer");
}

void warnOfUnboundAxes(const Scenario& scenario, const Settings& settings, Warnings& warnings) {
  std::vector<std::string> axes = unboundAxes(*scenario.script, settings);
  if (axes.empty()) return;
  const std::string example = inQuotes(axes.front() + ".positive");
  for (std::string& axis : axes) axis = inQuotes(axis);
  warnings.add(scenario.name, (axes.size() == 1 ? "nothing binds the axis " : "nothing binds the axes ") +
                                  listOf(axes, "and") + "; add a source such as " + example + " to bindings");
}

void warnOfIgnoredKeys(const Scenario& scenario, const Settings& settings, Warnings& warnings) {
  const std::shared_ptr<const Script> bound = applyBindings(scenario.script, settings);
  const Script& script = *bound;
  const KeyRoles roles = keyRoles(settings, script.keyNames, script.level.get());
  Keys held;
  for (const MotionCommand& command : roles.commands) {
    for (std::size_t i = 0; i < command.holdCount; ++i) held.set(command.holds[i]);
  }
  std::vector<std::string> ignored;
  for (std::size_t key = 0; key < script.keyNames.size(); ++key) {
    if (held.has(static_cast<Key>(key)) || (settings.commands && isDirectionName(script.keyNames[key]))) continue;
    if (!roles.used.has(static_cast<Key>(key)) && !roles.steering.has(static_cast<Key>(key)))
      ignored.push_back(inQuotes(script.keyNames[key]));
  }
  if (ignored.empty()) return;
  warnings.add(scenario.name, "queue.actions leaves out " + listOf(ignored, "and") +
                                  ", so those presses are not marked or counted; add them if they should be");
}

void warnOfPreset(const Assignments& layers, const Settings& settings, double rate, Warnings& warnings) {
  const Preset& preset = presets()[static_cast<std::size_t>(settings.preset)];
  const Assignment* chosen = findAssignment(layers, settingNamed("preset"));
  const Assignment* list = findAssignment(layers, settingNamed("queue.actions"));
  for (const auto& [name, value] : preset.values) {
    const Setting& part = settingNamed(name);
    if (list == nullptr || part.whole != list->setting || std::get<Duration>(part.load(settings)).amount > 0) continue;
    warnings.add(list->origin, std::string("this list replaces that of ")
                                   .append(preset.name)
                                   .append(", which has ")
                                   .append(name)
                                   .append("=")
                                   .append(value)
                                   .append("; give it that too"));
  }
  if (chosen == nullptr || preset.fps == 0 || preset.fps == rate) return;
  warnings.add(chosen->origin, preset.name + " counts frames at " + formatNumber(preset.fps) +
                                   " a second, and this runs at " + formatNumber(rate) + "; set fps or tickRate to " +
                                   formatNumber(preset.fps));
}

}  // namespace

std::optional<Conflict> findConflict(const Scenario& scenario, const Settings& settings) {
  if (settings.controller.rules.queue.order == QueueOrder::priority && !settings.actions) {
    return blame("queue.order", "priority order needs queue.actions; list the keys there, the most important first");
  }
  if (auto conflict = findDeviceConflict(*scenario.script, settings)) return conflict;
  if (auto conflict = findCommandConflict(*scenario.script, settings)) return conflict;
  if (auto conflict = findTickConflict(scenario, settings)) return conflict;
  const double rate = settings.rateFor(scenario.script->fps);
  if (scenario.script->level) {
    if (auto conflict = findBodyConflict(*scenario.script->level, settings, rate)) return conflict;
  }
  if (auto conflict = findMoveConflict(settings, rate)) return conflict;
  return findOverlongDuration(settings, rate);
}

Settings checkedSettings(const Scenario& scenario, const Assignments& layers, Warnings& warnings) {
  Settings settings = resolveSettings(layers);
  if (const std::optional<Conflict> conflict = findConflict(scenario, settings)) {
    const Assignment* blamed = findAssignment(layers, *conflict->setting);
    throw Error(!conflict->origin.empty() ? conflict->origin
                : blamed                  ? blamed->origin
                                          : scenario.name,
                conflict->problem);
  }
  warnOfUnboundAxes(scenario, settings, warnings);
  if (!scenario.script->scene) warnOfIgnoredKeys(scenario, settings, warnings);
  if (settings.commands) warnOfCommands(*applyBindings(scenario.script, settings), settings, warnings);
  const double rate = settings.rateFor(scenario.script->fps);
  if (settings.hasMoves()) warnOfMoves(*applyBindings(scenario.script, settings), settings, rate, warnings);
  warnOfPreset(layers, settings, rate, warnings);
  if (scenario.script->level) warnOfBodyScale(scenario, settings, warnings);
  // Warn only of body settings given as options. A shared settings file may well describe a body for other scenarios.
  for (const Assignment& assignment : layers) {
    if (scenario.script->level || !assignment.setting->name.starts_with("body.") ||
        !assignment.origin.starts_with("--"))
      continue;
    warnings.add(assignment.origin, scenario.name + " has no world, so this changes nothing there");
  }
  return settings;
}

}  // namespace feelsim
