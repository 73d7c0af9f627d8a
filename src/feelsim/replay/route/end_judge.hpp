// Tells from a play whether the level has ended, or the player has only died.
#pragma once

#include "feelsim/replay/route/thing_bench.hpp"

namespace feelsim::route {

class EndJudge {
 public:
  /// Unless the room names its goal, this lets the player fall out of the level, to learn which scene a death leads to.
  explicit EndJudge(const ThingBench& bench);

  bool hasGoal() const { return !bench_.level.scene().goal.empty(); }

  /// Returns, as JSON, the condition by which the play showed that the level had ended, or "". `thing` may be null.
  std::string endOf(const Play& play, const Thing* thing) const;

  /// Marks the thing as an exit if the play ended the level, and returns whether it did.
  bool noteExit(Thing& thing, const Play& play, Buttons key) const;

 private:
  const ThingBench& bench_;
  std::string deathScene_;
};

}  // namespace feelsim::route
