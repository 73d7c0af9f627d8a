// Tiled's two syntaxes hold the same things, so XML is turned into the tree that the JSON would give.
#pragma once

#include "feelsim/format/json/json_parser.hpp"

namespace feelsim::editor {

/// By how the text starts. `streams` are for JSON. Throws `Error`.
JsonDocument parseXmlOrJson(TextSource& source, const std::vector<JsonStream>& streams = {});

}  // namespace feelsim::editor
