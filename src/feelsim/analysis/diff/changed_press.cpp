#include "feelsim/analysis/diff/changed_press.hpp"

#include <algorithm>
#include <map>

#include "feelsim/base/text.hpp"
#include "feelsim/script/run/frame_events.hpp"

namespace feelsim {
namespace {

constexpr std::size_t mostPressesBehind = 3;

/// Adds `step` for each mark of `token`, such as "*" or "^left".
void tallyMarks(std::string_view token, int step, std::map<std::string_view, int>& tally) {
  for (std::size_t at = token.find_first_of("*^"); at != std::string_view::npos;) {
    const std::size_t next = token.find_first_of("*^", at + 1);
    tally[token.substr(at, next - at)] += step;
    at = next;
  }
}

/// The presses of one key that the changed frame could be about: made by then, and not fired earlier.
class PressSuspects {
 public:
  PressSuspects(Key key, Frame frame, const Script& script, const Outcome& outcome)
      : key_(key), frame_(frame), script_(&script), outcome_(&outcome) {
    for (PressId id = 0; id < script.presses.size() && script.presses[id].frame <= frame; ++id) {
      // A press that made a command is reported under the command's key.
      const bool isOfKey =
          script.presses[id].key == key || (key != jumpKey && outcome.presses[id].report.press.key == key);
      if (isOfKey && !(fired(id) && endedOn(id) < frame)) ids_.push_back(id);
    }
  }

  std::vector<PressId> madeHere() const {
    if (ids_.empty() || script_->presses[ids_.back()].frame != frame_) return {};
    return {ids_.back()};
  }

  std::vector<PressId> firedHere() const {
    for (const PressId id : ids_) {
      if (fired(id) && endedOn(id) == frame_) return {id};
    }
    return {};
  }

  std::vector<PressId> firedHereBefore() const {
    if (ids_.empty()) return {};
    // The queue takes a key's oldest press; the jump buffer holds only the newest.
    const auto waiting = std::find_if(ids_.begin(), ids_.end(), [&](PressId id) { return endedOn(id) > frame_; });
    if (key_ != jumpKey && waiting != ids_.end()) return {*waiting};
    // The newest may still be in the latency line, and then one that was lost within the last second is as likely.
    if (waiting != ids_.end() && waiting != ids_.begin() && !fired(waiting[-1]) &&
        frame_ - endedOn(waiting[-1]) <= script_->fps && outcome_->presses[waiting[-1]].report.fate != Fate::replaced) {
      return {waiting[-1], *waiting};
    }
    return {waiting != ids_.end() ? *waiting : ids_.back()};
  }

 private:
  bool fired(PressId id) const { return outcome_->presses[id].report.fate == Fate::fired; }

  Frame endedOn(PressId id) const {
    const PressOutcome& press = outcome_->presses[id];
    return press.report.fate == Fate::pending ? script_->frameCount() : press.endedOn;
  }

