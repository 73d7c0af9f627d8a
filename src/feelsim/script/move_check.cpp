#include "feelsim/script/settings_check.hpp"

#include <algorithm>
#include <set>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim {
namespace {

Duration endOf(const NamedCancel& cancel, const NamedAction& action, const Settings& settings) {
  return cancel.to.value_or(action.busy.value_or(settings.controller.rules.queue.busy));
}

std::int64_t lengthOf(Duration duration, double rate) { return toMicroseconds(inSeconds(duration, rate)); }

std::vector<std::string> entryNames(const Settings& settings) {
  std::vector<std::string> names;
  for (const NamedAction& action : *settings.actions) names.push_back(action.key);
  return names;
}

std::vector<std::string> commandNames(const Settings& settings) {
  std::vector<std::string> names;
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i)
    names.push_back((*settings.commands)[i].name);
  return names;
}

/// Returns the names of the commands and their buttons, which go through the queue without being listed.
std::vector<std::string> commandKeys(const Settings& settings) {
  std::vector<std::string> names;
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) {
    const NamedCommand& command = (*settings.commands)[i];
    names.push_back(command.name);
    names.insert(names.end(), command.buttons.begin(), command.buttons.end());
  }
  return names;
}

bool has(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::optional<std::string> findCancelProblem(const NamedCancel& cancel, const NamedAction& action,
                                             const Settings& settings, double rate) {
  const std::vector<std::string> entries = entryNames(settings);
  std::vector<std::string> pressable = commandKeys(settings);
  pressable.insert(pressable.begin(), entries.begin(), entries.end());
  pressable.emplace_back("jump");
  if (!has(pressable, cancel.into)) {
    return "into is " + inQuotes(cancel.into) + ", which is no entry of queue.actions, no command and not jump; " +
           suggestName(cancel.into, pressable);
  }
  if (!cancel.as.empty() && !has(entries, cancel.as)) {
    return "as is " + inQuotes(cancel.as) + ", which is no entry of queue.actions; " + suggestName(cancel.as, entries);
  }
  const Duration end = endOf(cancel, action, settings);
  if (lengthOf(end, rate) >= lengthOf(cancel.from, rate)) return std::nullopt;
  return "the window into " + inQuotes(cancel.into) + " ends at " + formatDuration(end) +
         (cancel.to ? "" : ", with the busy time of " + inQuotes(action.key)) + ", before it starts at " +
         formatDuration(cancel.from) + "; lower from, or raise to";
}

/// Returns the actions that a key, a command or a chain can lead to. A shared list has buttons that one script never
/// presses, so the `into` of any cancel counts as a button.
std::set<std::string> reachableEntries(const Script& script, const Settings& settings) {
  const std::vector<std::string> commands = commandKeys(settings);
  std::set<std::string> reached(script.keyNames.begin(), script.keyNames.end());
  reached.insert(commands.begin(), commands.end());
  // Every body has a dash button, which a player or a search may press though the script does not.
  reached.insert("dash");
  for (const NamedAction& action : *settings.actions) {
    for (const NamedCancel& cancel : action.cancels) reached.insert(cancel.into);
    if (action.repeats()) reached.insert(action.key);
  }
  for (std::size_t known = 0; known < reached.size();) {
    known = reached.size();
    for (const NamedAction& action : *settings.actions) {
      for (const NamedCancel& cancel : action.cancels) {
        if (reached.contains(action.key)) reached.insert(cancel.name());
      }
    }
  }
  return reached;
}

void warnOfCancels(const NamedAction& action, const Settings& settings, double rate, Warnings& warnings) {
  const std::int64_t busy = lengthOf(endOf({}, action, settings), rate);
  for (auto later = action.cancels.begin(); later != action.cancels.end(); ++later) {
    const auto covers = [&](const NamedCancel& earlier) {
      return earlier.into == later->into && lengthOf(earlier.from, rate) <= lengthOf(later->from, rate) &&
             lengthOf(endOf(earlier, action, settings), rate) >= lengthOf(endOf(*later, action, settings), rate);
    };
    if (std::any_of(action.cancels.begin(), later, covers)) {
      warnings.add(later->origin, "nothing can reach this cancel, as an earlier one into " + inQuotes(later->into) +
                                      " is open whenever it is; list it first, or remove it");
    } else if (later->as.empty() ? lengthOf(later->from, rate) >= busy : endOf(*later, action, settings).amount == 0) {
      warnings.add(later->origin,
                   "nothing can reach this cancel, as " + inQuotes(action.key) +
                       " is not busy while it is open; lower from, raise to, or give the action a busy time");
    }
  }
}

}  // namespace

std::optional<Conflict> findMoveConflict(const Settings& settings, double rate) {
  if (!settings.hasMoves()) return std::nullopt;
  const Setting* list = &settingNamed("queue.actions");
  std::size_t cooldowns = 0;
  std::size_t repeats = 0;
  for (const NamedAction& action : *settings.actions) {
    if (action.cooldown.amount > 0 && ++cooldowns > FullCapacities::cooldowns) {
      return Conflict{list, "this is past the limit of 64 actions with a cooldown; use fewer", action.origin};
    }
    if (action.repeats() && ++repeats > maxRepeatingKeys)
      return Conflict{list, "this is past the limit of 32 keys that repeat; use fewer", action.origin};
    for (const NamedCancel& cancel : action.cancels) {
      if (auto problem = findCancelProblem(cancel, action, settings, rate))
        return Conflict{list, *problem, cancel.origin};
    }
  }
  return std::nullopt;
}

void warnOfMoves(const Script& script, const Settings& settings, double rate, Warnings& warnings) {
  const std::set<std::string> reached = reachableEntries(script, settings);
  const KeyNames names = keyNamesWithActions(script.keyNames, settings);
  const KeyRoles roles = keyRoles(settings, names, script.level.get());
  for (const NamedAction& action : *settings.actions) {
    if (action.origin.empty()) continue;  // Only a preset's action has no origin.
    const Key key = findKey(names, action.key).value_or(absentKey);
    if (!reached.contains(action.key)) {
      warnings.add(action.origin,
                   "nothing can reach " + inQuotes(action.key) +
                       ": no script's key, command or chain leads to it; press it, or name it in a cancel's as");
    } else if (roles.steering.has(key) && !roles.marked.has(key)) {
      warnings.add(action.origin, "this entry has no effect, as " + inQuotes(action.key) +
                                      " skips the queue in a world" +
                                      (key == roles.dash ? "; set dashes to a count, or to unlimited" : "; remove it"));
    } else if (action.repeats() && has(commandNames(settings), action.key) && !findKey(script.keyNames, action.key)) {
      warnings.add(action.origin, inQuotes(action.key) +
                                      " never repeats, as it is a command and not a key that stays down; "
                                      "give the repeat to its button");
    }
    warnOfCancels(action, settings, rate, warnings);
  }
}

}  // namespace feelsim
