// The queue made visible: the actions that fired, played on a grid.
#pragma once

#include <vector>

#include "feelsim/script/run/runner.hpp"

namespace feelsim {

/// The grid has no edge, and `down` adds a row.
struct GridCell {
  int column = 0;
  int row = 0;
  bool operator==(const GridCell&) const = default;
};

struct CursorWalk {
  std::vector<GridCell> path;    ///< From the start at (0,0).
  std::vector<GridCell> marked;  ///< By column, then row.
};

/// `left`, `right`, `up` and `down` move the cursor, and `space` toggles its cell.
CursorWalk walkCursor(const Script& script, const Outcome& outcome);

}  // namespace feelsim
