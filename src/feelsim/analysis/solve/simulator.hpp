// The real `step`, in the form that the solver needs.
#pragma once

#include <cmath>
#include <memory>

#include "feelsim/analysis/search/distance.hpp"
#include "feelsim/analysis/solve/platform_map.hpp"
#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"
#include "feelsim/sim/key.hpp"

namespace feelsim::solve {

/// What is held on one frame, as the body gets it.
struct PadState {
  std::int8_t steer = 0;
  std::int8_t vertical = 0;
  bool jump = false;
  bool dash = false;

  bool operator==(const PadState&) const = default;
  bool aimsLike(PadState other) const { return steer == other.steer && vertical == other.vertical; }
};
using PadSequence = std::vector<PadState>;

/// The simulation before a frame, with what the search knows about it.
struct SearchNode {
  SimState<SearchCapacities> sim;
  PadState pad = {};  ///< The input of the frame before.
  int frame = 0;
  int place = nowhere;     ///< The platform that the body rests on.
  int entering = nowhere;  ///< The doorway that the body came in by, for as long as it still touches that.
  bool hasSteered = false;

  const BodyState& body() const { return sim.body; }

  /// Whether a dash with this pad would go the way that the body happens to face at the start. No route may count on
  /// that, or a room and its mirror image would differ.
  bool dashesBlindly(PadState with) const { return !hasSteered && with.aimsLike({}); }
};

/// What a search needs to know of one frame.
struct StepResult {
  bool died = false;    ///< Whether the body met a hazard or is lost from the level.
  bool jumped = false;  ///< Whether the body jumped or dropped through a platform.
  bool dashed = false;
  int goal = nowhere;  ///< The target number of the goal that the body touches.
};

/// What does not change while one entrance of a room is solved. Targets are the platforms, and then the goals.
struct SearchProblem {
  std::shared_ptr<const Level> level;
  Settings settings;  ///< The run's settings, with latency set to zero.
  double fps = 60;
  int latency = 0;  ///< No input can come before this frame.
  const PlatformMap* map = nullptr;
  std::vector<Box> goals;        ///< They are the same for every entrance, so that entrances can share their hops.
  std::vector<bool> isExit;      ///< Whether each goal is a doorway, where the body leaves the level.
  int ownDoorway = nowhere;      ///< The target that is this entrance, if there is one.
  std::vector<int> sought = {};  ///< The targets of all the other goals.

  /// 1 if the goals lie to the right, or else -1. A search breaks its ties by this and by the distance from the start,
  /// so that a mirrored or shifted room gets the same routes.
  int way = 1;

  double lowestAim = 0;  ///< The least height of the feet on any platform or spring, or in a goal.

  /// Where a target lies, along `way` and up from the start.
  std::pair<double, double> bearingOf(int target) const;

  /// Whether the settings allow air jumps, wall jumps or dashes.
  bool hasAirMoves() const;

  int firstGoal() const { return static_cast<int>(map->platforms().size()); }
  int targetCount() const { return firstGoal() + static_cast<int>(goals.size()); }
  bool isDoorway(int goal) const { return isExit[static_cast<std::size_t>(goal - firstGoal())]; }
  bool isOnlyGoal(int goal) const { return sought.size() == 1 && goal == sought.front(); }
  bool endsPlay(int goal) const { return isOnlyGoal(goal) || isDoorway(goal); }

  /// The standard deviation of a player's timing, in frames.
  double spread() const { return inSeconds(settings.playerSpread, fps) * fps; }
  int framesIn(double seconds) const { return std::max(1, static_cast<int>(std::lround(seconds * fps))); }
};

/// Rounds away the last bits, in which a mirrored or shifted room differs.
inline double withoutNoise(double length) { return std::round(length * 1e6) / 1e6; }

/// The keys of a route, in the order of their numbers.
const KeyNames& routeKeys();
KeySet<64> heldKeys(PadState pad);

/// Steps a search node by one frame of pad input, and says which platform the body is on and whether it died or met a
/// goal. Not thread-safe; give each thread its own.
class Simulator {
 public:
  explicit Simulator(const SearchProblem& problem);

  const SearchProblem& problem() const { return *problem_; }
  const SimConfig& config() const { return config_; }

  SearchNode spawn() const;
  StepResult advance(SearchNode& node, PadState pad);

  /// Whether a body that has just landed on a platform can brake before it slides off.
  bool canStay(const SearchNode& node);

  bool canDropThrough(const SearchNode& node) { return config_.body->canDropThrough(node.body(), scratch_); }
  bool isSettled(const SearchNode& node) const { return feelsim::isSettled(config_, node.sim); }

 private:
  double gapTo(const Box& goal, Point feet) const;
  int goalAt(Point feet);
  double heightOfNoReturn() const;

  const SearchProblem* problem_;
  SimConfig config_;
  Scratch scratch_ = config_.scratch();
  double noReturn_ = heightOfNoReturn();
  std::size_t lastGoal_ = 0;  ///< A body is in one goal for many frames, so the last goal is tried first.
};

}  // namespace feelsim::solve
