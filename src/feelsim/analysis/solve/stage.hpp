// The real `step` as a search needs it: a pad in, and out comes where the body rests and whether it is done for.
#pragma once

#include <cmath>
#include <memory>

#include "feelsim/analysis/solve/terrain.hpp"
#include "feelsim/script/input/script.hpp"
#include "feelsim/script/settings/settings.hpp"
#include "feelsim/sim/state.hpp"

namespace feelsim::solve {

/// What is held on one frame, as the body gets it.
struct Pad {
  std::int8_t steer = 0;
  std::int8_t vertical = 0;
  bool jump = false;
  bool dash = false;

  bool aimsLike(Pad other) const { return steer == other.steer && vertical == other.vertical; }
};
using Pads = std::vector<Pad>;

/// The simulation before a frame.
struct Moment {
  SimState<SearchCapacities> sim;
  Pad pad = {};  ///< Of the frame before.
  int frame = 0;
  int place = nowhere;  ///< The stretch that the body rests on.

  const BodyState& body() const { return sim.body; }
};

struct Happening {
  bool died = false;
  bool jumped = false;  ///< Or dropped through a platform.
  bool dashed = false;
  int goal = nowhere;  ///< As a target.
};

/// What does not change while one entrance of a room is solved. Targets are the stretches, and then the goals.
struct Course {
  std::shared_ptr<const Level> level;
  Settings settings;  ///< Without latency.
  double fps = 60;
  int latency = 0;  ///< No input can come before this frame.
  const Terrain* terrain = nullptr;
  std::vector<Box> goals;
  std::vector<bool> isExit;  ///< By goal: the body leaves the level there.

  int firstGoal() const { return static_cast<int>(terrain->stretches().size()); }
  int targetCount() const { return firstGoal() + static_cast<int>(goals.size()); }
  bool endsPlay(int goal) const { return goals.size() == 1 || isExit[static_cast<std::size_t>(goal - firstGoal())]; }
  int framesIn(double seconds) const { return std::max(1, static_cast<int>(std::lround(seconds * fps))); }
};

/// The keys of a route, in the order of their numbers.
const KeyNames& routeKeys();
KeySet<64> heldKeys(Pad pad);

/// One serves one thread.
class Stage {
 public:
  explicit Stage(const Course& course);

  const Course& course() const { return *course_; }
  const SimConfig& config() const { return config_; }

  Moment spawn() const;
  Happening advance(Moment& moment, Pad pad) const;

  /// Whether a body that has just come to rest on a stretch can brake before it leaves that.
  bool canStay(const Moment& moment) const;

  /// Whether waiting with the same pad would change nothing.
  static bool isIdle(const Moment& moment);

 private:
  int goalAt(Point feet) const;

  const Course* course_;
  SimConfig config_;
};

}  // namespace feelsim::solve
