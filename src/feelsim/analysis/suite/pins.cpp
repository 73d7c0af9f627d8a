#include "feelsim/analysis/suite/pins.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/analysis/suite/pin_title.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/settings/config_writer.hpp"

namespace feelsim::suite {
namespace {

using compare::Input;

constexpr std::size_t longestTail = 240;

struct Pin {
  Input input;
  std::vector<const Change*> changes;
  std::vector<PinnedPart> parts;
};

/// The jumps and actions that fired in a run. Each is a frame, with the kind of a jump or the key of an action.
using Firings = std::set<std::tuple<Frame, JumpKind, Key>>;

Firings firingsOf(const Outcome& outcome, Frame offset) {
  Firings firings;
  for (const JumpEvent& jump : outcome.jumps) firings.emplace(jump.frame + offset, jump.kind, jumpKey);
  for (const ActionEvent& action : outcome.actions) firings.emplace(action.frame + offset, JumpKind::none, action.key);
  return firings;
}

/// Makes the scenarios that catch one value's missed changes, and joins their scripts into one where it can.
class PinMaker {
 public:
  /// The changes must all be missed ones, and must have the same `own` settings.
  PinMaker(const SharedValue& shared, std::vector<const Change*> changes)
      : shared_(shared), changes_(std::move(changes)), own_(settingsWith(shared.value)) {}

  std::vector<ScenarioDraft> make() const {
    std::vector<Pin> pins;
    for (const Change* missed : changes_) {
      const Change& change = *missed;
      const auto catchesIt = [&](const Pin& pin) { return catches(pin.input, change); };
      if (const auto pin = std::find_if(pins.begin(), pins.end(), catchesIt); pin != pins.end()) {
        pin->changes.push_back(&change);
        continue;
      }
      const Input input = playedOut(change.comparison.input, change);
      const Pin next{input, {&change}, {{0, settingsWith(change.value)}}};
      if (pins.empty() || !(append(pins.back(), next, 0) || append(pins.back(), next, flag::reset)))
        pins.push_back(next);
    }
    std::vector<ScenarioDraft> drafts;
    drafts.reserve(pins.size());
    for (const Pin& pin : pins) drafts.push_back(draftOf(pin));
    return drafts;
  }

 private:
  Settings settingsWith(const SettingValue& value) const { return shared_.settingsWith(value, changes_.front()->own); }

  static Outcome play(const Input& input, const Settings& settings) { return RulesRunner().run(input.trial(settings)); }

  bool catches(const Input& input, const Change& change, bool withKinds = true) const {
    return compare::traceOn(input, own_, withKinds) != compare::traceOn(input, settingsWith(change.value), withKinds);
  }

  /// Appends frames until no press is pending, so that a reader sees what becomes of each press. The shortest input
  /// ends as soon as the traces part.
  Input playedOut(Input input, const Change& change) const {
    const Input shortest = input;
    FrameEntry rest;
    rest.flags = input.frames.back().flags & flag::contacts;
    const auto isPending = [&](const Settings& settings) {
      const Metrics metrics = play(input, settings).metrics;
      return metrics.jump.with(Fate::pending) + metrics.action.with(Fate::pending) > 0;
    };
    const Settings changed = settingsWith(change.value);
    for (std::size_t added = 0; added < longestTail && (added == 0 || isPending(own_) || isPending(changed)); ++added)
      input.frames.push_back(rest);
    return catches(input, change) ? input : shortest;
  }

