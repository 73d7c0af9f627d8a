#include "feelsim/analysis/suite/cover.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/analysis/suite/shared_values.hpp"
#include "feelsim/analysis/suite/unnoticed.hpp"
#include "feelsim/format/settings/config_writer.hpp"
#include "feelsim/script/run/frame_events.hpp"

namespace feelsim::suite {
namespace {

constexpr int mostSteps = 40;

/// Changes each shared value by a step, notes which test catches that, and finds the range in which all tests pass.
class Coverer {
 public:
  Coverer(const Suite& tests, const CoverOptions& options)
      : tests_(tests), options_(options), runner_(options.game != nullptr ? *options.game : rules_) {}

  Coverage run() && {
    for (const Test& test : tests_) {
      if (!passesWith(test, nullptr, {}))
        throw Error(test.name(), "it fails as it is, so a change could show nothing; see `feelsim check`");
      hasWorld_ = hasWorld_ || test.scenario.script->level;
      result_.isRangeSampled = result_.isRangeSampled || options_.game != nullptr || isSlow(&test);
    }
    std::vector<Subject> subjects = subjectsOf(tests_, options_, aboutGame(), result_.leftOut);
    double done = 0;
    for (Subject& subject : subjects) {
      std::stable_partition(subject.tests.begin(), subject.tests.end(), std::not_fn(isSlow));
      tryChanges(subject);
      if (!subject.shared.changes.empty()) result_.values.push_back(std::move(subject.shared));
      if (options_.progress) options_.progress(++done / static_cast<double>(subjects.size()));
    }
    return std::move(result_);
  }

 private:
  static bool isSlow(const Test* test) {
    const std::vector<RunSpec>& runs = test->scenario.runs;
    return std::any_of(runs.begin(), runs.end(), [&](const RunSpec& run) { return needsSolving(test->scenario, run); });
  }

  GameAbout aboutGame() {
    if (options_.game == nullptr) return {};
    compare::Input standing;
    standing.frames.resize(1);
    standing.frames.front().flags = flag::grounded;
    return runner_.run(standing.trial({})).about;
  }

  /// Whether the test passes with `shared` changed to `value`. A test that the change does not reach passes without
  /// being played. With no `shared`, the test is played as it is.
  bool passesWith(const Test& test, const SharedValue* shared, const SettingValue& value) {
    const Scenario& scenario = test.scenario;
    std::vector<Settings> byRun;
    bool isReached = shared == nullptr;
    for (const RunSpec& run : scenario.runs) {
      Assignments layers = layerAssignments(scenario, run, options_.overrides, warnings_);
      byRun.push_back(resolveSettings(layers));
      if (shared == nullptr || !takes(scenario, run, byRun.back(), *shared)) continue;
      layers.push_back({shared->setting, value, "cover"});
      byRun.back() = resolveSettings(layers);
      if (findConflict(scenario, byRun.back())) return false;
      isReached = true;
    }
    return !isReached || passes(test, byRun, runner_);
  }

  /// Whether the run gets this value from the shared settings. A run with another value, as from its own preset, does
  /// not.
  bool takes(const Scenario& scenario, const RunSpec& run, const Settings& settings, const SharedValue& shared) const {
    const Setting& setting = *shared.setting;
    if (keepsOwnValue(scenario, run, options_.overrides, setting)) return false;
    return setting.type == SettingType::gameValue ||
           formatSetting(setting, setting.load(settings)) == formatSetting(setting, shared.value);
  }

  /// Returns the first test that fails with this value, or null if all pass. That test moves to the front, as it is
  /// likely to fail next time too.
  const Test* firstFailure(Subject& subject, const SettingValue& value) {
    const auto fails = [&](const Test* test) { return !passesWith(*test, &subject.shared, value); };
    const auto failure = std::find_if(subject.tests.begin(), subject.tests.end(), fails);
    if (failure == subject.tests.end()) return nullptr;
    std::rotate(subject.tests.begin(), failure, failure + 1);
    return subject.tests.front();
  }

  static bool isAllowed(const SharedValue& shared, const SettingValue& value) {
    Scenario blank;
    blank.script = std::make_shared<const Script>(compare::Input{{"jump"}, shared.fps}.script());
    return !findConflict(blank, shared.settingsWith(value));
  }

  void tryChanges(Subject& subject) {
    SharedValue& shared = subject.shared;
    std::erase_if(shared.changes, [&](const Change& change) { return !isAllowed(shared, change.value); });
    for (Change& change : shared.changes) {
      if (const Test* failure = firstFailure(subject, change.value)) {
        change.caughtBy = failure->name();
      } else {
        judgeUnnoticed(subject, change);
      }
    }
    if (isIgnoredByGame(shared)) {
      shared.changes.clear();
      result_.leftOut.push_back(shared.setting->name + " makes no difference to the game");
      return;
    }
    if (shared.changes.empty())
      result_.leftOut.push_back(shared.setting->name + " has no next value that the other settings allow");
    if (shared.setting->type != SettingType::flag && shared.setting->type != SettingType::choice)
      shared.range = {rangeEnd(subject, -1), rangeEnd(subject, 1)};
  }

