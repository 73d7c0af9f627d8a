// The string in which nlohmann_json collects a token. It adds one character at a time, and with std::string each
// of those is a call that also rewrites the terminator.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace feelsim {

/// Its names are std::string's, as far as the parser uses them.
class JsonTokenText {
 public:
  using value_type = char;

  JsonTokenText() = default;
  JsonTokenText(const char* text) : JsonTokenText(std::string(text)) {}
  JsonTokenText(std::string text) : room_(std::move(text)), size_(room_.size()) {}
  JsonTokenText(std::size_t count, char c) : room_(count, c), size_(count) {}

  void push_back(char c) {
    if (size_ == room_.size()) grow();
    room_[size_++] = c;
  }
  void append(std::string_view text) {
    for (const char c : text) push_back(c);
  }
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  char& operator[](std::size_t index) { return room_[index]; }

  /// Terminated, for strtod.
  const char* data() {
    room_[size_] = '\0';
    return room_.data();
  }

  operator std::string_view() const { return {room_.data(), size_}; }

 private:
  [[gnu::noinline]] void grow() { room_.resize(2 * size_ + 32); }

  std::string room_;
  std::size_t size_ = 0;
};

}  // namespace feelsim
