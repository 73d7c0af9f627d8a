#include "feelsim/format/json/json_syntax.hpp"

#include <array>
#include <utility>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

std::string closerOf(const JsonNode& open) { return open.kind == JsonKind::array ? "]" : "}"; }

/// A token that is wrong in itself. Empty if the parser says otherwise.
std::string describeBadToken(std::string_view detail) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> problems{{
      {"number overflow", "the number is too large; use a smaller one"},
      {"invalid number", "the number is incomplete; write it like 0.5 or 1e-3"},
      {"invalid comment", "the comment is broken; write it as // ... or /* ... */"},
      {"ill-formed UTF-8", "the text is not UTF-8; save the file as UTF-8"},
      {"missing closing quote", "the file ends inside this text; close it with a double quote"},
      {"U+000A", "the text is not closed on its line; add the double quote, or write a line break as \\n"},
      {"control character", "the text holds a control character; remove it, or escape it as in \\t"},
      {"invalid string", "the text has a backslash that starts no escape; write a backslash as \\\\"},
  }};
  detail = detail.substr(0, detail.find("last read"));
  for (const auto& [sign, problem] : problems) {
    if (detail.find(sign) != std::string_view::npos) return std::string(problem);
  }
  return {};
}

/// A character that people bring from other languages and editors.
std::string describeForeignCharacter(char c) {
  if (c == '`') return "this is a Markdown code fence; remove the ``` lines around the JSON";
  if (c == '\'') return "JSON has no single quotes; use double quotes";
  if (c == '#') return "# does not start a comment here; use //";
  if (c == '\0') return "this is a zero byte, so the file is not text; check that it is the right file";
  if (c == '\xE2') return "this looks like a typographic quote or dash; use a plain \" or -";
  if (c == '\xC2') return "this looks like a no-break space; use a plain space";
  return {};
}

std::string adviseOnValue(char first) {
  if (first == 'T' || first == 'F') return "write true and false in lower case, and a text in double quotes";
  if (first == '.' || first == '+') return "start a number with a digit or a minus, as in 0.5";
  return "write a number, a text in double quotes, true, false, a list or an object";
}

std::string describeMisplacedToken(const JsonCursor& cursor, const JsonContext& context) {
  const std::string found = cursor.character() == '"' ? "a text" : inQuotes(std::string(1, cursor.character()));
  if (context.open == nullptr && context.afterValue) {
    return "found " + found + " after the end of the JSON; remove it, or look for a bracket that closes too early";
  }
  if (context.afterKey && cursor.separator() != ':')
    return "expected a colon after the key, but found " + found + "; add one";
  if (context.afterValue && cursor.separator() != ',') {
    return "expected a comma or " + closerOf(*context.open) + ", but found " + found + "; add the missing one";
  }
  if (context.open != nullptr && context.open->kind == JsonKind::object && !context.afterKey) {
    return "expected a key, but found " + found + "; put each key in double quotes";
  }
  return "expected a JSON value, but found " + found + "; " + adviseOnValue(cursor.character());
}

}  // namespace

SyntaxProblem describeSyntaxError(const JsonCursor& cursor, const JsonContext& context, std::string_view detail) {
  const TextPosition at = cursor.position();
  if (std::string problem = describeBadToken(detail); !problem.empty()) return {at, problem};
  if (cursor.ended() && !cursor.inToken()) {
    if (context.open == nullptr && !context.afterValue && cursor.separator() == 0) {
      return {{}, "the file is empty; put JSON in it"};
    }
    if (context.open != nullptr) {
      return {at, "the file ends before the bracket on line " + std::to_string(context.open->at.line) +
                      " is closed; add the missing " + closerOf(*context.open)};
    }
  }
  const char c = cursor.character();
  if ((c == ']' || c == '}') && cursor.separator() == ',' && context.afterValue) {
    return {cursor.separatorPosition(), std::string("a trailing comma stands before ") + c + "; remove it"};
  }
  if (std::string problem = describeForeignCharacter(c); !problem.empty()) return {at, problem};
  return {at, describeMisplacedToken(cursor, context)};
}

}  // namespace feelsim
