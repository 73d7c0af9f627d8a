#include "feelsim/format/file/text_source.hpp"

#include "feelsim/base/error.hpp"
#include "support/catch.hpp"

namespace feelsim {
namespace {

std::string decoded(const std::string& bytes) {
  TextSource source = TextSource::fromMemory("text", bytes);
  std::string text;
  while (!source.peek().empty()) text += source.next();
  return text;
}

std::string utf16Bytes(const std::u16string& text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += bigEndian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST_CASE("every kind of line end is read as LF", "[format]") {
  CHECK(decoded("a\r\nb\rc\nd\r\r\ne") == "a\nb\nc\nd\n\ne");
}

TEST_CASE("a byte-order mark is skipped", "[format]") {
  CHECK(decoded("\xEF\xBB\xBF[]") == "[]");
  CHECK(decoded("\xEF\xBB\xBF").empty());
}

TEST_CASE("UTF-16 is read in both byte orders, with or without its mark", "[format]") {
  for (const bool bigEndian : {false, true}) {
    CHECK(decoded(utf16Bytes(u"\uFEFF\u8DF3 \u00E9\U0001F3AE\r\n", bigEndian)) == "跳 é🎮\n");
    CHECK(decoded(utf16Bytes(u"[{}]", bigEndian)) == "[{}]");
  }
}

TEST_CASE("a line end or a surrogate pair may straddle two reads", "[format]") {
  const std::string almostARead(65'535, 'x');
  CHECK(decoded(almostARead + "\r\ny") == almostARead + "\ny");
  CHECK(decoded(utf16Bytes(std::u16string(32'767, u'x') + u"\U0001F3AE", false)) == std::string(32'767, 'x') + "🎮");
}

TEST_CASE("half a surrogate pair costs no other character", "[format]") {
  const std::u16string halves{u'[', u'a', 0xD83C, u',', 0xDFAE, 0xD83C, 0xD83C, 0xDFAE};
  CHECK(decoded(utf16Bytes(halves, false)) == "[a\uFFFD,\uFFFD\uFFFD🎮");
}

TEST_CASE("UTF-32 is named", "[format]") {
  CHECK_THROWS_WITH(decoded(std::string("\xFF\xFE\0\0[\0\0\0", 8)), "text: the file is UTF-32; save it as UTF-8");
}

}  // namespace
}  // namespace feelsim
