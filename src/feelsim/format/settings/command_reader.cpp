#include "feelsim/format/settings/config_reader.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {
namespace {

/// Leaves `duration` alone if the key is not there.
void readCommandDuration(const JsonValue& item, std::string_view key, Duration& duration, NamedCommand& command) {
  const std::optional<JsonValue> value = item.find(key);
  if (!value) return;
  duration = value->reading([&] { return parseDuration(value->asScalarText("a duration")); });
  command.written[std::string(key)] =
      value->is(JsonKind::text) ? jsonString(value->asText()) : formatNumber(duration.amount);
}

NamedCommand readCommand(const JsonValue& item) {
  if (!item.is(JsonKind::object))
    item.failExpected(R"(a command such as {"name": "fireball", "input": "2 3 6 punch"})");
  item.allowKeys({"name", "input", "within", "leeway"});
  const JsonValue name = item.require("name");
  const JsonValue input = item.require("input");
  NamedCommand command = input.reading([&] { return parseCommandInput(input.asText()); });
  command.name = name.reading([&] { return normalCommandName(name.asText()); });
  command.origin = item.where();
  command.written = {{"name", jsonString(name.asText())}, {"input", jsonString(command.input)}};
  readCommandDuration(item, "within", command.rule.motion.within, command);
  readCommandDuration(item, "leeway", command.rule.leeway, command);
  if (const auto leeway = item.find("leeway"); leeway && command.buttons.size() < 2) {
    leeway->fail("leeway is for buttons pressed together, such as punch+kick; remove it, or use within");
  }
  return command;
}

}  // namespace

NamedCommands readCommands(const JsonValue& list) {
  std::vector<NamedCommand> commands;
  for (const JsonValue item : list.items()) {
    if (commands.size() == maxCommands) item.fail("the list is past the limit of 64 commands; shorten it");
    commands.push_back(readCommand(item));
  }
  if (commands.empty()) return nullptr;
  return std::make_shared<const std::vector<NamedCommand>>(std::move(commands));
}

}  // namespace feelsim
