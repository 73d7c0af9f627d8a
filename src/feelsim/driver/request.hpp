// The line of JSON that asks a driver to play a script.
#pragma once

#include <cstdint>
#include <string>

#include "feelsim/script/run/runner.hpp"

namespace feelsim {

inline constexpr int protocolVersion = 1;

/// Writes one request in pieces, so that a long script is never held as text.
class RequestWriter {
 public:
  /// `foldsFrames` is for scenes: the frames then have only keys, and equal frames are written as one with `repeat`.
  RequestWriter(std::uint64_t id, const Trial& trial, bool foldsFrames = false);

  /// Appends until `text` has `size` bytes or the request is whole. Returns true once it is whole, with its line end.
  bool fill(std::string& text, std::size_t size);

 private:
  void appendFrame(std::string& text);
  void appendFoldedFrames(std::string& text);
  void appendHeldKeys(std::string& text);

  std::shared_ptr<const Script> script_;
  std::string head_;
  std::string evenStep_;
  std::vector<std::string> quotedKeys_;
  FrameCursor<ScriptPress> presses_;
  HeldCursor held_;
  bool foldsFrames_;
  Frame frame_ = 0;
};

/// A level as the Godot stage builds it, in JSON: the start, the solids and the one-way platforms.
std::string roomForStage(const Level& level);

}  // namespace feelsim
