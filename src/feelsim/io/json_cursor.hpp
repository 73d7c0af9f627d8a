// Feeds text to the JSON parser and notes where each token starts, which the parser itself does not tell.
#pragma once

#include <string_view>

#include "feelsim/io/json_value.hpp"
#include "feelsim/io/text_source.hpp"

namespace feelsim {

class JsonCursor {
 public:
  JsonCursor(TextSource& source, std::uint32_t firstLine) : source_(&source), last_{firstLine, 0} {}

  bool hasMore() {
    if (rest_.empty() && !ended_) {
      rest_ = source_->next();
      ended_ = rest_.empty();
    }
    return !ended_;
  }

  char current() const { return rest_.front(); }

  void advance() {
    if (lastChar_ == '\n') last_ = {last_.line + 1, 0};
    lastChar_ = rest_.front();
    rest_.remove_prefix(1);
    last_.column += (static_cast<unsigned char>(lastChar_) & 0xC0U) != 0x80 ? 1U : 0U;
    if (gap_ != Gap::inToken) seek();
  }

  /// Returns where the token just read began, and starts looking for the next.
  /// The parser reads one character past a number, which may be the start of that next one.
  TextPosition takeToken(bool readAhead = false) {
    const TextPosition start = token_;
    gap_ = Gap::space;
    separator_ = 0;
    if (readAhead && !ended_) seek();
    return start;
  }

  bool ended() const { return ended_; }
  bool inToken() const { return gap_ == Gap::inToken; }
  bool inComment() const { return gap_ == Gap::blockComment || gap_ == Gap::blockCommentStar; }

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

  void seek() {
    const char c = lastChar_;
    switch (gap_) {
      case Gap::space: seekInSpace(c); break;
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
  std::string_view rest_;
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
