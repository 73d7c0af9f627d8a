#include "feelsim/analysis/suite/shared_values.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/analysis/compare/rule_values.hpp"
#include "feelsim/analysis/compare/steps.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim::suite {
namespace {

/// The scenarios that extend one file, or none.
struct Family {
  std::string file;
  Assignments config;
  std::vector<const Test*> tests;
};

/// Returns the file of an origin such as "game.cfg:3:12: buffer".
std::string fileOf(const std::string& origin) {
  const auto beginsLine = [](char colon, char digit) { return colon == ':' && digit >= '0' && digit <= '9'; };
  return {origin.begin(), std::adjacent_find(origin.begin(), origin.end(), beginsLine)};
}

std::vector<Family> familiesOf(const Suite& tests) {
  std::vector<Family> families;
  for (const Test& test : tests) {
    const Scenario& scenario = test.scenario;
    const std::string file = pathText(pathFromText(scenario.extendedFile).lexically_normal());
    const auto isIts = [&](const Family& family) {
      std::error_code none;
      return family.file == file || std::filesystem::equivalent(pathFromText(family.file), pathFromText(file), none);
    };
    auto family = std::find_if(families.begin(), families.end(), isIts);
    const auto end = scenario.config.begin() + static_cast<std::ptrdiff_t>(scenario.extendedCount);
    if (family == families.end()) family = families.insert(family, {file, {scenario.config.begin(), end}, {}});
    family->tests.push_back(&test);
  }
  return families;
}

Assignments commonPresetOf(const Family& family) {
  const auto presetOf = [](const Test* test) {
    const Scenario& scenario = test->scenario;
    const Assignment* preset = findAssignment(scenario.config, settingNamed("preset"));
    return preset != nullptr && preset >= scenario.config.data() + scenario.extendedCount ? preset : nullptr;
  };
  const Assignment* first = presetOf(family.tests.front());
  const auto hasIt = [&](const Test* test) {
    return presetOf(test) != nullptr && std::get<double>(presetOf(test)->value) == std::get<double>(first->value);
  };
  return first != nullptr && std::all_of(family.tests.begin(), family.tests.end(), hasIt) ? Assignments{*first}
                                                                                          : Assignments{};
}

double commonestRateOf(const std::vector<const Test*>& tests) {
  std::map<double, std::size_t> counts;
  for (const Test* test : tests) ++counts[test->scenario.script->fps];
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

class SubjectList {
 public:
  SubjectList(const CoverOptions& options, const GameAbout& about, std::vector<std::string>& leftOut)
      : options_(options), about_(about), leftOut_(leftOut) {}

  /// Adds the values that `given` names, and the usual ones if `withUsual`. With `isOverridden` it adds only those that
  /// the command line gives, and otherwise only the rest.
  void add(const Family& family, const Assignments& given, bool isOverridden, bool withUsual) {
    std::vector<const Setting*> settings;
    for (const char* name : {"buffer", "coyote", "latency"}) {
      if (withUsual && options_.game == nullptr) settings.push_back(&settingNamed(name));
    }
    for (const Setting* named : compare::valuesNamedBy(given)) settings.push_back(named);
    for (std::size_t i = 0; withUsual && i < about_.exports.size(); ++i)
      settings.push_back(&settingNamed("game." + about_.exports[i].name));
    for (auto setting = settings.begin(); setting != settings.end(); ++setting) {
      const bool isNew = std::find(settings.begin(), setting, *setting) == setting;
      if (isNew && isOverridden == (findGiver(options_.overrides, **setting) != nullptr)) addValue(family, **setting);
    }
  }

  std::vector<Subject> subjects;

 private:
  void leaveOut(const std::string& line) {
    if (std::count(leftOut_.begin(), leftOut_.end(), line) == 0) leftOut_.push_back(line);
  }

  void addValue(const Family& family, const Setting& setting) {
    SharedValue shared{
        &setting, {}, "", family.file, family.config, commonPresetOf(family), commonestRateOf(family.tests)};
    shared.layers.insert(shared.layers.end(), shared.preset.begin(), shared.preset.end());
    shared.layers.insert(shared.layers.end(), options_.overrides.begin(), options_.overrides.end());
    const Settings settings = resolveSettings(shared.layers);
    shared.value = setting.load(settings);
    if (const Assignment* given = findGiver(options_.overrides, setting)) {
      shared.source = given->origin.starts_with("--") ? "the command line" : fileOf(given->origin);
    } else if (findGiver(family.config, setting) != nullptr) {
      shared.source = family.file;
    }
    if (setting.type == SettingType::gameValue) addWhatGameSays(shared);
    const bool isOfGame = setting.type == SettingType::gameValue;
    const bool isNote = setting.name.starts_with("twin.") || setting.name.starts_with("player.");
    if (isNote) return leaveOut(setting.name + " changes no trace");
    if (isOfGame && options_.game == nullptr)
      return leaveOut(setting.name + " is a game's own; add --godot or --driver");
    if (!isOfGame && options_.game != nullptr && !(options_.gameTakesRules && compare::isOfRules(setting)))
      return leaveOut(setting.name + " is not the game's to apply");
    const double rate = settings.rateFor(shared.fps);
    for (SettingValue& value : compare::neighboursOf(setting, shared.value, rate, shared.isCount))
      shared.changes.push_back({std::move(value)});
    if (shared.changes.empty()) return leaveOut(setting.name + " has no next value");
    subjects.push_back({std::move(shared), family.tests});
  }

  /// Takes the value and `isCount` from what the game exports. Where the game does not say, a small whole number is
  /// taken for a count, since a step of 2% would not change it.
  void addWhatGameSays(SharedValue& shared) const {
    const auto isIt = [&](const GameExport& one) { return "game." + one.name == shared.setting->name; };
    const auto exported = std::find_if(about_.exports.begin(), about_.exports.end(), isIt);
    const bool isExported = exported != about_.exports.end();
    if (isExported && shared.source.empty()) shared.value = exported->value;
    const double* number = std::get_if<double>(&shared.value);
    const bool isSmallWhole = number != nullptr && *number == std::floor(*number) && std::fabs(*number) < 50;
    shared.isCount = isExported ? exported->isCount.value_or(isSmallWhole) : isSmallWhole;
  }

  const CoverOptions& options_;
  const GameAbout& about_;
  std::vector<std::string>& leftOut_;
};

}  // namespace

std::vector<Subject> subjectsOf(const Suite& tests, const CoverOptions& options, const GameAbout& about,
                                std::vector<std::string>& leftOut) {
  std::vector<Family> families = familiesOf(tests);
  const auto extendsNothing = [](const Family& family) { return family.file.empty(); };
  std::stable_partition(families.begin(), families.end(), std::not_fn(extendsNothing));
  Family all = families.front();
  all.tests.clear();
  for (const Test& test : tests) all.tests.push_back(&test);
  SubjectList list(options, about, leftOut);
  list.add(all, options.overrides, true, true);
  // A game's own numbers are the same whatever a scenario extends.
  if (options.game != nullptr) list.add(all, families.front().config, false, true);
  for (std::size_t i = options.game != nullptr ? 1 : 0; i < families.size(); ++i) {
    const bool isStray = extendsNothing(families[i]) && i > 0;
    if (!isStray) list.add(families[i], families[i].config, false, options.game == nullptr);
    if (isStray && options.game == nullptr)
      leftOut.push_back("the defaults, for " + counted(families[i].tests.size(), "scenario") + " without \"extends\"");
  }
  return std::move(list.subjects);
}

}  // namespace feelsim::suite
