#include "feelsim/format/json/json_text.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

std::string jsonString(std::string_view text) { return quotedPrintable(printable(text)); }

std::string jsonStringOrNull(const std::optional<std::string>& text) { return text ? jsonString(*text) : "null"; }

std::string jsonArray(const std::vector<std::string>& items) { return '[' + join(items, ",") + ']'; }

std::string jsonStrings(std::vector<std::string> texts) {
  for (std::string& text : texts) text = jsonString(text);
  return jsonArray(texts);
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
