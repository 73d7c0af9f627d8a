#include "feelsim/script/scenario.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

const std::vector<std::string>& showNames() {
  static const std::vector<std::string> names{"kinds", "held", "cursor", "states", "path", "directions"};
  return names;
}

Show parseShow(std::string_view name, const Script& script, bool hasDriver) {
  const auto line = static_cast<Show>(parseChoice(name, showNames()));
  if ((line == Show::states || (line == Show::path && !hasDriver && !script.scene)) && !script.level) {
    throw BadValue(inQuotes(name) + R"( is about a body; add "world": {} to the scenario, or leave it out)");
  }
  return line;
}

Assignments layerAssignments(const Scenario& scenario, const RunSpec& run, const Assignments& overrides,
                             Warnings& warnings) {
  for (const Assignment& own : run.config) {
    if (const Assignment* later = findAssignment(overrides, *own.setting)) {
      warnings.add(later->origin, "this overrides the " + own.setting->name + " that a run of " + scenario.name +
                                      " sets for itself, so its label may mislead");
    }
  }
  Assignments layers = scenario.config;
  // A twin lists only the settings that it needs, so one twin laid over another would be a mix of the two.
  const auto isOfTwinFile = [](const Assignment& one) {
    return one.setting->name == "twin.error" && !one.origin.starts_with("--");
  };
  const auto extendedEnd = layers.begin() + static_cast<std::ptrdiff_t>(scenario.extendedCount);
  if (std::any_of(overrides.begin(), overrides.end(), isOfTwinFile) &&
      std::any_of(layers.begin(), extendedEnd, isOfTwinFile))
    layers.erase(layers.begin(), extendedEnd);
  layers.insert(layers.end(), run.config.begin(), run.config.end());
  layers.insert(layers.end(), overrides.begin(), overrides.end());
  return layers;
}

bool Expectation::isMetBy(const Metrics& metrics) const {
  const std::optional<double> value = columnValue(*column, metrics);
  return value && *value >= min && *value <= max;
}

bool RunSpec::isMetBy(const Metrics& metrics) const {
  return std::all_of(expect.begin(), expect.end(), [&](const Expectation& one) { return one.isMetBy(metrics); });
}

bool keepsOwnValue(const Scenario& scenario, const RunSpec& run, const Assignments& overrides, const Setting& setting) {
  const Assignment* given = findGiver(scenario.config, setting);
  const bool isOwn = given != nullptr && given >= scenario.config.data() + scenario.extendedCount;
  return (isOwn || findGiver(run.config, setting) != nullptr) && findGiver(overrides, setting) == nullptr;
}

void requireAffordable(double frameSteps, bool forced) {
  if (frameSteps <= limits::frameSteps || forced) return;
  throw Error("feelsim", formatGrouped(frameSteps) + " frame steps are above the limit of 100,000,000,000 (1e11); " +
                             "ask for less, or add --force");
}

}  // namespace feelsim
