// Finds a body whose numbers are not all in the same units, or not in those of its level.
#include "feelsim/script/settings_check.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/bindings.hpp"

namespace feelsim {
namespace {

/// The smallest tiles in use have 8 pixels, while a brisk game in tiles has under 5 times the default gravity.
constexpr double pixelFactor = 6;

/// A sprite has some empty space around its body, but not this much.
constexpr double farSizeFactor = 2.5;

/// Whether the body's numbers look like pixels. One large number may be an experiment, so at least two must be large.
bool seemsInPixels(const BodyConfig& body) {
  const BodyConfig usual;
  const double usualJumpHeight = usual.jumpSpeed * usual.jumpSpeed / (2 * usual.gravity);
  const std::array factors{body.width / usual.width,          body.height / usual.height,
                           body.gravity / usual.gravity,      body.jumpSpeed / usual.jumpSpeed,
                           body.jumpHeight / usualJumpHeight, body.runSpeed / usual.runSpeed};
  return std::count_if(factors.begin(), factors.end(), [](double factor) { return factor >= pixelFactor; }) >= 2;
}

/// The settings that have a length in them, can act in this scenario, and were left at their defaults.
std::vector<std::string> tileSizedDefaults(const Scenario& scenario, const Settings& settings) {
  const Level& level = *scenario.script->level;
  const BodyConfig& body = settings.body;
  const std::shared_ptr<const Script> script = applyBindings(scenario.script, settings);
  const auto mayPress = [&](const char* key) {
    return scenario.isRoom() || std::count(script->keyNames.begin(), script->keyNames.end(), key) > 0;
  };
  const bool steers = mayPress("left") || mayPress("right");
  const auto isFloor = [](const Shape& shape) { return shape.left == endlessFloor.left; };
  const bool hasObstacles = level.rows() > 0 || !std::all_of(level.shapes().begin(), level.shapes().end(), isFloor);
  const auto isOn = [&](std::string_view name) {
    const Setting& setting = settingNamed(name);
    return formatSetting(setting, setting.load(settings)) != formatSetting(setting, setting.load(Settings()));
  };
  const std::initializer_list<std::pair<const char*, bool>> acting{
      {"body.width", hasObstacles},
      {"body.height", hasObstacles},
      {"body.gravity", body.jumpHeight == 0},
      {"body.jumpSpeed", body.jumpHeight == 0},
      {"body.runSpeed", steers},
      {"body.airControl", steers && body.airEase == 0},
      {"body.wallSlideSpeed", steers && hasObstacles},
      {"body.wallJumpAway", isOn("wallJumps")},
      {"body.wallJumpUp", isOn("wallJumps")},
      {"body.dashSpeed", isOn("dashes") && mayPress("dash")},
      {"body.springSpeed", level.has(Role::spring)},
      {"body.climbSpeed", level.has(Role::ladder)}};
  std::vector<std::string> names;
  for (const auto& [name, acts] : acting) {
    if (acts && !isGiven(settings, name)) names.emplace_back(name);
  }
  return names;
}

void warnOfMixedUnits(const Scenario& scenario, const Settings& settings, Warnings& warnings) {
  if (!seemsInPixels(settings.body)) return;
  std::vector<std::string> names = tileSizedDefaults(scenario, settings);
  // A twin was measured, and has its own warning about what was not. Only the level's fixtures are news.
  const auto isOfCharacter = [](const std::string& name) {
    return !isOneOf(name, {"body.springSpeed", "body.climbSpeed"});
  };
  if (isGiven(settings, "twin.error")) std::erase_if(names, isOfCharacter);
  if (names.empty()) return;
  const bool isOne = names.size() == 1;
  const auto plainSetsIt = [](const std::string& name) {
    return isOneOf(name, {"body.airControl", "body.wallSlideSpeed"});
  };
  const bool plainHelps = std::any_of(names.begin(), names.end(), plainSetsIt);
  warnings.add(scenario.name, "the body seems to be in pixels, but " + listOf(names, "and") +
                                  (isOne ? " has a default that is meant for tiles; set it too"
                                         : " have defaults that are meant for tiles; set them too") +
                                  (plainHelps ? ", or start from --preset plain" : ""));
}

void warnOfPlayerSize(const Scenario& scenario, const BodyConfig& body, Warnings& warnings) {
  if (!scenario.playerSize) return;
  const Point player = *scenario.playerSize;
  if (body.height * farSizeFactor > player.y && body.height < player.y * farSizeFactor) return;
  const auto size = [](double x, double y) { return formatRounded(x, 3) + " by " + formatRounded(y, 3); };
  warnings.add(scenario.name, "the body is " + size(body.width, body.height) + ", but the level's player is " +
                                  size(player.x, player.y) +
                                  "; set body.width and body.height, or scale the level with world.tileSize");
}

}  // namespace

void warnOfBodyScale(const Scenario& scenario, const Settings& settings, Warnings& warnings) {
  warnOfMixedUnits(scenario, settings, warnings);
  warnOfPlayerSize(scenario, settings.body, warnings);
}

}  // namespace feelsim
