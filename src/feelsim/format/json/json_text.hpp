// JSON output is written as text, piece by piece, so that it streams and its bytes are ours to fix.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

class JsonValue;

/// Returns a parsed value as one line of JSON.
std::string jsonText(const JsonValue& value);

std::string jsonString(std::string_view text);
std::string jsonStringOrNull(const std::optional<std::string>& text);

/// `items` are JSON already.
std::string jsonArray(const std::vector<std::string>& items);

std::string jsonStrings(std::vector<std::string> texts);

/// An object on one line, with its keys in the order added.
class JsonObject {
 public:
  /// `json` is JSON already.
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value) { return raw(key, jsonString(value)); }
  JsonObject& flag(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }

  /// Adds a number, or null if `value` is empty.
  JsonObject& number(std::string_view key, std::optional<double> value);

  std::string str() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
};

}  // namespace feelsim
