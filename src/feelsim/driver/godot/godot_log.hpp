// Picks the errors out of what Godot prints, each with its file and line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

class GodotLog {
 public:
  void add(std::string_view line);

  /// Returns the first few distinct script errors since the last call, such as "res://player.gd:12: Parse Error: ...".
  std::vector<std::string> takeScriptErrors();

  /// The engine's own last error, or an empty text.
  const std::string& lastEngineError() const { return engineError_; }

  /// Returns the engine's first few errors, as text to append to a message.
  std::string engineErrorsText() const;

 private:
  std::string unplaced_;  ///< A script error whose file and line come on the next line of the log.
  std::vector<std::string> scriptErrors_;
  std::size_t taken_ = 0;
  std::string engineError_;
  std::vector<std::string> firstEngineErrors_;
};

}  // namespace feelsim
