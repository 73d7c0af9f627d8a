#include "feelsim/analysis/solve/room.hpp"

#include <map>

#include "feelsim/analysis/twin/twin.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/settings/config_writer.hpp"

namespace feelsim::solve {
namespace {

bool isDashCommand(const Settings& settings) {
  return settings.commands && std::any_of(settings.commands->begin(), settings.commands->end(),
                                          [](const NamedCommand& command) { return command.name == "dash"; });
}

NamedActions dashAlone(const Settings& settings) {
  const NamedAction* listed = settings.findAction("dash");
  if (listed == nullptr) return isDashCommand(settings) ? NamedActions({NamedAction{"dash", {}, {}}}) : std::nullopt;
  NamedAction dash = *listed;
  dash.repeatAfter = dash.repeatEvery = std::nullopt;
  std::erase_if(dash.cancels, [](const NamedCancel& cancel) {
    return !cancel.as.empty() || (cancel.into != "jump" && cancel.into != "dash");
  });
  return std::vector{dash};
}

std::string twinCaveat(const Settings& settings) {
  const Setting& unmatched = settingNamed("twin.unmatched");
  const std::string error = formatNumber(settings.twin.error) + "% of a jump";
  const std::string movement = inQuotes(formatSetting(unmatched, unmatched.load(settings)));
  const BodyConfig usual;
  const bool lacksSize = settings.body.width == usual.width && settings.body.height == usual.height;
  const std::string unmeasured = std::string(lacksSize ? "body.width and body.height, " : "") +
                                 "dashes, wall jumps, slopes, ceilings, ladders and other actions were never measured";
  if (settings.twin.unmatched == Movement::none) return unmeasured + "; the rest is within " + error;
  if (settings.twin.error <= 100 * twin::tolerance) return "the game's " + movement + ", " + unmeasured;
  return "it was off by up to " + error + ", and could not match " + movement + "; " + unmeasured;
}

int sideOf(double offset) { return std::fabs(offset) <= 1e-3 ? 0 : offset < 0 ? -1 : 1; }

/// Returns 1 or -1 for the side of the start on which most of the ground lies.
int sideOfGround(const SearchProblem& problem) {
  double sum = 0;
  for (const Platform& platform : problem.map->platforms()) sum += platform.middle().x - problem.level->start().x;
  return sideOf(sum) < 0 ? -1 : 1;
}

/// Returns 1 or -1 for the side of the entrance on which its goals lie, or 0 if they lie on neither.
int sideOfGoals(const Entrance& entrance, const std::vector<Goal>& goals) {
  double sum = 0;
  for (const Goal& goal : goals) {
    if (goal.name != entrance.name) sum += (goal.box.left + goal.box.right) / 2 - entrance.start.x;
  }
  return sideOf(sum);
}

double lowestAimOf(const SearchProblem& problem) {
  double lowest = problem.level->start().y;
  const double height = problem.settings.body.height;
  for (const Platform& platform : problem.map->platforms()) {
    for (const Point at : platform.line) lowest = std::min(lowest, at.y - (platform.isLadder ? height : 0));
  }
  for (const std::vector<Box>& boxes : {problem.goals, groupsOf(*problem.level, Role::spring)}) {
    for (const Box& box : boxes) lowest = std::min(lowest, box.bottom - height);
  }
  return lowest;
}

}  // namespace

std::vector<Entrance> entrancesOf(const Level& level) {
  if (level.hasOwnStart()) return {{"start", level.start()}};
  std::vector<Entrance> entrances;
  for (const Doorway& doorway : level.doorways()) {
    if (doorway.start) entrances.push_back({doorway.name, *doorway.start});
  }
  return entrances;
}

std::vector<std::vector<std::size_t>> entranceGroupsOf(const Level& level) {
  const std::vector<Entrance> entrances = entrancesOf(level);
  const std::vector<Goal> goals = goalsOf(level);
  std::map<int, std::multimap<std::pair<double, double>, std::size_t>> bySide;
  for (std::size_t i = 0; i < entrances.size(); ++i) {
    const int side = sideOfGoals(entrances[i], goals);
    const Point start = entrances[i].start;
    // An entrance's only goal ends a hop as no other goal does, so then its hops do not serve another entrance.
    bySide[goals.size() > 2 ? side : static_cast<int>(i)].emplace(std::pair(start.y, side * start.x), i);
  }
  std::vector<std::vector<std::size_t>> groups;
  for (const auto& [side, ordered] : bySide) {
    groups.emplace_back();
    for (const auto& [place, entrance] : ordered) groups.back().push_back(entrance);
  }
  return groups;
}

std::vector<Goal> goalsOf(const Level& level) {
  std::vector<Goal> goals;
  for (const Box& box : groupsOf(level, Role::goal)) {
    goals.push_back(
        {"goal at " + formatRounded((box.left + box.right) / 2, 1) + ", " + formatRounded(box.bottom, 1), box});
  }
  for (const Doorway& doorway : level.doorways()) goals.push_back({doorway.name, doorway.opening, true});
  return goals;
}

std::vector<Goal> goalsFrom(const Level& level, const Entrance& entrance) {
  std::vector<Goal> goals = goalsOf(level);
  std::erase_if(goals, [&](const Goal& goal) { return goal.name == entrance.name; });
  return goals;
}

Level withEnds(const Level& level, Point start, const std::vector<Goal>& goals) {
  const auto isKept = [&](Point at) {
    const auto holdsIt = [&](const Goal& goal) {
      return !goal.isDoorway && contains(goal.box, {at.x, at.y, at.x, at.y});
    };
    return std::any_of(goals.begin(), goals.end(), holdsIt);
  };
  Level kept;
  kept.setStart(start);
  std::vector<Role> tiles = level.tiles();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i] != Role::goal) continue;
    const int row = static_cast<int>(i) / level.columns();
    const int column = static_cast<int>(i) % level.columns();
    if (!isKept({(column + 0.5) * level.tileSize(), (row + 0.5) * level.tileSize()})) tiles[i] = Role::empty;
  }
  if (!tiles.empty()) kept.setTiles(std::move(tiles), level.columns(), level.tileSize());
  const auto add = [&](Role role, const Box& box) {
    kept.add(
        shapeOf(role, {box.left, box.bottom, box.left + (box.right - box.left), box.bottom + (box.top - box.bottom)}));
  };
  for (const Shape& shape : level.givenShapes()) {
    const Box box = boxOf(shape);
    if (shape.left == endlessFloor.left) {
      kept.add(shape);
    } else if (shape.kind != Role::goal || isKept({(box.left + box.right) / 2, (box.bottom + box.top) / 2})) {
      add(roleOf(shape), box);
    }
  }
  for (const Goal& goal : goals) {
    if (goal.isDoorway) add(Role::goal, goal.box);
  }
  return kept;
}

