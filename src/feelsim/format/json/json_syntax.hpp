// Puts a JSON syntax error into words that say what to do.
#pragma once

#include <string>
#include <string_view>

#include "feelsim/format/json/json_cursor.hpp"

namespace feelsim {

/// What the parser was in the middle of when it gave up.
struct JsonContext {
  const JsonNode* open = nullptr;  ///< The innermost list or object that is not closed yet.
  bool afterKey = false;
  bool afterValue = false;
};

struct SyntaxProblem {
  TextPosition at;
  std::string problem;
};

/// `detail` is the parser's own message. It is only searched, never shown.
SyntaxProblem describeSyntaxError(const JsonCursor& cursor, const JsonContext& context, std::string_view detail);

}  // namespace feelsim
