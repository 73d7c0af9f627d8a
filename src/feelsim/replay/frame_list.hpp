// Part of a script, frame by frame, in a form that is easy to edit.
#pragma once

#include <vector>

#include "feelsim/script/input/script_builder.hpp"

namespace feelsim::replay {

/// Frames are counted from the list's own start.
class FrameList {
 public:
  /// Past the script's end, the last frame goes on without its jump. `script` must outlive the list.
  FrameList(const Script& script, Frame begin, Frame end);

  /// Puts empty frames first. The keys that are held at the start go down on the last of them, unless it is frame 0.
  void addLead(Frame count);

  /// The frames for which the key stays down after its press on this frame.
  Frame holdOf(Frame press, Key key) const;

  void addPress(Frame frame, Key key, Frame hold);
  void removePress(Frame frame, Key key);
  void removePressesAfter(Frame frame, Key key);

  /// Without a level or a scene.
  Script script() const;

 private:
  const Script* source_;
  std::vector<FrameEntry> frames_;
};

}  // namespace feelsim::replay
