#include "feelsim/format/settings/config_reader.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/input/key_names.hpp"

namespace feelsim {
namespace {

Bindings readBindingSet(const JsonValue& name) {
  return name.reading([&] { return namedBindings(name.asText()); });
}

std::vector<std::string> readSources(const JsonValue& list) {
  if (!list.is(JsonKind::array)) list.failExpected(R"(a list of sources, such as ["space", "pad0"])");
  if (list.items().size() > limits::keys) list.fail("the list is past the limit of 256 distinct keys; shorten it");
  std::vector<std::string> sources;
  for (const JsonValue item : list.items()) {
    std::string source = item.reading([&] { return normalKeyName(item.asText()); });
    if (std::find(sources.begin(), sources.end(), source) != sources.end()) {
      item.fail("the source " + inQuotes(source) + " is given twice; remove one");
    }
    sources.push_back(std::move(source));
  }
  return sources;
}

}  // namespace

Bindings readBindings(const JsonValue& value) {
  if (value.is(JsonKind::text)) return readBindingSet(value);
  if (!value.is(JsonKind::object)) value.failExpected(R"("standard", "none" or an object such as {"jump": ["space"]})");
  Bindings base;
  BindingTable table;
  for (const JsonValue member : value.members()) {
    const std::string action = located([&] { return member.whereKey(); }, [&] { return normalKeyName(member.key()); });
    if (action == "extends") {
      base = readBindingSet(member);
      continue;
    }
    if (!table.sources.emplace(action, readSources(member)).second) {
      throw Error(member.whereKey(), "the action " + inQuotes(action) + " is given twice; put its sources in one list");
    }
    if (table.sources.size() > limits::keys)
      value.fail("the actions are past the limit of 256 distinct keys; bind fewer");
  }
  return mergeBindings(base, std::make_shared<const BindingTable>(std::move(table)));
}

}  // namespace feelsim
