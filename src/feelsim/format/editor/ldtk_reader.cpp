#include "feelsim/format/editor/ldtk_reader.hpp"

#include <map>
#include <set>
#include <tuple>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/file/editor_files.hpp"

namespace feelsim::editor {
namespace {

Point pairIn(const JsonValue& owner, std::string_view key) {
  const JsonValue pair = owner.require(key);
  if (pair.items().size() != 2) pair.failExpected("[x, y]");
  return {pair.items()[0].asNumber(-mostPixels, mostPixels), pair.items()[1].asNumber(-mostPixels, mostPixels)};
}

double sizeIn(const JsonValue& owner, std::string_view key) {
  return static_cast<double>(owner.require(key).asWhole(1, mostPixels));
}

/// Adds the names that an entity's field gives it. Each item of an array counts by itself.
void addField(Names& names, const std::string& name, const JsonValue& value) {
  if (isScalar(value)) addProperty(names, name, value.asScalarText(""));
  if (!value.is(JsonKind::array)) return;
  for (const JsonValue item : value.items()) addField(names, name, item);
}

/// Whether `version` is older than LDtk 0.8, which gave entities their size and IntGrid layers their present form.
bool isBeforeReadableFormat(const std::string& version) {
  const std::vector<std::string_view> parts = split(version, ".");
  return parts.size() > 1 && parts[0] == "0" && parseNumber(parts[1]).value_or(8) < 8;
}

class LdtkReader {
 public:
  LdtkReader(const JsonValue& root, const std::string& file) {
    drawing_.file = file;
    readDefinitions(root.require("defs"), findSet(root, "defaultGridSize") ? sizeIn(root, "defaultGridSize") : 16);
    readWorld(root);
    for (const JsonValue& world : listIn(root, "worlds")) readWorld(world);
    if (drawing_.sheets.empty()) root.fail("the project has no level; add one");
    std::map<std::string, int> uses;
    for (const Sheet& sheet : drawing_.sheets) ++uses[sheet.name];
    for (Sheet& sheet : drawing_.sheets) {
      if (uses[sheet.name] > 1) sheet.name = worldNames_[sheet.world] + "/" + sheet.name;
    }
  }

  Drawing take() { return std::move(drawing_); }

 private:
  /// The uid of a layer or a tileset, and a value or a tile of it.
  using Key = std::pair<double, double>;

  void readDefinitions(const JsonValue& defs, double defaultGrid) {
    std::optional<double> grid;
    for (const JsonValue& layer : listIn(defs, "layers")) {
      if (textIn(layer, "__type") == "IntGrid" || textIn(layer, "type") == "IntGrid") {
        const double size = findSet(layer, "gridSize") ? sizeIn(layer, "gridSize") : defaultGrid;
        if (!grid || size == defaultGrid) grid = size;
      }
      if (numberIn(layer, "parallaxFactorX") != 0 || numberIn(layer, "parallaxFactorY") != 0)
        parallaxLayers_.insert(numberIn(layer, "uid"));
      std::map<double, std::string> groups;
      for (const JsonValue& group : listIn(layer, "intGridValuesGroups"))
        groups[numberIn(group, "uid")] = textIn(group, "identifier");
      for (const JsonValue& value : listIn(layer, "intGridValues")) {
        const Key key{numberIn(layer, "uid"), numberIn(value, "value")};
        declare(key, textIn(value, "identifier"));
        declare(key, groups[numberIn(value, "groupUid")]);
      }
    }
    drawing_.pixelsPerTile = grid.value_or(defaultGrid);
    for (const JsonValue& tileset : listIn(defs, "tilesets")) {
      for (const JsonValue& tag : listIn(tileset, "enumTags")) {
        for (const JsonValue& tile : listIn(tag, "tileIds"))
          declare({numberIn(tileset, "uid"), tile.asNumber()}, textIn(tag, "enumValueId"));
      }
    }
    for (const JsonValue& entity : listIn(defs, "entities")) drawing_.declared.push_back(textIn(entity, "identifier"));
  }

  void declare(const Key& key, const std::string& name) {
    if (name.empty()) return;
    cellNames_[key].push_back(name);
    drawing_.declared.push_back(name);
  }

  void readWorld(const JsonValue& world) {
    const bool hasPlaces = !textIn(world, "worldLayout").starts_with("Linear");
    for (const JsonValue& level : listIn(world, "levels")) {
      Sheet sheet;
      sheet.name = printable(level.require("identifier").asText());
      sheet.bounds = {0, -sizeIn(level, "pxHei"), sizeIn(level, "pxWid"), 0};
      if (hasPlaces) sheet.corner = {numberIn(level, "worldX"), sheet.bounds.bottom - numberIn(level, "worldY")};
      sheet.world = worldNames_.size();
      sheet.depth = numberIn(level, "worldDepth");
      if (const auto path = findSet(level, "externalRelPath"); path && !findSet(level, "layerInstances")) {
        TextSource source =
            TextSource::open(path->reading([&] { return fileBeside(drawing_.file, path->asText(), "level file"); }));
        const JsonDocument document = parseJson(source, unreadLdtkLists());
        readLayers(JsonValue(document), sheet);
      } else {
        readLayers(level, sheet);
      }
      drawing_.sheets.push_back(std::move(sheet));
    }
    worldNames_.push_back(printable(textIn(world, "identifier")));
  }

