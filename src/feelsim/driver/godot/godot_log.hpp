// Picks the errors out of what Godot prints, each with its file and line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

class GodotLog {
 public:
  void add(std::string_view line);

  /// The first few distinct errors of scripts, such as "res://player.gd:12: Parse Error: ...", since the last call.
  std::vector<std::string> takeScriptErrors();

  /// The engine's own last error, or an empty text.
  const std::string& lastEngineError() const { return engineError_; }

  /// The end of a message, with the engine's first few errors.
  std::string engineErrorsText() const;

 private:
  std::string unplaced_;  ///< Its place comes on the next line.
  std::vector<std::string> scriptErrors_;
  std::size_t taken_ = 0;
  std::string engineError_;
  std::vector<std::string> firstEngineErrors_;
};

}  // namespace feelsim
