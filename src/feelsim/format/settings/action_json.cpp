#include "feelsim/format/settings/action_json.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/script/input/key_names.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

std::optional<Duration> readOptionalDuration(const std::optional<JsonValue>& value) {
  if (!value) return std::nullopt;
  return value->reading([&] { return parseDuration(value->asScalarText("a duration")); });
}

std::string readActionName(const JsonValue& name) {
  return name.reading([&] { return normalKeyName(name.asText()); });
}

NamedCancel readCancel(const JsonValue& item) {
  item.allowKeys({"into", "from", "to", "as"});
  const std::optional<JsonValue> as = item.find("as");
  return {readActionName(item.require("into")), readOptionalDuration(item.find("from")).value_or(Duration::frames(0)),
          readOptionalDuration(item.find("to")), as ? readActionName(*as) : "", item.where()};
}

void readActionFields(const JsonValue& item, NamedAction& action) {
  item.allowKeys({"key", "window", "busy", "cooldown", "when", "cancel", "repeatAfter", "repeatEvery"});
  action.repeatAfter = readOptionalDuration(item.find("repeatAfter"));
  action.repeatEvery = readOptionalDuration(item.find("repeatEvery"));
  action.window = readOptionalDuration(item.find("window"));
  action.busy = readOptionalDuration(item.find("busy"));
  action.cooldown = readOptionalDuration(item.find("cooldown")).value_or(Duration{});
  if (const auto when = item.find("when")) {
    action.when = static_cast<When>(when->reading([&] { return parseChoice(when->asText(), whenNames()); }));
  }
  if (const auto cancels = item.find("cancel")) {
    for (const JsonValue cancel : cancels->items()) action.cancels.push_back(readCancel(cancel));
  }
}

}  // namespace

NamedActions readActions(const JsonValue& list) {
  std::vector<NamedAction> actions;
  for (const JsonValue item : list.items()) {
    NamedAction action;
    action.origin = item.where();
    if (item.is(JsonKind::object)) readActionFields(item, action);
    const JsonValue name = item.is(JsonKind::object) ? item.require("key") : item;
    action.key = readActionName(name);
    name.reading([&] { addAction(actions, action); });
  }
  return actions;
}

std::string actionJson(const NamedAction& action, const std::function<std::string(Duration)>& durationJson) {
  JsonObject object;
  object.text("key", action.key);
  if (action.window) object.raw("window", durationJson(*action.window));
  if (action.busy) object.raw("busy", durationJson(*action.busy));
  if (action.cooldown.amount > 0) object.raw("cooldown", durationJson(action.cooldown));
  if (action.when != When::anywhere) object.text("when", whenNames()[static_cast<std::size_t>(action.when)]);
  if (action.repeatAfter) object.raw("repeatAfter", durationJson(*action.repeatAfter));
  if (action.repeatEvery) object.raw("repeatEvery", durationJson(*action.repeatEvery));
  std::vector<std::string> cancels;
  for (const NamedCancel& cancel : action.cancels) {
    JsonObject item;
    item.text("into", cancel.into).raw("from", durationJson(cancel.from));
    if (cancel.to) item.raw("to", durationJson(*cancel.to));
    if (!cancel.as.empty()) item.text("as", cancel.as);
    cancels.push_back(item.str());
  }
  if (!cancels.empty()) object.raw("cancel", jsonArray(cancels));
  return object.str();
}

}  // namespace feelsim
