// Feeds text to the JSON parser and notes where each token starts, which the parser itself does not tell.
#pragma once

#include <string_view>

#include "feelsim/format/file/text_source.hpp"
#include "feelsim/format/json/json_value.hpp"

namespace feelsim {

class JsonCursor {
 public:
  JsonCursor(TextSource& source, std::uint32_t firstLine) : source_(&source), last_{firstLine, 0} {}

  // These three run for every character, so all counting waits for `catchUp`.
  bool hasMore() { return next_ != end_ || refill(); }
  char current() const { return *next_; }
  void advance() { ++next_; }

  /// Returns where the token just read began, and starts looking for the next.
  /// The parser reads one character past a number, which may be the start of that next one.
  TextPosition takeToken(bool readAhead = false) {
    const std::ptrdiff_t leftOver = readAhead && !ended_ ? 1 : 0;
    if (!takeTokenOnSameLine(next_ - leftOver)) catchUp(leftOver);
    gap_ = Gap::space;
    separator_ = 0;
    return token_;
  }

  /// Brings the functions below up to the last character read, less `leftOver`.
  [[gnu::noinline]] void catchUp(std::ptrdiff_t leftOver = 0) {
    const char* const end = next_ - leftOver;
    // A local pointer, because any store of a char might alias the member.
    const char* at = counted_;
    for (; at != end && (gap_ != Gap::inToken || !isAscii_); ++at) count(*at);
    // A token holds no line end, and ASCII has one byte a column.
    last_.column += static_cast<std::uint32_t>(end - at);
    counted_ = end;
  }

  bool ended() const { return ended_; }
  bool inToken() const { return gap_ == Gap::inToken; }

  /// The token under way, or else the last character read.
  TextPosition position() const {
    return inToken() ? token_ : TextPosition{last_.line, last_.column + (last_.column == 0 ? 1U : 0U)};
  }
  char character() const { return inToken() ? tokenChar_ : lastChar_; }

  /// The first comma or colon since the last token, or zero.
  char separator() const { return separator_; }
  TextPosition separatorPosition() const { return separatorAt_; }

 private:
  enum class Gap { inToken, space, slash, lineComment, blockComment, blockCommentStar };

  [[gnu::noinline]] bool refill() {
    if (ended_) return false;
    catchUp();
    const std::string_view text = source_->next();
    next_ = counted_ = text.data();
    end_ = text.data() + text.size();
    unsigned char bits = 0;
    for (const char c : text) bits |= static_cast<unsigned char>(c);
    isAscii_ = bits < 0x80;
    ended_ = text.empty();
    return !ended_;
  }

  /// The usual case, in one step: only spaces and a separator, which the parser has accepted, precede the token.
  bool takeTokenOnSameLine(const char* end) {
    if (!isAscii_ || gap_ != Gap::space || lastChar_ == '\n') return false;
    const char* at = counted_;
    while (at != end && (*at == ' ' || *at == ',' || *at == ':')) ++at;
    if (at == end || *at < ' ' || *at == '/') return false;
    token_ = {last_.line, last_.column + 1 + static_cast<std::uint32_t>(at - counted_)};
    last_.column += static_cast<std::uint32_t>(end - counted_);
    counted_ = end;
    lastChar_ = *at;
    return true;
  }

  void count(char c) {
    if (lastChar_ == '\n') last_ = {last_.line + 1, 0};
    lastChar_ = c;
    last_.column += (static_cast<unsigned char>(c) & 0xC0U) != 0x80 ? 1U : 0U;
    if (gap_ == Gap::space) {
      seekInSpace(c);
    } else if (gap_ != Gap::inToken) {
      seekInComment(c);
    }
  }

  void seekInComment(char c) {
    switch (gap_) {
      case Gap::slash: gap_ = c == '*' ? Gap::blockComment : Gap::lineComment; break;
      case Gap::lineComment: gap_ = c == '\n' ? Gap::space : gap_; break;
      default:
        if (gap_ == Gap::blockCommentStar && c == '/') {
          gap_ = Gap::space;
        } else {
          gap_ = c == '*' ? Gap::blockCommentStar : Gap::blockComment;
        }
    }
  }

  void seekInSpace(char c) {
    if (c == ' ' || c == '\n' || c == '\t') return;
    if ((c == ',' || c == ':') && separator_ == 0) {
      separator_ = c;
      separatorAt_ = last_;
    } else if (c == '/') {
      gap_ = Gap::slash;
    } else {
      gap_ = Gap::inToken;
      token_ = last_;
      tokenChar_ = c;
    }
  }

  TextSource* source_;
  const char* counted_ = nullptr;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  bool isAscii_ = true;
  bool ended_ = false;
  Gap gap_ = Gap::space;
  char lastChar_ = 0;
  char tokenChar_ = 0;
  char separator_ = 0;
  TextPosition last_;
  TextPosition token_;
  TextPosition separatorAt_;
};

}  // namespace feelsim
