// Can this level be finished in the real game? The kept route is replayed, then repaired, and then a new one is sought.
#pragma once

#include <functional>

#include "feelsim/replay/route/nearest_miss.hpp"
#include "feelsim/replay/route/timing.hpp"

namespace feelsim::route {

enum class How : std::uint8_t { replayed, repaired, searched };
std::string_view nameOf(How how);

struct SceneRequest {
  SceneRoom room;
  Settings settings;
  double fps = 60;
  std::shared_ptr<const Script> kept = {};  ///< The route to try first. Its scene, if it has one, gives the trail.
  double effort = 1;                        ///< A factor on the budgets.
  /// Whether to polish a new route. One that only shows that the level can be finished can stay rough.
  bool polishes = true;
  /// Whether to measure the windows. This also gives a replayed route its trail and picture.
  bool measures = true;

  /// Gets the stage of the work, the furthest place reached if it is a search, and the ticks played so far.
  std::function<void(std::string_view stage, const Spot* furthest, std::size_t ticks)> progress = {};
};

struct SceneSolution {
  std::optional<Script>
      route;  ///< The route, with its scene and trail. It has won in a fresh engine. It is empty if the search gave up.
  How how = How::searched;
  Frame goalAt = 0;
  std::string staleness;  ///< What became of a kept route that no longer wins, as a clause.
  std::optional<Timing> timing;
  Miss miss;
  std::size_t ticks = 0;

  // The fields below are for a picture. A replayed route has them only if it was measured.
  std::shared_ptr<const Layout> layout;
  /// The player's feet from frame 1 on, along the route or else to the furthest place reached.
  std::vector<Point> path;
  Point bodySize;
};

/// The keys of a recorded play from its last death before the goal to a little after the goal.
/// `played` is its replay, which must have reached the goal.
Script lastLifeOf(const Script& recorded, const SceneEvents& played);

/// Finds a route for the room, which must have a goal. Throws `Error` if the game refuses the scene or fails.
SceneSolution solveScene(Runner& game, const SceneRequest& request);

}  // namespace feelsim::route
