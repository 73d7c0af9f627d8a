// Parses JSON with comments into a located tree. Long lists can be streamed instead of kept.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/json/json_value.hpp"

namespace feelsim {

/// A top-level list whose elements are handed to `element` one by one and then forgotten.
struct JsonStream {
  std::string key;
  std::function<void(const JsonValue&)> element;
  bool atAnyDepth = false;  ///< Streams every list with this key, and not only a top-level list.
};

/// A document that is a bare list counts as the first of `streams`. `firstLine` is for text cut out of a file.
/// Throws `Error` for bad syntax, a key given twice, or nesting past the limit.
JsonDocument parseJson(TextSource& source, const std::vector<JsonStream>& streams = {}, std::uint32_t firstLine = 1);

/// Gets a member's key, the kind of its value, and the value if that is a text. Returns whether to go on.
using VisitMember = std::function<bool(std::string_view key, JsonKind kind, std::string_view text)>;

/// Visits the members of the outermost object, to tell what kind of file this is. Bad syntax just ends the scan.
void scanJsonMembers(TextSource& source, const VisitMember& visit);

}  // namespace feelsim
