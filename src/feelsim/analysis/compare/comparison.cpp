#include "feelsim/analysis/compare/comparison.hpp"

#include <algorithm>
#include <stdexcept>

#include "feelsim/analysis/compare/holding.hpp"
#include "feelsim/analysis/compare/rule_values.hpp"
#include "feelsim/analysis/compare/state_search.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/format/trace/trace_writer.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"

namespace feelsim::compare {
namespace {

constexpr std::size_t mostSpareKeys = 4;
constexpr int samples = 300;

/// One search. Its settings may have been made simpler in ways that keep the shortest difference.
struct Part {
  Sides sides;
  Alphabet alphabet;
  bool dependsOnFrame = false;
  std::size_t leastFrames = 1;  ///< No shorter script can show a difference.
};

bool tracesDiffer(const Input& input, const Sides& sides, const Options& options) {
  return traceOn(input, sides[0], options.comparesKinds) != traceOn(input, sides[1], options.comparesKinds);
}

/// Compares two settings. It tries single keys first, then searches the rules' states, and tries random scripts for
/// what the search left out.
class Comparer {
 public:
  Comparer(Sides sides, const Options& options) : sides_(std::move(sides)), options_(options) {
    options_.flags &= static_cast<FrameFlags>(flagsAllowedBy(sides_[0]) & flagsAllowedBy(sides_[1]));
    result_.input.fps = sides_[0].tickRate == sides_[1].tickRate ? sides_[0].rateFor(options.fps) : options.fps;
    for (std::size_t side = 0; side < 2; ++side) values_[side] = ruleValuesOf(sides_[side], result_.input.fps);
    result_.input.keys = options.isForPlayer ? buttonsOf(sides_[0]) : keysOf(sides_, spareKeys());
  }

  Comparison run() && {
    const std::vector<std::string> reshaping = listUnsearched();
    bool reshapes = !reshaping.empty() || (hasCommands() && values_[0] != values_[1]);
    if (!pressEachKey() && values_[0] != values_[1] && !holdEachKey()) {
      searchParts();
      reshapes = undoShift() || reshapes;
    }
    for (FrameEntry& frame : frames()) frame = options_.isForPlayer ? withPressesHeld(frame) : frame;
    if (!frames().empty() && !differsOn(result_.input)) {
      if (!reshapes && !options_.isForPlayer) throw std::logic_error("the search's difference is not the rules'");
      frames().clear();
    }
    // Shrinking removes the ground that a search of the queue has put under every frame.
    if (!frames().empty()) result_.input = shrink(result_.input, [&](const Input& input) { return differsOn(input); });
    if (hasCommands() && values_[0] != values_[1]) bounds_.emplace_back("no key held");
    if (!reshaping.empty()) bounds_.push_back("no part played by " + listOf(reshaping, "or"));
    result_.isShortest = frames().size() == 1 || (!frames().empty() && bounds_.empty() && options_.wantsShortest);
    if (!result_.isShortest && (reshapes || (frames().empty() && !bounds_.empty()))) sample();
    if (!result_.isShortest) result_.bound = listOf(bounds_, "and with");
    result_.verdict = !frames().empty() ? Verdict::different : bounds_.empty() ? Verdict::same : Verdict::sameWithin;
    return std::move(result_);
  }

 private:
  std::vector<FrameEntry>& frames() { return result_.input.frames; }
  const QueueConfig& queueOf(std::size_t side) const { return sides_[side].controller.rules.queue; }
  bool hasCommands() const { return !values_[0].commands.empty() || !values_[1].commands.empty(); }

  template <class Test>
  bool eitherSide(const Test& test) const {
    return test(sides_[0]) || test(sides_[1]);
  }

  bool differsOn(const Input& input) const { return tracesDiffer(input, sides_, options_); }

  /// Returns how many unlisted keys the search needs. Keys that no list names are all alike, so one is enough, unless
  /// several on one frame can fill the queue sooner.
  std::size_t spareKeys() {
    if (sides_[0].actions && sides_[1].actions) return 0;
    if (queueOf(0).capacity == queueOf(1).capacity && queueOf(0).overflow == queueOf(1).overflow) return 1;
    const auto wanted = static_cast<std::size_t>(std::min(queueOf(0).capacity, queueOf(1).capacity)) + 1;
    if (wanted > mostSpareKeys) bounds_.push_back("at most " + counted(mostSpareKeys, "key") + " besides jump");
    return std::min(wanted, mostSpareKeys);
  }

