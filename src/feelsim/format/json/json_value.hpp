// JSON that knows where it stands in its file, so that every complaint can say file, line, column and path.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/base/error.hpp"

namespace feelsim {

struct TextPosition {
  std::uint32_t line = 1;
  std::uint32_t column = 1;  ///< Counted in characters, not bytes.
};

enum class JsonKind : std::uint8_t { null, boolean, number, text, array, object };

struct JsonNode {
  JsonKind kind = JsonKind::null;
  TextPosition at;
  TextPosition keyAt;
  std::size_t index = 0;  ///< Its place in its array, counting elements that were streamed away.
  double number = 0;      ///< Also a boolean's 0 or 1.
  std::string text;
  std::string key;
  std::vector<JsonNode> children;
};

struct JsonDocument {
  std::string name;
  JsonNode root;

  /// Returns "file:line:column: path", for `node` at `position`.
  std::string where(const JsonNode* node, TextPosition position) const;
};

/// A view of one node. The `as` functions throw a located `Error` for a value of the wrong kind.
class JsonValue {
 public:
  explicit JsonValue(const JsonDocument& document) : JsonValue(document, document.root) {}
  JsonValue(const JsonDocument& document, const JsonNode& node) : document_(&document), node_(&node) {}

  bool is(JsonKind kind) const { return node_->kind == kind; }
  const std::string& key() const { return node_->key; }

  std::string where() const { return document_->where(node_, node_->at); }
  std::string whereKey() const { return document_->where(node_, node_->keyAt); }
  [[noreturn]] void fail(const std::string& problem) const { throw Error(where(), problem); }

  /// Fails with "expected WANTED, but found ...".
  [[noreturn]] void failExpected(const std::string& wanted) const;
  [[noreturn]] void failUnknownKey(const std::vector<std::string>& known) const;

  /// Runs `read`, and reports a `BadValue` as being here.
  template <class Read>
  auto reading(const Read& read) const {
    return located([this] { return where(); }, read);
  }

  /// Accepts true, false, 1 or 0.
  bool asFlag() const;
  double asNumber() const;
  double asNumber(double min, double max) const;
  std::int64_t asWhole(double min, double max) const;
  const std::string& asText() const;

  /// A number, a boolean or a text, as one would type it on the command line.
  std::string asScalarText(const std::string& wanted) const;

  /// The elements of an array or the members of an object, for a `for` loop.
  class Children;
  Children items() const;
  Children members() const;

  /// Returns this object's member with that key, if it has one.
  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue require(std::string_view key) const;
  void allowKeys(const std::vector<std::string>& known) const;

 private:
  const JsonDocument* document_;
  const JsonNode* node_;
};

class JsonValue::Children {
 public:
  struct Iterator {
    const JsonDocument* document;
    const JsonNode* node;
    JsonValue operator*() const { return {*document, *node}; }
    void operator++() { ++node; }
    bool operator==(const Iterator& other) const = default;
  };

  Children(const JsonDocument& document, const std::vector<JsonNode>& nodes) : document_(&document), nodes_(&nodes) {}
  Iterator begin() const { return {document_, nodes_->data()}; }
  Iterator end() const { return {document_, nodes_->data() + nodes_->size()}; }
  std::size_t size() const { return nodes_->size(); }
  JsonValue operator[](std::size_t index) const { return {*document_, (*nodes_)[index]}; }

 private:
  const JsonDocument* document_;
  const std::vector<JsonNode>* nodes_;
};

inline std::vector<std::string> textsOf(const JsonValue& list) {
  std::vector<std::string> texts;
  for (const JsonValue item : list.items()) texts.push_back(item.asText());
  return texts;
}

/// Finds a member like `find`, but counts null as absent, since other programs write null for an unset value.
inline std::optional<JsonValue> findSet(const JsonValue& owner, std::string_view key) {
  const std::optional<JsonValue> value = owner.find(key);
  return value && !value->is(JsonKind::null) ? value : std::nullopt;
}

}  // namespace feelsim
