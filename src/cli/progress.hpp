// A progress line on standard error, shown only once the work has taken a while.
#pragma once

#include <chrono>
#include <string>

namespace feelsim::cli {

class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { clear(); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  /// Shows the share that is done, from 0 to 1, and the time that is left.
  void update(double done);

  /// Shows `text`, for work of no known length. Away from a terminal, it prints a line every ten seconds.
  void say(const std::string& text);

  /// Shows the name of the current phase. Away from a terminal, it prints a line for each phase once two seconds have
  /// passed.
  void sayPhase(const std::string& text);

  /// Erases the line. Call it before anything else is written to the terminal.
  void clear();

 private:
  double elapsed() const;

  bool enabled_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point start_;
  double shownAt_ = 0;
  std::string phase_;  ///< The last phase that was printed.
};

}  // namespace feelsim::cli