  /// Adds to `notCompared` the settings that differ but are not searched. Returns those of them that can change the
  /// trace of a script that has no world.
  std::vector<std::string> listUnsearched() {
    std::vector<std::string> reshaping;
    for (const Setting& setting : settingTable()) {
      const bool isNote = setting.name == "preset" || setting.name.starts_with("twin.");
      if (isNote || isOfRules(setting) ||
          settingJson(setting, setting.load(sides_[0])) == settingJson(setting, setting.load(sides_[1])))
        continue;
      result_.notCompared.push_back(setting.name);
      if (setting.stage == Stage::script && setting.name != "commands") reshaping.push_back(setting.name);
    }
    return reshaping;
  }

  /// Moves the jump key of the found input against a `shift` that both sides have, so that the rules get what the
  /// search found. Returns whether it did.
  bool undoShift() {
    const int shift = sides_[0].shift;
    if (frames().empty() || shift == 0 || shift != sides_[1].shift) return false;
    std::vector<FrameEntry> moved(frames().size() + static_cast<std::size_t>(std::abs(shift)));
    for (std::size_t frame = 0; frame < frames().size(); ++frame) {
      FrameEntry& rest = moved[frame + static_cast<std::size_t>(std::max(shift, 0))];
      FrameEntry& jump = moved[frame + static_cast<std::size_t>(std::max(-shift, 0))];
      rest.flags = frames()[frame].flags;
      for (const Key key : frames()[frame].presses) (key == jumpKey ? jump : rest).presses.push_back(key);
      for (const Key key : frames()[frame].held) (key == jumpKey ? jump : rest).held.push_back(key);
    }
    frames() = std::move(moved);
    bounds_.emplace_back("no part played by shift");
    return true;
  }

  /// Tries each key alone for one frame, and returns whether the traces differ. A key that only one side marks shows in
  /// the trace, whatever the rules do.
  bool pressEachKey() {
    for (std::size_t key = 0; key < result_.input.keys.size(); ++key) {
      frames().assign(1, {});
      frames().front().held = {static_cast<Key>(key)};
      if (differsOn(result_.input)) return true;
    }
    frames().clear();
    return false;
  }

  /// Tries scripts that hold keys for repeats and charges, and returns whether the traces differ. The search holds no
  /// such key down, and random scripts seldom hold one for just the right time.
  bool holdEachKey() {
    if (values_[0].commands == values_[1].commands) return false;
    for (const Settings& side : sides_) {
      for (Input& input : holdingScripts({result_.input.keys, result_.input.fps}, side)) {
        if (!differsOn(input)) continue;
        result_.input = std::move(input);
        return true;
      }
    }
    return false;
  }

  Part wholePart() const {
    Part part{sides_, {options_.flags}, values_[0].dependsOnFrame || values_[1].dependsOnFrame};
    Alphabet& alphabet = part.alphabet;
    for (std::size_t key = 1; key < result_.input.keys.size(); ++key) alphabet.actions.push_back(static_cast<Key>(key));
    const bool hasJitter = eitherSide([](const Settings& s) { return s.jitter.frames > s.controller.latency; });
    alphabet.holdsJump =
        hasJitter || options_.isForPlayer || eitherSide([](const Settings& settings) {
          return settings.controller.rules.jump.requireHold || settings.controller.rules.jump.holdToRepeat;
        });
    alphabet.holdsActions = hasJitter || options_.isForPlayer || hasCommands();
    // If no key is held and the frame does not matter, a reset with other input acts like a script's first frame.
    alphabet.resetsAlone = !alphabet.holdsJump && !alphabet.holdsActions && !part.dependsOnFrame;
    if (!eitherSide([](const Settings& settings) { return settings.controller.rules.jump.wallJumps != 0; }))
      alphabet.flags &= static_cast<FrameFlags>(~flag::wall);
    if (hasJitter || hasCommands() || values_[0].turns != values_[1].turns || values_[0].windows != values_[1].windows)
      return part;
    // The same presses wait on both sides until one side can fire one and the other cannot. A press that arrives on
    // that very frame shows as much, so no press needs to wait.
    alphabet.isOneAtATime = true;
    for (Settings& side : part.sides) {
      side.controller.rules.queue.window = {};
      for (std::size_t i = 0; side.actions && i < side.actions->size(); ++i) (*side.actions)[i].window.reset();
    }
    return part;
  }

  /// Returns a search of the jump alone. Actions then only keep the jump busy, and the script's `busy` flag can do
  /// that.
  Part jumpPart() const {
    Part part = wholePart();
    part.alphabet.actions.clear();
    return part;
  }

  /// Returns the fewest frames that can show a difference in the queues. Where only the windows of actions differ, the
  /// queues are alike until a press outlasts the shortest of those windows.
  std::size_t framesToOutlastWindow() const {
    const auto& [a, b] = values_;
    if (a.delivery != b.delivery || a.turns != b.turns || a.moves != b.moves || hasCommands() || a.dependsOnFrame ||
        b.dependsOnFrame)
      return 1;
    double shortest = limits::frames;
    for (const auto& [key, window] : a.windows) {
      if (window == b.windows.at(key)) continue;
      for (const std::string& age : {window, b.windows.at(key)})
        shortest = std::min(shortest, parseNumber(trim(age)).value_or(0));
    }
    return static_cast<std::size_t>(shortest + sides_[0].controller.latency) + 2;
  }

