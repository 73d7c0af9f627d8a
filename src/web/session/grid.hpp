// The cursor grid of a take, kept up to date so that a frame pays only for its own actions.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "feelsim/script/run/cursor.hpp"
#include "web/session/history.hpp"

namespace feelsim::web {

class GridWalk {
 public:
  /// Takes in the actions of the frames from `origin` to before `end`.
  void follow(const History& history, Frame origin, Frame end);

  /// The end of the cursor's path, and the marked cells that a screen can show around it.
  CursorWalk inSight() const;

 private:
  Frame origin_ = 0;
  Frame end_ = 0;
  std::vector<GridCell> trail_{GridCell{}};
  std::set<std::pair<int, int>> marked_;
};

}  // namespace feelsim::web
