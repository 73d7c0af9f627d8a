// Tiled's two syntaxes hold the same things, so XML is turned into the tree that the JSON would give.
#pragma once

#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/json/json_value.hpp"

namespace feelsim::editor {

/// By how the text starts. Throws `Error`.
JsonDocument parseXmlOrJson(TextSource& source);

}  // namespace feelsim::editor
