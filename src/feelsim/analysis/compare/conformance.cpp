#include "feelsim/analysis/compare/conformance.hpp"

#include <algorithm>

#include "feelsim/analysis/compare/comparison.hpp"
#include "feelsim/analysis/compare/rule_values.hpp"
#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/analysis/compare/tours.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/frame_events.hpp"

namespace feelsim::compare {
namespace {

constexpr std::size_t mostTransitions = 400'000;
constexpr int mostRounds = 3;

/// Plays scripts on a game and on the rules until they disagree: first the edges of each value, then tours of the
/// rules' states, then random scripts.
class ConformanceCheck {
 public:
  ConformanceCheck(const Settings& settings, Runner& game, const ConformanceOptions& options)
      : settings_(settings),
        game_(game),
        options_(options),
        blank_{buttonsOf(settings), settings.rateFor(options.fps)},
        budget_((options.isEngine ? 60'000 : 600'000) * options.effort) {
    result_.keys = blank_.keys;
    result_.isOnStage = options.isEngine;
  }

  Conformance run() && {
    findHeededFlags();
    spent_ = 0;
    if (agreesOn(edgeInputs()) && agreesOnTours()) agreesOnSamples();
    if (result_.disagreement) {
      const auto disagrees = [&](const Input& input) { return compare(input, play({input}).front()).has_value(); };
      const Input shrunk = shrink(result_.disagreement->input, disagrees);
      if (std::optional<Disagreement> again = compare(shrunk, play({shrunk}).front())) result_.disagreement = again;
    }
    return std::move(result_);
  }

 private:
  std::vector<Outcome> play(const std::vector<Input>& inputs) {
    std::vector<Trial> trials;
    for (const Input& input : inputs) {
      trials.push_back(input.trial(settings_));
      // An engine lets a new player settle before each script.
      spent_ += static_cast<double>(input.frames.size()) + (options_.isEngine ? 100 : 5);
    }
    std::vector<Outcome> outcomes = game_.runAll(trials);
    for (const Outcome& outcome : outcomes)
      result_.tellsActions = result_.tellsActions || outcome.metrics.known.actions;
    if (options_.progress) options_.progress(std::min(1.0, spent_ / budget_));
    return outcomes;
  }

  std::optional<Disagreement> compare(const Input& input, Outcome ofGame) const {
    Trial trial = input.trial(settings_);
    Script sensed = *trial.script;
    sensed.flags = ofGame.flags;
    for (const FrameFlags flags : sensed.flags) sensed.flagsUsed |= flags;
    trial.script = std::make_shared<const Script>(std::move(sensed));
    Outcome ofRules = RulesRunner().run(trial);
    FrameEventCursor gameEvents(*trial.script, ofGame);
    FrameEventCursor ruleEvents(*trial.script, ofRules);
    for (Frame frame = 0; frame < trial.script->frameCount(); ++frame) {
      const FrameEvents& did = gameEvents.at(frame);
      const FrameEvents& should = ruleEvents.at(frame);
      const bool jumpsAlike = did.jump.has_value() == should.jump.has_value();
      if (jumpsAlike && (!result_.tellsActions || did.actions == should.actions)) continue;
      // A jump that is seen by its motion can be lost in a rise, and nothing is known from there on.
      const std::vector<BodySample>& bodies = ofGame.bodies;
      const bool wasRising = frame > 0 && frame <= bodies.size() &&
                             bodies[frame - 1].position.y > (frame > 1 ? bodies[frame - 2].position.y : 0);
      const bool hasJustJumped = std::any_of(ofGame.jumps.begin(), ofGame.jumps.end(), [&](const JumpEvent& jump) {
        return jump.frame < frame && jump.frame + 2 >= frame;
      });
      if (!did.jump && should.jump && !bodies.empty() && (wasRising || hasJustJumped)) return std::nullopt;
      return Disagreement{input, trial, std::move(ofGame), std::move(ofRules), frame};
    }
    return std::nullopt;
  }

  bool agreesOn(const std::vector<Input>& inputs) {
    std::vector<Outcome> outcomes = play(inputs);
    for (std::size_t i = 0; i < inputs.size() && !result_.disagreement; ++i) {
      ++result_.scripts;
      result_.disagreement = compare(inputs[i], std::move(outcomes[i]));
    }
    return !result_.disagreement;
  }

