#include "feelsim/format/json/json_text.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_value.hpp"

namespace feelsim {

std::string jsonString(std::string_view text) { return quotedPrintable(printable(text)); }

std::string jsonStringOrNull(const std::optional<std::string>& text) { return text ? jsonString(*text) : "null"; }

std::string jsonArray(const std::vector<std::string>& items) { return '[' + join(items, ",") + ']'; }

std::string jsonStrings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = jsonString(text);
  return jsonArray(texts);
}

std::string jsonText(const JsonValue& value) {
  if (value.is(JsonKind::null)) return "null";
  if (value.is(JsonKind::text)) return jsonString(value.asText());
  if (value.is(JsonKind::object)) {
    JsonObject object;
    for (const JsonValue member : value.members()) object.raw(member.key(), jsonText(member));
    return object.str();
  }
  if (!value.is(JsonKind::array)) return value.asScalarText("a value");
  std::vector<std::string> items;
  for (const JsonValue item : value.items()) items.push_back(jsonText(item));
  return jsonArray(items);
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  if (!members_.empty()) members_ += ',';
  members_.append(jsonString(key)).append(":").append(json);
  return *this;
}

JsonObject& JsonObject::number(std::string_view key, std::optional<double> value) {
  return raw(key, value ? formatNumber(*value) : "null");
}

}  // namespace feelsim
