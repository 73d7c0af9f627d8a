// Tiled's tilesets: what a tile is called, and which shapes it has where it is put.
#pragma once

#include <map>

#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {

/// A tile's number in a map, with its flips in the top four bits.
struct Gid {
  std::uint32_t bits;

  std::uint32_t number() const { return bits & 0x0FFF'FFFFU; }
  bool flipsX() const { return (bits & 0x8000'0000U) != 0; }
  bool flipsY() const { return (bits & 0x4000'0000U) != 0; }
  bool swapsAxes() const { return (bits & 0x2000'0000U) != 0; }
};

class Tileset {
 public:
  Tileset() = default;

  /// Throws `Error`.
  explicit Tileset(const JsonValue& tileset);

  /// Returns a tile's stamp, relative to its cell's bottom left corner. A tile without collision shapes gets the box
  /// that Tiled draws it in.
  Stamp inCell(std::uint32_t id, Gid flips, Point cell) const;

  /// Returns the stamp of an object that shows a tile, relative to the object's position. A `size` of zero means the
  /// tile's own size.
  Stamp asObject(std::uint32_t id, Gid flips, Point size) const;

  /// Returns "tile:TILESET:ID", which is unique among tilesets, or "tile:ID" if the tileset has no name.
  std::string fullId(std::uint32_t id) const;

  void declareNames(Names& names) const;

 private:
  struct Tile {
    Names names;
    Point size;
    std::vector<Outline> outlines;  ///< Collision shapes, relative to the tile's top left corner.
    std::string title = {};
  };

  Tile& addTile(std::uint32_t id);
  Tile tileNumbered(std::uint32_t id) const;
  Stamp fitted(const Tile& tile, Gid flips, Point corner, Point size) const;
  Stamp named(Stamp stamp, std::uint32_t id) const;

  std::string name_;
  bool hasSize_ = false;
  std::map<std::uint32_t, Tile> tiles_;
  Point size_{1, 1};
  Point offset_;
  Point anchor_;  ///< An object's anchor, as shares of its size from its bottom left.
  bool fitsGrid_ = false;
  bool keepsAspect_ = false;
};

}  // namespace feelsim::editor
