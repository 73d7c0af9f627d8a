#include "web/session/grid.hpp"

#include <algorithm>

namespace feelsim::web {

void GridWalk::follow(const History& history, Frame origin, Frame end) {
  if (origin != origin_ || end < end_) *this = {};
  const auto firstFrom = [&](Frame frame) {
    return std::partition_point(history.actions().begin(), history.actions().end(),
                                [&](const ActionEvent& action) { return action.frame < frame; });
  };
  Script script;
  script.keyNames = history.names();
  Outcome outcome;
  outcome.actions.assign(firstFrom(std::max(origin, end_)), firstFrom(end));
  origin_ = origin;
  end_ = end;
  const CursorWalk walk = walkCursor(script, outcome);
  const GridCell from = trail_.back();
  for (const GridCell& cell : walk.marked) {
    const std::pair place{from.column + cell.column, from.row + cell.row};
    if (marked_.erase(place) == 0) marked_.insert(place);
  }
  trail_.pop_back();
  for (const GridCell& cell : walk.path) trail_.push_back({from.column + cell.column, from.row + cell.row});
  constexpr std::ptrdiff_t longestTrail = 40;
  trail_.erase(trail_.begin(), trail_.end() - std::min(longestTrail, std::ssize(trail_)));
}

CursorWalk GridWalk::inSight() const {
  constexpr int reach = 30;
  const GridCell cursor = trail_.back();
  CursorWalk walk{trail_, {}};
  for (int column = cursor.column - reach; column <= cursor.column + reach; ++column) {
    const auto end = marked_.upper_bound({column, cursor.row + reach});
    for (auto cell = marked_.lower_bound({column, cursor.row - reach}); cell != end; ++cell)
      walk.marked.push_back({column, cell->second});
  }
  return walk;
}

}  // namespace feelsim::web