  /// Returns a search of the queue alone. A jump then only shows when the character is free, and a jump from the ground
  /// is enough for that.
  Part queuePart() const {
    Part part = wholePart();
    for (Settings& side : part.sides) side.controller.rules.jump = {{}, {}, {}, {}};
    part.alphabet.holdsJump = false;
    part.leastFrames = framesToOutlastWindow();
    part.alphabet.flags &= static_cast<FrameFlags>(~(flag::wall | flag::bounce));
    const bool heedsGround = eitherSide([](const Settings& settings) {
      return settings.actions && std::any_of(settings.actions->begin(), settings.actions->end(),
                                             [](const NamedAction& action) { return action.when != When::anywhere; });
    });
    if (heedsGround) return part;
    part.alphabet.flags &= static_cast<FrameFlags>(~flag::grounded);
    part.alphabet.alwaysOn = flag::grounded;
    return part;
  }

  void searchParts() {
    const auto& [a, b] = values_;
    std::vector<Part> parts;
    const bool isLinked = a.linksJump || b.linksJump;
    if (isLinked) parts.push_back(wholePart());
    if (!isLinked && (a.delivery != b.delivery || a.jump != b.jump)) parts.push_back(jumpPart());
    if (!isLinked && (a.delivery != b.delivery || a.turns != b.turns || a.windows != b.windows || a.moves != b.moves ||
                      a.commands != b.commands))
      parts.push_back(queuePart());
    std::size_t budget = options_.budget;
    for (std::size_t i = 0; i < parts.size() && (options_.wantsShortest || frames().empty()); ++i)
      budget -= std::min(budget, search(parts[i], budget / (parts.size() - i)));
  }

  /// Searches with ever more presses waiting, until no input is left out or the budget is spent. Returns the budget
  /// spent.
  std::size_t search(const Part& part, std::size_t budget) {
    const KeyNames names = keyNamesWithActions(keyNamesWithActions(result_.input.keys, sides_[0]), sides_[1]);
    const double fps = result_.input.fps;
    SearchPlan plan{{compile(part.sides[0], names, nullptr, fps), compile(part.sides[1], names, nullptr, fps)}, {}};
    plan.dependsOnFrame = part.dependsOnFrame;
    plan.comparesKinds = options_.comparesKinds;
    plan.needsRelease = options_.isForPlayer;
    std::string bound;
    std::size_t spent = 0;
    // A search that depends on the frame never runs out of states, so its one turn starts with more presses waiting.
    for (std::size_t most = part.dependsOnFrame ? 3 : 1; most <= mostWaitingPresses; most += 1 + most / 4) {
      plan.choices = choicesOf(part.alphabet, most + 1);
      plan.mostWaiting = most;
      plan.mostFrames = frames().empty() ? SIZE_MAX : frames().size() - 1;
      plan.budget = budget - std::min(budget, spent);
      if (plan.mostFrames < part.leastFrames) return spent;
      if (plan.choices.empty()) break;
      SearchResult found = searchStates(plan);
      spent += found.spent;
      result_.transitions += found.transitions;
      result_.states = std::max(result_.states, found.tree.size());
      const std::string waiting = plan.describeWaiting();
      if (found.ranOut && bound.empty())
        bound = "at most " + counted(found.frames, "frame") + (found.isBounded ? ", with " + waiting : "");
      if (found.ranOut) break;
      if (!found.difference.empty()) frames() = std::move(found.difference);
      if (!found.isBounded || (!frames().empty() && !options_.wantsShortest)) return spent;
      bound = waiting;
    }
    bounds_.push_back(bound.empty() ? "at most one frame with one press" : bound);
    return spent;
  }

  /// Tries random scripts, which reach what the search left out: long mashing, motions, and the sources of bindings.
  void sample() {
    Input blank{result_.input.keys, result_.input.fps};
    for (const Settings& side : options_.isForPlayer ? std::span<Settings>() : std::span(sides_)) {
      for (const char* direction : {"left", "right", "up", "down"}) {
        if (side.commands) addKey(blank.keys, direction);
      }
      for (const auto& [action, sources] :
           side.devices.bindings ? side.devices.bindings->sources : BindingTable().sources) {
        for (const std::string& source : sources) {
          if (source.find('.') == std::string::npos && blank.keys.size() < limits::keys / 2) addKey(blank.keys, source);
        }
      }
    }
    const std::optional<Input> found = sampleDifference(blank, sides_, options_, samples);
    if (found && (frames().empty() || found->frames.size() < frames().size())) result_.input = *found;
    result_.isShortest = frames().size() == 1;
  }

