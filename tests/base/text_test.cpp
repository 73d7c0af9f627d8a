#include "feelsim/base/text.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("control characters and broken UTF-8 are shown as escapes", "[base]") {
  CHECK(printable("按下 ok") == "按下 ok");
  CHECK(printable("\x1b[2J\n") == R"(\x1b[2J\x0a)");
  CHECK(printable("\xc2\x9b") == R"(\xc2\x9b)");
  CHECK(printable("\xc0\xaf\xe6\x8c") == R"(\xc0\xaf\xe6\x8c)");
}

TEST_CASE("a long quotation is cut between characters", "[base]") {
  CHECK(inQuotes(std::string(69, 'a') + "按下") == '"' + std::string(69, 'a') + "按...\"");
}

TEST_CASE("padding counts terminal columns", "[base]") {
  CHECK(padRight("按é", 4) == "按é ");
  CHECK(padLeft("abc", 2) == "abc");
}

TEST_CASE("a slip gets the nearest name, and anything else the list", "[base]") {
  const std::vector<std::string> known{"buffer", "coyote", "queue.window"};
  CHECK(nearestName("bufefr", known) == "buffer");
  CHECK(nearestName("coyoteTime", known) == "coyote");
  CHECK(nearestName("window", known) == "queue.window");
  CHECK(suggestName("zzz", known) == "use buffer, coyote or queue.window");
}

}  // namespace feelsim::test