  RangeEnd rangeEnd(Subject& subject, int direction) {
    const SharedValue& shared = subject.shared;
    const double rate = shared.settingsWith(shared.value).rateFor(shared.fps);
    std::vector<SettingValue> values;
    for (int steps = 1; steps <= mostSteps; ++steps) {
      const auto value = compare::stepped(*shared.setting, shared.value, direction * steps, rate, shared.isCount);
      if (!value || !isAllowed(shared, *value)) break;
      values.push_back(*value);
    }
    const auto isFirst = [&](const Change& change) {
      return formatSetting(*shared.setting, change.value) == formatSetting(*shared.setting, values.front());
    };
    RangeEnd end{shared.value};
    for (std::size_t steps = 1; steps <= values.size(); ++steps) {
      if (result_.isRangeSampled && !std::has_single_bit(steps) && steps < values.size()) continue;
      const auto known =
          steps == 1 ? std::find_if(shared.changes.begin(), shared.changes.end(), isFirst) : shared.changes.end();
      if (known != shared.changes.end() ? known->fallout == Fallout::caught
                                        : firstFailure(subject, values[steps - 1]) != nullptr)
        return end;
      end.value = values[steps - 1];
    }
    end.isOpen = values.size() == mostSteps;
    return end;
  }

  /// Whether the game plays alike under every change of this value. A driver is sent the rules' values, but may use
  /// constants of its own.
  bool isIgnoredByGame(const SharedValue& shared) {
    if (options_.game == nullptr || shared.setting->type == SettingType::gameValue || shared.changes.empty())
      return false;
    const Settings own = shared.settingsWith(shared.value);
    return std::none_of(shared.changes.begin(), shared.changes.end(), [&](const Change& change) {
      if (change.fallout == Fallout::caught) return true;
      const Settings changed = shared.settingsWith(change.value);
      compare::Options options{shared.fps, 100'000, false, false};
      options.isForPlayer = true;
      const compare::Input input = compare::compareSettings({own, changed}, options).input;
      if (input.frames.empty()) return false;
      const std::vector<Outcome> outcomes = runner_.runAll({input.trial(own), input.trial(changed)});
      return traceOf(*input.trial(own).script, outcomes[0]) != traceOf(*input.trial(changed).script, outcomes[1]);
    });
  }

  /// Looks for an input that shows a change which no test caught. It tries each scenario's own settings and rate too,
  /// since a value may matter only beside those.
  void judgeUnnoticed(const Subject& subject, Change& change) {
    const SharedValue& shared = subject.shared;
    change.fallout = Fallout::missed;
    if (options_.game != nullptr) return;
    change.own = shared.preset;
    findInputFor(shared, shared.fps, hasWorld_, change);
    std::set<std::pair<double, ConfigEntries>> tried{{shared.fps, givenSettings(shared.preset)}};
    for (const Test* test : subject.tests) {
      const Scenario& scenario = test->scenario;
      for (const RunSpec& run : scenario.runs) {
        Assignments own(scenario.config.begin() + static_cast<std::ptrdiff_t>(scenario.extendedCount),
                        scenario.config.end());
        own.insert(own.end(), run.config.begin(), run.config.end());
        std::erase_if(own,
                      [&](const Assignment& one) { return findGiver(options_.overrides, *one.setting) != nullptr; });
        if (change.fallout != Fallout::noEffect || !tried.emplace(scenario.script->fps, givenSettings(own)).second ||
            !takes(scenario, run, resolveSettings(layerAssignments(scenario, run, options_.overrides, warnings_)),
                   shared))
          continue;
        change.own = own;
        findInputFor(shared, scenario.script->fps, hasWorld_, change);
      }
    }
  }

  const Suite& tests_;
  const CoverOptions& options_;
  RulesRunner rules_;
  Runner& runner_;
  Warnings warnings_;  ///< These warnings are dropped, since they were printed when the suite was read.
  bool hasWorld_ = false;
  Coverage result_;
};

}  // namespace

std::string_view nameOf(Fallout fallout) {
  constexpr std::array<std::string_view, 4> names{"caught", "missed", "noEffect", "undecided"};
  return names[static_cast<std::size_t>(fallout)];
}

Settings SharedValue::settingsWith(const SettingValue& other, const Assignments& own) const {
  Assignments changed = layers;
  changed.insert(changed.end(), own.begin(), own.end());
  changed.push_back({setting, other, "cover"});
  return resolveSettings(changed);
}

std::size_t Coverage::count(Fallout fallout) const {
  std::size_t found = 0;
  for (const SharedValue& shared : values) {
    for (const Change& change : shared.changes) found += change.fallout == fallout ? 1 : 0;
  }
  return found;
}

Coverage cover(const Suite& tests, const CoverOptions& options) { return Coverer(tests, options).run(); }

}  // namespace feelsim::suite