  Key key_;
  Frame frame_;
  const Script* script_;
  const Outcome* outcome_;
  std::vector<PressId> ids_;
};

/// The marked presses of the kind that the column is about, in the order in which they ended.
std::vector<PressId> pressesCountedBy(const Column& column, const Script& script, const Outcome& outcome) {
  const bool isOfActions = asciiLower(column.name).find("action") != std::string::npos;
  std::vector<PressId> ids;
  for (PressId id = 0; id < script.presses.size(); ++id) {
    const Key key = script.presses[id].key;
    if (outcome.marked.has(key) && (column.group == ColumnGroup::world || isOfActions == (key != jumpKey)))
      ids.push_back(id);
  }
  // An action that only a chain leads to has no presses of its own.
  const auto isOfOther = [&](PressId id) { return script.keyNames[script.presses[id].key] != column.action; };
  if (!std::all_of(ids.begin(), ids.end(), isOfOther)) std::erase_if(ids, isOfOther);
  std::stable_sort(ids.begin(), ids.end(),
                   [&](PressId a, PressId b) { return outcome.presses[a].endedOn < outcome.presses[b].endedOn; });
  return ids;
}

/// Counts the presses one by one, and returns the press that takes the column above its expected maximum.
std::optional<PressId> pressPastMost(const Expectation& unmet, const std::vector<PressId>& ids, const Script& script,
                                     const Outcome& outcome) {
  const std::vector<Instant> times = runningTimes(script);
  Metrics soFar;
  std::int64_t ofAction = 0;
  for (const PressId id : ids) {
    const auto& [report, endedOn] = outcome.presses[id];
    soFar.count(report, script.presses[id].frame, endedOn, times[endedOn]);
    for (const ActionEvent& action : outcome.actions) {
      const bool isIts = action.frame == endedOn && report.fate == Fate::fired;
      ofAction += isIts && script.keyNames[action.key] == unmet.column->action ? 1 : 0;
    }
    soFar.byAction = std::make_shared<const ActionCounts>(ActionCounts{{unmet.column->action, ofAction}});
    if (columnValue(*unmet.column, soFar) > unmet.max) return id;
  }
  return std::nullopt;
}

/// Whether the golden trace has other things firing between this press and the next of its key.
bool firedOtherwise(PressId id, const std::vector<std::string_view>& golden, const std::vector<std::string_view>& now,
                    const Script& script) {
  const ScriptPress& press = script.presses[id];
  const auto isOfKey = [&](const ScriptPress& other) { return other.key == press.key; };
  const auto next = std::find_if(script.presses.begin() + id + 1, script.presses.end(), isOfKey);
  std::map<std::string_view, int> gained;
  for (Frame frame = press.frame; frame < (next != script.presses.end() ? next->frame : script.frameCount()); ++frame) {
    tallyMarks(now[frame], 1, gained);
    if (frame < golden.size()) tallyMarks(golden[frame], -1, gained);
  }
  return std::any_of(gained.begin(), gained.end(), [&](const auto& mark) {
    return mark.second != 0 && mark.first[0] == '^' && (mark.first.size() == 1) == (press.key == jumpKey);
  });
}

}  // namespace

std::vector<PressId> pressesBehind(const Expectation& unmet, std::string_view golden, const Script& script,
                                   const Outcome& outcome) {
  const Column& column = *unmet.column;
  const std::optional<double> value = columnValue(column, outcome.metrics);
  const std::vector<PressId> all = pressesCountedBy(column, script, outcome);
  const auto only = [&](std::vector<PressId> ids, const auto& test) {
    std::erase_if(ids, std::not_fn(test));
    return ids;
  };
  const auto isLost = [&](PressId id) { return outcome.presses[id].report.fate != Fate::fired; };
  const std::string trace = traceOf(script, outcome);
  const std::vector<std::string_view> before = split(golden, " ");
  const std::vector<std::string_view> now = split(trace, " ");
  const auto hasChanged = [&](PressId id) { return !golden.empty() && firedOtherwise(id, before, now, script); };
  std::vector<PressId> ids = only(all, hasChanged);
  if (ids.empty() && column.mayBeNever && column.group != ColumnGroup::world && value >= 0) {
    ids = only(all, [&](PressId id) {
      return outcome.presses[id].endedOn == value ||
             (value > unmet.max && isLost(id) && script.presses[id].frame <= unmet.max);
    });
  } else if (ids.empty() && value > unmet.max) {
    if (const std::optional<PressId> past = pressPastMost(unmet, all, script, outcome)) ids = {*past};
  } else if (ids.empty() && column.group != ColumnGroup::world) {
    // The count is too low: too few presses fired, were lost, or fired in one particular way.
    const bool countsLosses = isOneOf(column.name, {"eaten", "actionsLost"});
    ids = only(all, [&](PressId id) { return isLost(id) != countsLosses; });
    if (ids.empty()) ids = all;
  }
  ids.resize(std::min(ids.size(), mostPressesBehind));
  return ids;
}

std::vector<PressId> pressesBehind(const ChangedFrame& change, const Script& script, const Outcome& outcome) {
  std::map<std::string_view, int> gained;
  tallyMarks(change.now, 1, gained);
  tallyMarks(change.golden, -1, gained);
  std::vector<PressId> ids;
  const auto add = [&](const std::vector<PressId>& more) { ids.insert(ids.end(), more.begin(), more.end()); };
  for (const auto& [mark, gain] : gained) {
    const std::optional<Key> key = mark.size() == 1 ? jumpKey : findKey(script.keyNames, mark.substr(1));
    if (gain == 0 || !key || !outcome.marked.has(*key)) continue;
    const PressSuspects suspects(*key, change.frame, script, outcome);
    if (mark[0] == '*') {
      add(suspects.madeHere());
    } else if (const auto unpressed = outcome.commands.findUnpressed(script, *key, change.frame);
               unpressed && gain > 0) {
      ids.push_back(*unpressed);
    } else {
      add(gain > 0 ? suspects.firedHere() : suspects.firedHereBefore());
    }
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  ids.resize(std::min(ids.size(), mostPressesBehind));
  return ids;
}

std::string describeSurroundings(Frame frame, const Script& script, const Outcome& outcome) {
  std::optional<Frame> pressed;
  std::optional<Frame> grounded;
  for (const ScriptPress& press : script.presses) {
    if (press.key == jumpKey && press.frame <= frame) pressed = press.frame;
  }
  for (Frame earlier = 0; earlier <= frame && earlier < outcome.flags.size(); ++earlier) {
    if ((outcome.flags[earlier] & flag::grounded) != 0) grounded = earlier;
  }
  const auto last = [&](const std::string& what, std::optional<Frame> on) {
    if (!on) return "there was no " + what + " yet";
    return "the last " + what + " was " + (*on == frame ? "on this frame" : counted(frame - *on, "frame") + " earlier");
  };
  return last("jump press", pressed) + ", and " + last("ground", grounded) + "; a driver does not tell its reasons";
}

}  // namespace feelsim
