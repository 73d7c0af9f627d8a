#include "feelsim/format/json/json_value.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// Paths are only wanted for messages, so they are searched for rather than kept.
bool findPath(const JsonNode& from, const JsonNode* target, std::string& path) {
  if (&from == target) return true;
  for (const JsonNode& child : from.children) {
    if (!findPath(child, target, path)) continue;
    const bool inArray = from.kind == JsonKind::array;
    path.insert(0, inArray ? "[" + std::to_string(child.index) + "]" : "." + printable(child.key.substr(0, 70)));
    return true;
  }
  return false;
}

std::string describeNode(const JsonNode& node) {
  switch (node.kind) {
    case JsonKind::boolean: return node.number != 0 ? "true" : "false";
    case JsonKind::number: return "the number " + formatNumber(node.number);
    case JsonKind::text: return "the text " + inQuotes(node.text);
    case JsonKind::array: return "a list";
    case JsonKind::object: return "an object";
    default: return "null";
  }
}

}  // namespace

std::string JsonDocument::where(const JsonNode* node, TextPosition position) const {
  std::string path;
  findPath(root, node, path);
  path.insert(0, root.key);
  if (path.starts_with('.')) path.erase(0, 1);
  return name + ":" + std::to_string(position.line) + ":" + std::to_string(position.column) +
         (path.empty() ? "" : ": " + path);
}

void JsonValue::failExpected(const std::string& wanted) const {
  const std::string word = asciiLower(node_->text);
  const bool quotedScalar = is(JsonKind::text) && ((wanted.starts_with("a number") && parseNumber(word)) ||
                                                   (wanted.starts_with("true") && (word == "true" || word == "false")));
  std::string advice = "write " + wanted;
  if (quotedScalar) advice = "remove the quotes";
  if (is(JsonKind::null)) advice += ", or leave it out";
  fail("expected " + wanted + ", but found " + describeNode(*node_) + "; " + advice);
}

void JsonValue::failUnknownKey(const std::vector<std::string>& known) const {
  throw Error(whereKey(), "unknown key " + inQuotes(key()) + "; " + suggestName(key(), known));
}

bool JsonValue::asFlag() const {
  const bool zeroOrOne = is(JsonKind::number) && (node_->number == 0 || node_->number == 1);
  if (!is(JsonKind::boolean) && !zeroOrOne) failExpected("true or false");
  return node_->number != 0;
}

double JsonValue::asNumber() const {
  if (!is(JsonKind::number)) failExpected("a number");
  return node_->number;
}

double JsonValue::asNumber(double min, double max) const {
  reading([&] { requireRange(asNumber(), min, max); });
  return node_->number;
}

std::int64_t JsonValue::asWhole(double min, double max) const {
  return reading([&] { return requireWhole(asNumber(), min, max); });
}

const std::string& JsonValue::asText() const {
  if (!is(JsonKind::text)) failExpected("a text in quotes");
  return node_->text;
}

std::string JsonValue::asScalarText(const std::string& wanted) const {
  if (is(JsonKind::text)) return node_->text;
  if (is(JsonKind::number)) return formatNumber(node_->number);
  if (!is(JsonKind::boolean)) failExpected(wanted);
  return describeNode(*node_);
}

JsonValue::Children JsonValue::items() const {
  if (!is(JsonKind::array)) failExpected("a list in [ ]");
  return {*document_, node_->children};
}

JsonValue::Children JsonValue::members() const {
  if (!is(JsonKind::object)) failExpected("an object in { }");
  return {*document_, node_->children};
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonValue member : members()) {
    if (member.key() == key) return member;
  }
  return std::nullopt;
}

JsonValue JsonValue::require(std::string_view key) const {
  const std::optional<JsonValue> member = find(key);
  if (!member) fail(inQuotes(key) + " is missing; add it");
  return *member;
}

void JsonValue::allowKeys(const std::vector<std::string>& known) const {
  for (const JsonValue member : members()) {
    if (std::find(known.begin(), known.end(), member.key()) == known.end()) member.failUnknownKey(known);
  }
}

}  // namespace feelsim
