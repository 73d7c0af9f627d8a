#include "feelsim/script/run/cursor.hpp"

#include <set>
#include <utility>

namespace feelsim {

CursorWalk walkCursor(const Script& script, const Outcome& outcome) {
  CursorWalk walk{{GridCell{}}, {}};
  std::set<std::pair<int, int>> marked;
  for (const ActionEvent& action : outcome.actions) {
    const std::string& name = script.keyNames[action.key];
    GridCell cell = walk.path.back();
    if (name == "space" && marked.erase({cell.column, cell.row}) == 0) marked.emplace(cell.column, cell.row);
    cell.column += (name == "right" ? 1 : 0) - (name == "left" ? 1 : 0);
    cell.row += (name == "down" ? 1 : 0) - (name == "up" ? 1 : 0);
    if (cell != walk.path.back()) walk.path.push_back(cell);
  }
  for (const auto& [column, row] : marked) walk.marked.push_back({column, row});
  return walk;
}

}  // namespace feelsim
