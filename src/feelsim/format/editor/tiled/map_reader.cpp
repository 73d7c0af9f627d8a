#include "feelsim/format/editor/tiled/tiled.hpp"

#include <deque>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/editor/tiled/objects.hpp"
#include "feelsim/format/editor/tiled/tileset.hpp"
#include "feelsim/format/file/editor_files.hpp"

namespace feelsim::editor {
namespace {

void requireType(const JsonValue& root, const std::string& wanted) {
  const std::string type = textIn(root, "type");
  if (!type.empty() && type != wanted) root.fail("this is a " + inQuotes(type) + " file; give a Tiled " + wanted);
}

class MapReader {
 public:
  MapReader(const JsonValue& root, const std::string& file) {
    requireType(root, "map");
    if (const auto orientation = findSet(root, "orientation"); orientation && orientation->asText() != "orthogonal") {
      orientation->fail("the map is " + inQuotes(orientation->asText()) +
                        ", which has no side view; give an orthogonal one");
    }
    cell_ = {root.require("tilewidth").asNumber(1, mostPixels), root.require("tileheight").asNumber(1, mostPixels)};
    isInfinite_ = findSet(root, "infinite") && root.require("infinite").asFlag();
    drawing_.file = file;
    drawing_.pixelsPerTile = cell_.x;
    for (const JsonValue& entry : listIn(root, "tilesets")) addTileset(entry, file, tilesets_);
    drawing_.sheets.emplace_back();
    readLayers(root, {"", {}}, {});
    const auto cells = [&](const char* key) { return std::max(1.0, root.require(key).asNumber(0, mostPixels)); };
    drawing_.sheets.front().bounds =
        isInfinite_ && used_ ? *used_ : Box{0, -cells("height") * cell_.y, cells("width") * cell_.x, 0};
  }

  Drawing take() { return std::move(drawing_); }

 private:
  /// Tilesets by the number of their first tile.
  using Tilesets = std::map<std::uint32_t, const Tileset*>;

  struct Template {
    JsonDocument document;
    Tilesets tilesets;
  };

  static std::string pathIn(const JsonValue& value, const std::string& owner, const std::string& kind) {
    return value.reading([&] { return fileBeside(owner, value.asText(), kind); });
  }

  static JsonDocument readFile(const std::string& path, const std::string& type) {
    TextSource source = TextSource::open(path);
    JsonDocument document = parseXmlOrJson(source);
    requireType(JsonValue(document), type);
    return document;
  }

  const Tileset* keep(const JsonValue& tileset) {
    tilesetStore_.emplace_back(tileset).declareNames(drawing_.declared);
    return &tilesetStore_.back();
  }

  void addTileset(const JsonValue& entry, const std::string& owner, Tilesets& tilesets) {
    const Tileset*& tileset = tilesets[static_cast<std::uint32_t>(entry.require("firstgid").asWhole(1, UINT32_MAX))];
    const std::optional<JsonValue> source = findSet(entry, "source");
    if (!source) {
      tileset = keep(entry);
      return;
    }
    const std::string path = pathIn(*source, owner, "tileset");
    const Tileset*& known = tilesetFiles_[path];
    if (known == nullptr) {
      const JsonDocument document = readFile(path, "tileset");
      const JsonValue root(document);
      if (const auto again = findSet(root, "source"))
        again->fail("a tileset file cannot include a tileset, itself or another; remove this");
      root.require("tilewidth");
      known = keep(root);
    }
    tileset = known;
  }

  const Template& templateAt(const JsonValue& name) {
    const std::string path = pathIn(name, drawing_.file, "template");
    const auto [entry, isNew] = templates_.try_emplace(path);
    if (!isNew) return entry->second;
    entry->second.document = readFile(path, "template");
    const JsonValue root(entry->second.document);
    if (const auto again = findSet(root.require("object"), "template")) {
      again->fail("a template cannot include a template, itself or another; remove this");
    }
    if (const auto tileset = findSet(root, "tileset")) addTileset(*tileset, path, entry->second.tilesets);
    return entry->second;
  }

  /// Returns the tileset of a tile, and the tile's id in it. Like Tiled, this tolerates a tile that no tileset has.
  std::pair<const Tileset*, std::uint32_t> locate(const Tilesets& tilesets, Gid gid) const {
    auto found = tilesets.upper_bound(gid.number());
    if (found == tilesets.begin()) return {&noTileset_, gid.number()};
    --found;
    return {found->second, gid.number() - found->first};
  }

  void readLayers(const JsonValue& owner, const Layer& group, Point groupOffset) {
    for (const JsonValue& value : listIn(owner, "layers")) {
      Layer layer{textIn(value, "name"), group.names};
      layer.names.insert(layer.names.begin(), namesOf(value));
      layer.isScenery = group.isScenery || numberIn(value, "parallaxx", 1) != 1 || numberIn(value, "parallaxy", 1) != 1;
      const Point offset{groupOffset.x + numberIn(value, "offsetx"), groupOffset.y - numberIn(value, "offsety")};
      const JsonValue type = value.require("type");
      if (type.asText() == "tilelayer") {
        readTileLayer(value, offset, layer);
      } else if (type.asText() == "objectgroup") {
        for (const JsonValue& object : listIn(value, "objects")) readObject(object, offset, layer);
      } else if (type.asText() == "group") {
        readLayers(value, layer, offset);
      } else if (type.asText() == "imagelayer") {
        continue;
      } else {
        type.failExpected("tilelayer, objectgroup, group or imagelayer");
      }
      drawing_.sheets.front().layers.push_back(std::move(layer));
    }
  }

