// Errors and warnings for the user. Both have the form "where: what is wrong; what to do".
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace feelsim {

/// Bad usage, bad input or an I/O failure. `what()` is the whole message.
class Error : public std::runtime_error {
 public:
  Error(const std::string& where, const std::string& problem) : std::runtime_error(where + ": " + problem) {}
};

/// A value that is wrong, raised by code that does not know where the value came from. See `located`.
class BadValue : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `read`, and turns a `BadValue` into an `Error` at `where()`.
template <class Where, class Read>
auto located(const Where& where, const Read& read) {
  try {
    return read();
  } catch (const BadValue& bad) {
    throw Error(where(), bad.what());
  }
}

/// Collected rather than printed, so that input which turns out to be bad gets one message and no more.
class Warnings {
 public:
  void add(const std::string& where, const std::string& problem);

  /// Something that the user should know, though nothing is wrong.
  void note(const std::string& where, const std::string& fact);

  /// The warnings added since the last call. One that was given before is not repeated.
  std::vector<std::string> take();

 private:
  std::vector<std::string> all_;
  std::size_t taken_ = 0;
};

}  // namespace feelsim
