#include "feelsim/format/editor/tiled/tiled.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::editor {
namespace {

/// Returns the member with this key, and adds it if it is missing.
JsonNode& memberOf(JsonNode& owner, std::string_view key, JsonKind kind) {
  const auto found = std::find_if(owner.children.begin(), owner.children.end(),
                                  [&](const JsonNode& child) { return child.key == key; });
  JsonNode& member = found != owner.children.end() ? *found : owner.children.emplace_back();
  if (member.kind == JsonKind::null) member.at = member.keyAt = owner.at;
  member.key = key;
  member.kind = kind;
  return member;
}

JsonNode& appendTo(JsonNode& owner, std::string_view key) {
  std::vector<JsonNode>& items = memberOf(owner, key, JsonKind::array).children;
  items.emplace_back();
  items.back().index = items.size() - 1;
  items.back().kind = JsonKind::object;
  items.back().at = owner.at;
  return items.back();
}

/// Stores `text` as a number. Text that is no number stays text, so that the reader that needs it reports the error.
void setNumber(JsonNode& owner, std::string_view key, std::string_view text) {
  const std::optional<double> number = parseNumber(trim(text));
  JsonNode& member = memberOf(owner, key, number ? JsonKind::number : JsonKind::text);
  member.number = number.value_or(0);
  if (!number) member.text = text;
}

class XmlConverter {
 public:
  XmlConverter(const std::string& name, std::string_view text) : name_(&name), text_(text) {}

  JsonDocument convert() {
    pugi::xml_document xml;
    const pugi::xml_parse_result result =
        xml.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      const bool isAtEnd = static_cast<std::size_t>(result.offset) + 2 >= text_.size();
      fail(result.offset,
           isAtEnd ? "the file ends before its XML does; it may be cut off, so save it again from Tiled"
                   : "the XML is broken (" + asciiLower(result.description()) + "); save it again from Tiled");
    }
    JsonDocument document{*name_, {}};
    readElement(xml.document_element(), document.root, 0);
    memberOf(document.root, "type", JsonKind::text).text = xml.document_element().name();
    return document;
  }

 private:
  /// Returns the line and column of `offset`. Elements are visited in file order, so counting resumes from the last
  /// call.
  TextPosition positionOf(std::ptrdiff_t offset) {
    for (; counted_ < text_.size() && static_cast<std::ptrdiff_t>(counted_) < offset; ++counted_) {
      if ((static_cast<unsigned char>(text_[counted_]) & 0xC0U) != 0x80U) ++position_.column;
      if (text_[counted_] == '\n') position_ = {position_.line + 1, 1};
    }
    return position_;
  }

  [[noreturn]] void fail(std::ptrdiff_t offset, const std::string& problem) {
    const TextPosition at = positionOf(offset);
    throw Error(*name_ + ":" + std::to_string(at.line) + ":" + std::to_string(at.column), problem);
  }

  void count(const pugi::xml_node& element) {
    if (++values_ > limits::jsonValues)
      fail(element.offset_debug(), "the file is past the limit of 2,000,000 values; split it");
  }

  void readAttributes(const pugi::xml_node& element, JsonNode& node) {
    for (const pugi::xml_attribute& attribute : element.attributes()) {
      count(element);
      const std::string_view key = attribute.name();
      if (isOneOf(key, {"x", "y", "width", "height", "id", "gid", "firstgid", "tilewidth", "tileheight", "offsetx",
                        "offsety", "parallaxx", "parallaxy", "rotation", "infinite"})) {
        setNumber(node, key, attribute.value());
      } else if (isOneOf(key, {"name", "type", "class", "value", "source", "template", "orientation", "encoding",
                               "compression", "objectalignment", "tilerendersize", "fillmode", "propertytype"})) {
        memberOf(node, key, JsonKind::text).text = attribute.value();
      }
    }
  }

  void readElement(const pugi::xml_node& element, JsonNode& node, std::size_t depth) {
    if (depth == limits::nesting)
      fail(element.offset_debug(), "the nesting is past the limit of 32 levels; flatten it");
    count(element);
    node.kind = JsonKind::object;
    node.at = node.keyAt = positionOf(element.offset_debug() - 1);
    readAttributes(element, node);
    for (const pugi::xml_node& child : element.children()) readChild(child, element.name(), node, depth + 1);
  }

