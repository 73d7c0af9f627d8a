// Sentences broken at spaces, for a terminal.
#pragma once

#include <cstddef>
#include <string_view>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

/// The first line starts with `lead`, and the others with as many spaces. A word is never broken.
void writeParagraph(TextSink& out, std::string_view lead, std::string_view text, std::size_t width);

}  // namespace feelsim