SearchProblem problemOf(const Level& level, const PlatformMap& map, const Settings& settings, double fps,
                        const Entrance& entrance, const std::vector<Goal>& goals) {
  SearchProblem problem{
      std::make_shared<const Level>(withEnds(level, entrance.start, goals)), settings, fps, 0, &map, {}, {}};
  problem.latency = std::exchange(problem.settings.controller.latency, 0);
  for (const Goal& goal : goals) {
    if (goal.name == entrance.name) {
      problem.ownDoorway = problem.targetCount();
    } else {
      problem.sought.push_back(problem.targetCount());
    }
    problem.goals.push_back(goal.box);
    problem.isExit.push_back(goal.isDoorway);
  }
  const int side = sideOfGoals(entrance, goals);
  problem.way = side != 0 ? side : sideOfGround(problem);
  problem.lowestAim = lowestAimOf(problem);
  return problem;
}

Assignments routeSettings(const Settings& settings) {
  const Settings defaults;
  Settings kept = settings;
  kept.commands = nullptr;
  kept.jitter = {};
  kept.actions = dashAlone(settings);
  kept.controller.rules.queue.order = QueueOrder::fifo;
  if (kept.body.jumpHeight != 0) {
    kept.body.gravity = defaults.body.gravity;
    kept.body.jumpSpeed = defaults.body.jumpSpeed;
  }
  Assignments assignments;
  for (const Setting& setting : settingTable()) {
    const bool isOfScript = setting.stage == Stage::script && setting.type != SettingType::actions;
    if (isOfScript || setting.type == SettingType::gameValues) continue;
    const SettingValue value = setting.load(kept);
    if (settingJson(setting, value) != settingJson(setting, setting.load(defaults)))
      assignments.push_back({&setting, value, "the route"});
  }
  return assignments;
}

void warnOfUnsolvedSettings(const Settings& settings, const std::string& room, Warnings& warnings) {
  if (settings.jitter.frames > settings.controller.latency)
    warnings.add(room, "it is solved without jitter; add that to player.spread");
  if (settings.twin.error != 0) warnings.add("the twin", twinCaveat(settings));
  if (isDashCommand(settings))
    warnings.add(room, "it is solved with dash as one press, which is easier than its command");
}

}  // namespace feelsim::solve