  void readChild(const pugi::xml_node& child, std::string_view parent, JsonNode& node, std::size_t depth) {
    const std::string_view tag = child.name();
    const bool isSingle = (parent == "template" && isOneOf(tag, {"tileset", "object"})) ||
                          (parent == "tile" && tag == "objectgroup") || tag == "tileoffset";
    if (isSingle) {
      readElement(child, memberOf(node, tag, JsonKind::object), depth);
    } else if (isOneOf(tag, {"layer", "objectgroup", "group", "imagelayer"})) {
      JsonNode& layer = appendTo(node, "layers");
      readElement(child, layer, depth);
      memberOf(layer, "type", JsonKind::text).text = tag == "layer" ? "tilelayer" : tag;
    } else if (isOneOf(tag, {"tileset", "tile", "object", "item"})) {
      readElement(child, appendTo(node, std::string(tag) + "s"), depth);
    } else if (tag == "properties") {
      for (const pugi::xml_node& property : child.children("property"))
        readElement(property, appendTo(node, tag), depth);
    } else if (tag == "image" && child.attribute("width") && child.attribute("height")) {
      setNumber(node, "imagewidth", child.attribute("width").value());
      setNumber(node, "imageheight", child.attribute("height").value());
    } else if (isOneOf(tag, {"ellipse", "capsule", "point", "text"})) {
      memberOf(node, tag, JsonKind::boolean).number = 1;
    } else if (tag == "polygon" || tag == "polyline") {
      readPoints(child, node);
    } else if (tag == "data") {
      readData(child, node);
    }
  }

  void readPoints(const pugi::xml_node& element, JsonNode& object) {
    memberOf(object, element.name(), JsonKind::array);
    for (const std::string_view pair : split(element.attribute("points").value(), " ")) {
      if (pair.empty()) continue;
      count(element);
      const std::size_t comma = std::min(pair.find(','), pair.size());
      JsonNode& point = appendTo(object, element.name());
      setNumber(point, "x", pair.substr(0, comma));
      setNumber(point, "y", pair.substr(std::min(comma + 1, pair.size())));
    }
  }

  void readData(const pugi::xml_node& data, JsonNode& layer) {
    readAttributes(data, layer);
    if (!data.child("chunk")) return readCells(data, layer);
    for (const pugi::xml_node& element : data.children("chunk")) {
      JsonNode& chunk = appendTo(layer, "chunks");
      chunk.at = positionOf(element.offset_debug() - 1);
      readAttributes(element, chunk);
      readCells(element, chunk);
    }
  }

  /// Stores the cells as text. An element for each cell becomes CSV, which is far smaller than a node for each.
  void readCells(const pugi::xml_node& element, JsonNode& owner) {
    JsonNode& cells = memberOf(owner, "data", JsonKind::text);
    cells.at = positionOf(element.offset_debug() - 1);
    for (const pugi::xml_node& child : element.children()) {
      cells.text += child.value();
      if (std::string_view(child.name()) == "tile")
        cells.text.append(child.attribute("gid").as_string("0")).append(",");
    }
  }

  const std::string* name_;
  std::string_view text_;
  std::size_t counted_ = 0;
  TextPosition position_;
  std::size_t values_ = 0;
};

}  // namespace

JsonDocument parseXmlOrJson(TextSource& source, const std::vector<JsonStream>& streams) {
  if (source.peek().empty()) throw Error(source.name(), "the file is empty; save it again from the level editor");
  if (!trim(source.peek()).starts_with('<')) return parseJson(source, streams);
  std::string text;
  for (std::string_view piece = source.next(); !piece.empty(); piece = source.next()) {
    if (text.size() + piece.size() > limits::levelFileBytes)
      throw Error(source.name(), "the file is past the limit of 256 MiB; split it");
    text += piece;
  }
  return XmlConverter(source.name(), text).convert();
}

}  // namespace feelsim::editor
