#include "feelsim/analysis/diff/changed_press.hpp"

#include <algorithm>
#include <map>

#include "feelsim/base/text.hpp"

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

}  // namespace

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