  /// Appends `next` to `pin`, with enough empty frames between that the first script does not affect the second. Some
  /// effects, such as a spent air jump, last until a `reset` in `between`. Returns false if no gap works.
  bool append(Pin& pin, const Pin& next, FrameFlags between) const {
    if (pin.input.level || next.input.level || pin.input.keys != next.input.keys || pin.input.fps != next.input.fps)
      return false;
    Pin both = pin;
    both.changes.push_back(next.changes.front());
    both.parts.push_back(next.parts.front());
    for (std::size_t gap = 2; gap <= longestTail; gap += 1 + gap / 4) {
      both.input = pin.input;
      both.input.frames.resize(pin.input.frames.size() + gap);
      both.input.frames.back().flags = between & compare::flagsAllowedBy(own_);
      const auto offset = static_cast<Frame>(both.input.frames.size());
      both.parts.back().begin = offset;
      both.input.frames.insert(both.input.frames.end(), next.input.frames.begin(), next.input.frames.end());
      const auto goesAsApart = [&](const Settings& settings) {
        Firings apart = firingsOf(play(pin.input, settings), 0);
        apart.merge(firingsOf(play(next.input, settings), offset));
        return apart == firingsOf(play(both.input, settings), 0);
      };
      const auto holdsFor = [&](const Change* change) {
        return goesAsApart(settingsWith(change->value)) && catches(both.input, *change);
      };
      if (!goesAsApart(own_) || !std::all_of(both.changes.begin(), both.changes.end(), holdsFor)) continue;
      pin = std::move(both);
      return true;
    }
    return false;
  }

  /// Returns the pin's expectations: the counts of what fires, and for each change that leaves those alone, one column
  /// that the change moves.
  std::vector<Expectation> expectationsOf(const Pin& pin) const {
    const Metrics metrics = play(pin.input, own_).metrics;
    std::vector<const Column*> chosen;
    if (metrics.jump.presses > 0) chosen.push_back(&columnNamed("jumps"));
    for (const auto& [key, count] : metrics.byAction ? *metrics.byAction : ActionCounts()) {
      if (count > 0) chosen.push_back(&columnNamed(std::string(actionColumnPrefix) + key));
    }
    for (const Change* change : pin.changes) {
      const Metrics other = play(pin.input, settingsWith(change->value)).metrics;
      const auto moves = [&](const Column* column) {
        return columnValue(*column, metrics) && columnValue(*column, metrics) != columnValue(*column, other);
      };
      for (const char* name : {"actions", "lastJumpAt", "firedAt", "meanActionDelay", "meanDelay", "coyoteJumps",
                               "airJumpsUsed", "apex", "distance", "airTime", "presses"}) {
        if (std::none_of(chosen.begin(), chosen.end(), moves) && moves(&columnNamed(name)))
          chosen.push_back(&columnNamed(name));
      }
    }
    if (chosen.empty()) chosen.push_back(&columnNamed("jumps"));
    std::vector<Expectation> expect;
    for (const Column* column : chosen) {
      const double value = columnValue(*column, metrics).value_or(0);
      expect.push_back({column, value, value, ""});
    }
    return expect;
  }

  ScenarioDraft draftOf(const Pin& pin) const {
    const Setting& setting = *shared_.setting;
    std::vector<std::string> others;
    others.reserve(pin.changes.size());
    for (const Change* change : pin.changes) others.push_back(compare::stepText(setting, change->value));
    ScenarioDraft draft{pinTitle(setting, own_, pin.input, pin.parts),
                        "This fails if " + setting.name + " is " + listOf(others, "or") + ", rather than " +
                            compare::stepText(setting, shared_.value) + '.',
                        pin.input.script(),
                        changes_.front()->own,
                        expectationsOf(pin),
                        pin.input.level != nullptr};
    const auto needsKinds = [&](const Change* change) { return !catches(pin.input, *change, false); };
    draft.showsKinds = std::any_of(pin.changes.begin(), pin.changes.end(), needsKinds);
    draft.prefersLanes = true;
    return draft;
  }

  const SharedValue& shared_;
  std::vector<const Change*> changes_;
  Settings own_;
};

}  // namespace

std::vector<ScenarioDraft> pinsFor(const SharedValue& shared) {
  std::map<ConfigEntries, std::vector<const Change*>> byOwnSettings;
  for (const Change& change : shared.changes) {
    if (change.fallout == Fallout::missed) byOwnSettings[givenSettings(change.own)].push_back(&change);
  }
  std::vector<ScenarioDraft> drafts;
  for (const auto& [own, changes] : byOwnSettings) {
    for (ScenarioDraft& draft : PinMaker(shared, changes).make()) drafts.push_back(std::move(draft));
  }
  return drafts;
}

}  // namespace feelsim::suite
