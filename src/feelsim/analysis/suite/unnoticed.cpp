#include "feelsim/analysis/suite/unnoticed.hpp"

namespace feelsim::suite {
namespace {

/// Levels for a body of this size: open ground, a low room with a ramp, and a deep shaft.
std::vector<Level> levelsFor(const BodyConfig& body) {
  const double w = body.width;
  const double h = body.height;
  std::vector<Level> levels(3);
  for (Level& level : levels) level.add(endlessFloor);
  for (const Box& box : {Box{-5 * w, 0, -4 * w, 9 * h}, Box{-4 * w, 1.5 * h, w, 2 * h}, Box{8 * w, 0, 9 * w, 9 * h}})
    levels[1].add(shapeOf(Role::solid, box));
  levels[1].add(shapeOf(Role::slopeUp, {3 * w, 0, 8 * w, 2 * w}));
  for (const double left : {-4 * w, 3 * w}) levels[2].add(shapeOf(Role::solid, {left, 0, left + w, 200 * h}));
  levels[2].setStart({0, 100 * h});
  return levels;
}

std::optional<compare::Input> sampleInLevels(const compare::Sides& sides, double fps) {
  for (const Level& level : levelsFor(sides[0].body)) {
    const compare::Input blank{
        {"jump", "left", "right", "down", "dash"}, fps, {}, std::make_shared<const Level>(level)};
    Scenario scenario;
    scenario.script = std::make_shared<const Script>(blank.script());
    if (findConflict(scenario, sides[0]) || findConflict(scenario, sides[1])) continue;
    if (std::optional<compare::Input> input = compare::sampleDifference(blank, sides, {fps, 0, true}, 60)) return input;
  }
  return std::nullopt;
}

}  // namespace

void findInputFor(const SharedValue& shared, double fps, bool hasWorld, Change& change) {
  const compare::Sides sides{shared.settingsWith(shared.value, change.own),
                             shared.settingsWith(change.value, change.own)};
  compare::Comparison& comparison = change.comparison;
  change.fallout = Fallout::missed;
  // A test should be something that a player could do, but a proof must take in every script.
  for (const bool isForPlayer : {true, false}) {
    const std::size_t budget = isForPlayer ? 150'000 : 1'500'000;
    comparison = compare::compareSettings(sides, {fps, budget, true, false, compare::ruleFlags, isForPlayer});
    if (comparison.verdict == compare::Verdict::different) return;
  }
  // The body's own timers go by the clock too.
  const bool isOfBody = !comparison.notCompared.empty() || (hasWorld && shared.setting->name == "clock");
  if (const auto input = isOfBody ? sampleInLevels(sides, comparison.input.fps) : std::nullopt) {
    comparison.input = *input;
    return;
  }
  change.fallout = comparison.verdict == compare::Verdict::same && !isOfBody ? Fallout::noEffect : Fallout::undecided;
  comparison.bound = isOfBody ? "random scripts in three small levels" : "scripts with " + comparison.bound;
}

}  // namespace feelsim::suite
