// Part of a script, frame by frame, in a form that is easy to edit.
#pragma once

#include <vector>

#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::replay {

/// A range of a script's frames. Its frame numbers count from the start of the range.
class FrameList {
 public:
  /// Past the script's end, the last frame goes on without its jump. `script` must outlive the list.
  FrameList(const Script& script, Frame begin, Frame end);

  /// Inserts `count` empty frames at the start. The keys that were already held go down on the last new frame, unless
  /// that is frame 0.
  void addLead(Frame count);

  /// Returns the number of frames for which the key stays down, from its press on frame `press`.
  Frame holdOf(Frame press, Key key) const;

  void addPress(Frame frame, Key key, Frame hold);
  void removePress(Frame frame, Key key);
  void removePressesAfter(Frame frame, Key key);

  /// Returns the frames as a script, which has no level or scene.
  Script script() const;

 private:
  const Script* source_;
  std::vector<FrameEntry> frames_;
};

}  // namespace feelsim::replay