  void readLayers(const JsonValue& level, Sheet& sheet) {
    for (const JsonValue instance : level.require("layerInstances").items()) {
      const std::string& name = instance.require("__identifier").asText();
      const std::string& type = instance.require("__type").asText();
      if (type == "AutoLayer") continue;
      Layer layer{name, {{name}}, parallaxLayers_.contains(numberIn(instance, "layerDefUid"))};
      const Point offset{numberIn(instance, "__pxTotalOffsetX"), -numberIn(instance, "__pxTotalOffsetY")};
      if (type == "IntGrid") {
        readValues(instance, offset, layer);
      } else if (type == "Entities") {
        for (const JsonValue& entity : listIn(instance, "entityInstances")) readEntity(entity, offset, layer);
      } else {
        readTiles(instance, offset, layer);
      }
      cells_ += layer.things.size();
      if (cells_ > limits::levelFileCells) instance.fail("the file is above the limit of 16,000,000 cells; split it");
      sheet.layers.push_back(std::move(layer));
    }
  }

  void readValues(const JsonValue& instance, Point offset, Layer& layer) {
    const double grid = sizeIn(instance, "__gridSize");
    const auto columns = static_cast<std::size_t>(sizeIn(instance, "__cWid"));
    const std::size_t count = columns * static_cast<std::size_t>(sizeIn(instance, "__cHei"));
    const double uid = numberIn(instance, "layerDefUid");
    const JsonValue list = instance.require("intGridCsv");
    const JsonValue::Children values = list.items();
    if (values.size() != count) {
      list.fail("the layer has " + counted(count, "cell") + " but " + counted(values.size(), "value") +
                "; save the file again from LDtk");
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = static_cast<double>(values[i].asWhole(0, mostPixels));
      if (value == 0) continue;
      const std::size_t row = i / columns;
      const Point at{offset.x + static_cast<double>(i % columns) * grid, offset.y - static_cast<double>(row) * grid};
      layer.things.push_back({at, cellStamp({uid, value}, grid, layer.label)});
    }
  }

  void readTiles(const JsonValue& instance, Point offset, Layer& layer) {
    const double tileset = numberIn(instance, "__tilesetDefUid");
    for (const JsonValue& tile : listIn(instance, "gridTiles")) {
      const Point at = pairIn(tile, "px");
      layer.things.push_back({{offset.x + at.x, offset.y - at.y},
                              cellStamp({tileset, numberIn(tile, "t")}, sizeIn(instance, "__gridSize"), "")});
    }
  }

  /// Returns the index of a cell's stamp, making it if need be. `intGrid` names a value's layer, and is empty for a
  /// tile.
  std::size_t cellStamp(const Key& key, double grid, const std::string& intGrid) {
    const auto [entry, isNew] = cellStamps_.try_emplace({key, grid, intGrid}, drawing_.stamps.size());
    if (!isNew) return entry->second;
    const std::string number = formatNumber(key.second);
    Names names = cellNames_[key];
    const std::string title = names.empty() ? "" : names.front();
    // A tile or a value need not have a name.
    const std::string id = intGrid.empty() ? std::string(tileIdPrefix) + number : intGrid + "=" + number;
    if (!intGrid.empty()) names.push_back(number);
    names.push_back(id);
    Stamp stamp = boxStamp((intGrid.empty() ? "tile " : "value ") + number, names, {0, -grid, grid, 0});
    stamp.isPicture = intGrid.empty();
    stamp.isCell = true;
    stamp.title = title;
    stamp.id = id;
    drawing_.stamps.push_back(std::move(stamp));
    return entry->second;
  }

  void readEntity(const JsonValue& entity, Point offset, Layer& layer) {
    Names names{entity.require("__identifier").asText()};
    for (const JsonValue& tag : listIn(entity, "__tags")) names.push_back(tag.asText());
    for (const JsonValue& field : listIn(entity, "fieldInstances")) {
      if (const auto value = field.find("__value")) addField(names, textIn(field, "__identifier"), *value);
    }
    const Point at = pairIn(entity, "px");
    const Point pivot = pairIn(entity, "__pivot");
    const Point size{entity.require("width").asNumber(0, mostPixels), entity.require("height").asNumber(0, mostPixels)};
    layer.things.push_back(
        {{offset.x + at.x - pivot.x * size.x, offset.y - at.y + pivot.y * size.y}, drawing_.stamps.size()});
    drawing_.stamps.push_back(boxStamp("entity " + inQuotes(names.front()), names, {0, -size.y, size.x, 0}));
    drawing_.stamps.back().title = names.front();
  }

  Drawing drawing_;
  Names worldNames_;
  std::set<double> parallaxLayers_;  ///< The uids of the layers that have parallax.
  std::map<Key, Names> cellNames_;
  std::map<std::tuple<Key, double, std::string>, std::size_t> cellStamps_;
  std::size_t cells_ = 0;
};

}  // namespace

std::vector<JsonStream> unreadLdtkLists() {
  return {{"autoLayerTiles", [](const JsonValue& /*tile*/) {}, true}};
}

Drawing readLdtk(const JsonValue& root, const std::string& file) {
  try {
    return LdtkReader(root, file).take();
  } catch (const Error&) {
    // An old project that has only tile layers can be read, so its version matters only after a failure.
    const std::string version = textIn(root, "jsonVersion");
    if (!isBeforeReadableFormat(version)) throw;
    throw Error(root.require("jsonVersion").where(),
                "the project was saved by LDtk " + printable(version) +
                    ", and feelsim reads those of 0.8 and later; open it in a newer LDtk, and save it again");
  }
}

}  // namespace feelsim::editor
