// Cuts an outline into the boxes and slopes that a level can hold.
#pragma once

#include "feelsim/format/editor/drawing.hpp"
#include "feelsim/world/level.hpp"

namespace feelsim::editor {

struct Piece {
  Role role = Role::solid;
  Box box;
};

struct Cut {
  std::vector<Piece> pieces;  ///< The boxes are measured in tiles.
  std::string loss;           ///< What could not be kept and what was done about it, or empty.
};

/// No piece is thinner than `thinnest` tiles.
Cut cutOutline(const Outline& outline, Role role, double pixelsPerTile, double thinnest);

}  // namespace feelsim::editor
