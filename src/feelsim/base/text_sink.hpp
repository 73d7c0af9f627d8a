// Where output goes. Writers stream into a sink, so their memory does not grow with what they write.
#pragma once

#include <string>
#include <string_view>

namespace feelsim {

class TextSink {
 public:
  virtual ~TextSink() = default;

  /// Throws `Error` if the text cannot be written.
  virtual void write(std::string_view text) = 0;

  TextSink& operator<<(std::string_view text) {
    write(text);
    return *this;
  }
};

class StringSink : public TextSink {
 public:
  void write(std::string_view more) override { text += more; }

  std::string text;
};

}  // namespace feelsim