  /// Finds which frame flags the game heeds. A flag counts as ignored if setting it on a sixth of the frames of some
  /// random scripts never changes what the game does.
  void findHeededFlags() {
    std::vector<Input> plain(options_.isEngine ? 4 : 40);
    for (Input& input : plain) input = withRandomFrames(blank_, flag::grounded, options_.isEngine ? 150 : 100, random_);
    const std::vector<Outcome> before = play(plain);
    for (const NamedFlag& named : namedFlags()) {
      if ((named.flag & flagsAllowedBy(settings_) & ~flag::grounded) == 0) continue;
      std::vector<Input> marked = plain;
      for (Input& input : marked) {
        for (FrameEntry& frame : input.frames) frame.flags |= random_.below(6) == 0 ? named.flag : FrameFlags{0};
      }
      // An engine's stage has only a floor, so no flag is tried on it. Its pause is the engine's own, and no setting
      // covers that.
      const std::vector<Outcome> after = options_.isEngine ? before : play(marked);
      bool matters = false;
      for (std::size_t i = 0; i < plain.size(); ++i) {
        const Trial trial = plain[i].trial(settings_);
        if (traceOf(*trial.script, before[i]) != traceOf(*trial.script, after[i])) flags_ |= named.flag;
        matters = matters || traceOn(plain[i], settings_, false) != traceOn(marked[i], settings_, false);
      }
      if (matters && (flags_ & named.flag) == 0) result_.ignored.push_back(named.name);
    }
  }

  /// Returns inputs that tell each value from its neighbours. Most faults are a frame off, and these inputs find them.
  std::vector<Input> edgeInputs() const {
    Assignments values;
    for (const Setting& setting : settingTable()) {
      if (isOfRules(setting)) values.push_back({&setting, setting.load(settings_), ""});
    }
    Scenario scenario;
    scenario.script = std::make_shared<const Script>(blank_.script());
    std::vector<Input> inputs;
    for (const Setting* setting : valuesNamedBy(values)) {
      if (setting->name.starts_with("queue.") && blank_.keys.size() == 1) continue;
      for (const SettingValue& value : neighboursOf(*setting, setting->load(settings_), blank_.fps)) {
        Settings other = settings_;
        assign(other, *setting, value);
        if (findConflict(scenario, other)) continue;
        Input input = compareSettings({settings_, other}, {blank_.fps, 50'000, false, false, flags_, true}).input;
        if (!input.frames.empty()) inputs.push_back(std::move(input));
      }
    }
    return inputs;
  }

  bool agreesOnTours() {
    const SimConfig config = compile(settings_, keyNamesWithActions(blank_.keys, settings_), nullptr, blank_.fps);
    Alphabet alphabet{flags_, 0, {}, true, true};
    for (std::size_t key = 1; key < blank_.keys.size(); ++key) alphabet.actions.push_back(static_cast<Key>(key));
    SearchPlan plan{{config, config}, {}, 0, SIZE_MAX, mostTransitions, false, false, true, true};
    std::vector<Choice> choices;
    SearchResult graph;
    do {
      plan.choices = choicesOf(alphabet, ++plan.mostWaiting + 1);
      SearchResult found = searchStates(plan);
      const bool isAffordable = !found.ranOut && static_cast<double>(found.graph.size()) < budget_ / 20;
      if (plan.mostWaiting > 1 && (plan.choices.empty() || !isAffordable)) break;
      graph = std::move(found);
      choices = plan.choices;
      const std::string waiting = plan.describeWaiting();
      result_.bound = graph.ranOut ? "at most " + counted(graph.frames, "frame") + ", and with " + waiting
                                   : (graph.isBounded ? waiting : "");
    } while (graph.isBounded && !graph.ranOut && plan.mostWaiting < mostWaitingPresses);
    result_.states = graph.tree.size();
    result_.transitions = graph.graph.size();
    Tours tours(choices, graph);
    while (!graph.graph.empty() && tours.roundsDone() < mostRounds && spent_ < 0.85 * budget_) {
      std::vector<Input> inputs(options_.isEngine ? 10 : 200, blank_);
      for (Input& input : inputs) input.frames = tours.next();
      if (!agreesOn(inputs)) return false;
      result_.taken = tours.taken();
    }
    return true;
  }

  /// Tries random scripts, which let many more presses wait than the tours do.
  void agreesOnSamples() {
    for (const double end = spent_ + 0.15 * budget_; spent_ < end;) {
      std::vector<Input> inputs(options_.isEngine ? 5 : 50);
      for (Input& input : inputs) input = withRandomFrames(blank_, flags_, 150, random_);
      if (!agreesOn(inputs)) return;
    }
  }

  const Settings& settings_;
  Runner& game_;
  const ConformanceOptions& options_;
  Input blank_;
  double budget_;  ///< `budget_` and `spent_` are counted in frames.
  double spent_ = 0;
  FrameFlags flags_ = flag::grounded;  ///< The flags that the game heeds.
  Random random_{1};
  Conformance result_;
};

}  // namespace

Conformance checkConformance(const Settings& settings, Runner& game, const ConformanceOptions& options) {
  return ConformanceCheck(settings, game, options).run();
}

}  // namespace feelsim::compare
