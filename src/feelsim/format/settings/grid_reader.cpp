#include "feelsim/format/settings/grid_reader.hpp"

#include "feelsim/format/json/json_parser.hpp"

namespace feelsim {

GridFile readGridFile(const std::string& path) {
  TextSource source = TextSource::open(path);
  const JsonDocument document = parseJson(source);
  const JsonValue root(document);
  root.allowKeys({"vary", "zip", "description"});
  GridFile grid;
  // A list, because the order of the axes matters and that of an object's keys never does.
  const JsonValue vary = root.require("vary");
  if (!vary.is(JsonKind::array)) vary.failExpected(R"(a list such as ["buffer=0f..8f", "coyote=0f..8f"])");
  for (const JsonValue axis : vary.items()) grid.axes.push_back({axis.asText(), axis.where()});
  if (const auto zip = root.find("zip")) grid.zip = zip->asFlag();
  if (const auto description = root.find("description")) description->asText();
  return grid;
}

}  // namespace feelsim
