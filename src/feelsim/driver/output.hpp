// Cuts what a driver prints into lines. Memory stays bounded whatever the driver prints.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <string_view>

namespace feelsim {

using LineHandler = std::function<void(std::string_view)>;

/// A line of the game's own output is cut at about this length.
inline constexpr std::size_t longestLogLine = 65'536;

/// Gathers the bytes of one channel into lines, without their LF or CR LF.
class LineGatherer {
 public:
  /// An unfinished line is handed over once it is longer than `longest`.
  explicit LineGatherer(std::size_t longest = std::string::npos) : longest_(longest) {}

  /// Calls `take` for each line that `bytes` completes.
  void add(std::string_view bytes, const LineHandler& take);

  /// Hands over the unfinished line, if there is one.
  void flush(const LineHandler& take);

  const std::string& unfinished() const { return unfinished_; }

 private:
  std::size_t longest_;
  std::string unfinished_;
};

/// Passes on the game's own lines. For messages, it keeps the last few lines and the last one that names an error.
class GameLog {
 public:
  explicit GameLog(LineHandler print) : print_(std::move(print)) {}

  void add(std::string_view line);

  /// Keeps a line without printing it.
  void remember(std::string_view line);

  /// Forgets the last error. An error that the driver recovered from is not the cause of a later failure.
  void forgetError() { error_.clear(); }

  /// Returns text to append to a message: `; its last output was: a | b`, or nothing.
  std::string lastLines() const;

 private:
  LineHandler print_;
  std::deque<std::string> last_;
  std::string error_;
};

}  // namespace feelsim
