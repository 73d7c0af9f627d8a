#include "feelsim/format/json/json_parser.hpp"

#include <algorithm>

#include "support/catch.hpp"

namespace feelsim {
namespace {

/// "t:line:column" of the first `token` in `text`, counted the slow way.
std::string placeOfToken(const std::string& text, const std::string& token) {
  const std::string before = text.substr(0, text.find(token));
  const std::string line = before.substr(before.rfind('\n') + 1);
  const auto columns = std::count_if(line.begin(), line.end(), [](char c) { return (c & 0xC0) != 0x80; });
  return "t:" + std::to_string(1 + std::count(before.begin(), before.end(), '\n')) + ":" + std::to_string(1 + columns);
}

JsonDocument parsedText(const std::string& text) {
  TextSource source = TextSource::fromMemory("t", text);
  return parseJson(source);
}

TEST_CASE("positions hold wherever a read ends, and after comments and non-ASCII text", "[format]") {
  const std::string word = GENERATE("plain", "é跳🎮");
  const std::string members =
      R"("a": ")" + word + R"(", /* )" + word + " **/ \"b\" : -12.5, // " + word + "\n\t\"c\":[7,true],\n  \"d\": 99";
  for (std::size_t inFirstRead = 0; inFirstRead <= members.size() + 1; ++inFirstRead) {
    CAPTURE(word, inFirstRead);
    const std::string text = R"({"pad":")" + std::string(65'526 - inFirstRead, 'x') + "\"," + members;
    const JsonDocument document = parsedText(text + "}");
    const JsonValue root(document);
    CHECK(root.require("pad").asText().size() == 65'526 - inFirstRead);
    CHECK(root.require("a").asText() == word);
    CHECK(root.require("b").asNumber() == -12.5);
    CHECK(root.require("b").whereKey() == placeOfToken(text, "\"b\"") + ": b");
    CHECK(root.require("b").where() == placeOfToken(text, "-12.5") + ": b");
    CHECK(root.require("c").whereKey() == placeOfToken(text, "\"c\"") + ": c");
    CHECK(root.require("c").items()[1].where() == placeOfToken(text, "true") + ": c[1]");
    CHECK(root.require("d").where() == placeOfToken(text, "99") + ": d");
    CHECK_THROWS_WITH(parsedText(text + ", }"),
                      placeOfToken(text + ", }", ", }") + ": a trailing comma stands before }; remove it");
  }
}

}  // namespace
}  // namespace feelsim