  void readTileLayer(const JsonValue& value, Point offset, Layer& layer) {
    for (const JsonValue& chunk : listIn(value, "chunks")) readCells(value, chunk, offset, layer);
    if (findSet(value, "chunks")) return;
    const std::optional<JsonValue> data = findSet(value, "data");
    const bool isBlank = !data || (data->is(JsonKind::text) && trim(data->asText()).empty());
    if (!isInfinite_ || !isBlank) readCells(value, value, offset, layer);
  }

  /// `block` is the layer itself, or one of its chunks.
  void readCells(const JsonValue& value, const JsonValue& block, Point offset, Layer& layer) {
    const auto columns = static_cast<std::uint64_t>(block.require("width").asWhole(0, mostPixels));
    const std::uint64_t count = columns * static_cast<std::uint64_t>(block.require("height").asWhole(0, mostPixels));
    cells_ += count;
    if (cells_ > limits::levelFileCells)
      block.fail("the layers are above the limit of 16,000,000 cells; split the map");
    const std::vector<std::uint32_t> tiles = readTileData(value, block.require("data"), count);
    const Point first{numberIn(block, "x"), numberIn(block, "y")};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (Gid{tiles[i]}.number() == 0) continue;
      const std::size_t row = i / columns;
      const Point corner{(first.x + static_cast<double>(i % columns)) * cell_.x,
                         -(first.y + static_cast<double>(row + 1)) * cell_.y};
      const Box box{corner.x, corner.y, corner.x + cell_.x, corner.y + cell_.y};
      used_ = around(used_.value_or(box), box);
      layer.things.push_back({{corner.x + offset.x, corner.y + offset.y}, cellStamp({tiles[i]}, block)});
    }
  }

  std::size_t cellStamp(Gid gid, const JsonValue& block) {
    const auto [entry, isNew] = cellStamps_.try_emplace(gid.bits, drawing_.stamps.size());
    if (!isNew) return entry->second;
    const auto [tileset, id] = locate(tilesets_, gid);
    Stamp stamp = tileset->inCell(id, gid, cell_);
    stamp.isPicture = true;
    if (tilesets_.size() > 1) stamp.id = tileset->fullId(id);
    stamp.label = (gid.bits == gid.number() ? "tile " : "flipped tile ") + std::to_string(id);
    addStamp(std::move(stamp), block);
    return entry->second;
  }

  void readObject(const JsonValue& value, Point offset, Layer& layer) {
    Object object{value};
    const Tilesets* tilesets = &tilesets_;
    if (const auto name = findSet(value, "template")) {
      const Template& model = templateAt(*name);
      object.model = JsonValue(model.document).require("object");
      if (!findSet(value, "gid")) tilesets = &model.tilesets;
    }
    Stamp stamp;
    if (const auto number = object.find("gid")) {
      const Gid gid{static_cast<std::uint32_t>(number->asWhole(0, UINT32_MAX))};
      const auto [tileset, id] = locate(*tilesets, gid);
      stamp = tileset->asObject(id, gid, {object.number("width"), object.number("height")});
      stamp.isPicture = true;
      if (tilesets_.size() > 1) stamp.id = tileset->fullId(id);
    } else {
      stamp.outlines = {object.outline()};
      stamp.bounds = boxAround(stamp.outlines.front().points);
    }
    stamp.label = "object " + formatNumber(numberIn(value, "id"));
    stamp.names = object.names();
    if (std::string title = object.title(); !title.empty()) stamp.title = std::move(title);
    // A property that the object sets itself hides the tile's value for it.
    Names all = stamp.names;
    inheritNames(all, stamp.tileNames);
    stamp.tileNames.assign(all.begin() + static_cast<std::ptrdiff_t>(stamp.names.size()), all.end());
    Outline bounds{Form::polygon, cornersOf(stamp.bounds)};
    rotate(bounds, object.number("rotation"));
    stamp.bounds = boxAround(bounds.points);
    for (Outline& outline : stamp.outlines) rotate(outline, object.number("rotation"));
    layer.things.push_back({{object.position().x + offset.x, object.position().y + offset.y}, drawing_.stamps.size()});
    addStamp(std::move(stamp), value);
  }

  /// Keeps a stamp, and limits the total of points and names. Each use of a tile or a template copies them, so a small
  /// file could ask for very many.
  void addStamp(Stamp stamp, const JsonValue& cause) {
    copied_ += stamp.names.size() + stamp.tileNames.size();
    for (const Outline& outline : stamp.outlines) copied_ += outline.points.size() + outline.names.size();
    if (copied_ > limits::jsonValues)
      cause.fail("the shapes are past the limit of 2,000,000 points and names; split the map");
    drawing_.stamps.push_back(std::move(stamp));
  }

  Drawing drawing_;
  Point cell_;
  bool isInfinite_ = false;
  std::optional<Box> used_;  ///< The box around the cells that have a tile.
  std::uint64_t cells_ = 0;
  std::size_t copied_ = 0;
  Tileset noTileset_;
  std::deque<Tileset> tilesetStore_;
  Tilesets tilesets_;
  std::map<std::string, const Tileset*> tilesetFiles_;
  std::map<std::string, Template> templates_;
  std::map<std::uint32_t, std::size_t> cellStamps_;
};

}  // namespace

Drawing readTiledMap(const JsonValue& root, const std::string& file) { return MapReader(root, file).take(); }

}  // namespace feelsim::editor