  Sides sides_;
  Options options_;
  std::array<RuleValues, 2> values_;
  std::vector<std::string> bounds_;
  Comparison result_;
};

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"different", "same", "sameWithin", "agrees"};
  return names[static_cast<std::size_t>(verdict)];
}

Comparison compareSettings(Sides sides, const Options& options) { return Comparer(std::move(sides), options).run(); }

KeyNames keysOf(const Sides& sides, std::size_t spare) {
  KeyNames keys{"jump"};
  for (const Settings& side : sides) {
    for (const NamedAction& action : side.actions.value_or(std::vector<NamedAction>{})) addKey(keys, action.key);
    for (std::size_t i = 0; side.commands && i < side.commands->size(); ++i) {
      for (const std::string& button : (*side.commands)[i].buttons) addKey(keys, button);
      for (const std::string& button : (*side.commands)[i].holds) addKey(keys, button);
    }
  }
  for (std::size_t number = 1, wanted = keys.size() + spare; keys.size() < wanted; ++number)
    addKey(keys, number == 1 ? "action" : "action" + std::to_string(number));
  return keys;
}

KeyNames buttonsOf(const Settings& settings) {
  const auto isOfQueue = [&](const Setting& one) {
    return one.name.starts_with("queue.") && settings.given[settingIndex(one)];
  };
  const bool hasQueue = std::any_of(settingTable().begin(), settingTable().end(), isOfQueue);
  KeyNames keys = keysOf({settings, settings}, !settings.actions && hasQueue && !settings.commands ? 2 : 0);
  std::vector<NamedCancel> cancels;
  for (const NamedAction& action : settings.actions.value_or(std::vector<NamedAction>{}))
    cancels.insert(cancels.end(), action.cancels.begin(), action.cancels.end());
  std::erase_if(keys, [&](const std::string& key) {
    return std::any_of(cancels.begin(), cancels.end(), [&](const NamedCancel& one) { return one.as == key; }) &&
           std::none_of(cancels.begin(), cancels.end(), [&](const NamedCancel& one) { return one.into == key; });
  });
  return keys;
}

std::string traceOn(const Input& input, const Settings& settings, bool withKinds) {
  Scenario scenario;
  if (withKinds) scenario.show.push_back(Show::kinds);
  if (input.level) scenario.show.push_back(Show::path);
  const Trial trial = input.trial(settings);
  StringSink trace;
  writeTrace(trace, {scenario, scenario.runs.front(), trial, RulesRunner().run(trial)});
  return std::move(trace.text);
}

std::optional<Input> sampleDifference(const Input& blank, const Sides& sides, const Options& options, int count) {
  const auto differs = [&](const Input& input) { return tracesDiffer(input, sides, options); };
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const auto length = static_cast<std::size_t>(std::min(blank.fps, 240.0) * (1 + i % 5));
    const Input input = withRandomFrames(blank, blank.level ? 0 : options.flags, length, random);
    if (differs(input)) return shrink(input, differs);
  }
  return std::nullopt;
}

std::optional<ActionEvent> firstChangedAction(const Outcome& one, const Outcome& other) {
  const auto isSame = [](const ActionEvent& a, const ActionEvent& b) { return a.frame == b.frame && a.key == b.key; };
  const auto [own, others] =
      std::mismatch(one.actions.begin(), one.actions.end(), other.actions.begin(), other.actions.end(), isSame);
  if (own == one.actions.end()) return others == other.actions.end() ? std::nullopt : std::optional(*others);
  return others != other.actions.end() && others->frame < own->frame ? *others : *own;
}

std::optional<PressId> firstChangedPress(const Trial& trial, const Outcome& one, const Outcome& other) {
  const auto firingOf = [](const Outcome& outcome, PressId id, bool withKind) {
    const auto& [report, endedOn] = outcome.presses[id];
    const auto isThen = [frame = endedOn](const ActionEvent& action) { return action.frame == frame; };
    const auto action = std::find_if(outcome.actions.begin(), outcome.actions.end(), isThen);
    const Key fired = action != outcome.actions.end() && report.kind == JumpKind::none ? action->key : noAction;
    const std::tuple firing(endedOn, withKind ? report.kind : JumpKind::none, fired);
    return report.fate == Fate::fired ? std::optional(firing) : std::nullopt;
  };
  for (const bool withKind : {false, true}) {
    for (PressId id = 0; id < trial.script->presses.size(); ++id) {
      const Key key = trial.script->presses[id].key;
      if (!one.marked.has(key)) continue;
      if (id >= other.presses.size() || !other.marked.has(key) ||
          firingOf(one, id, withKind) != firingOf(other, id, withKind))
        return id;
    }
  }
  return std::nullopt;
}

}  // namespace feelsim::compare
