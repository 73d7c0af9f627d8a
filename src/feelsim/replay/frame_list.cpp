#include "feelsim/replay/frame_list.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::replay {
namespace {

bool hasKey(const std::vector<Key>& keys, Key key) { return std::find(keys.begin(), keys.end(), key) != keys.end(); }

}  // namespace

FrameList::FrameList(const Script& script, Frame begin, Frame end) : source_(&script), frames_(end - begin) {
  HeldCursor held(script.heldChanges);
  FrameCursor presses(script.presses);
  for (Frame frame = begin; frame < end; ++frame) {
    FrameEntry& entry = frames_[frame - begin];
    const bool isPast = frame >= script.frameCount();
    const unsigned leftOut = isPast ? flag::momentary : flag::jumped;
    entry.flags = static_cast<FrameFlags>(script.flags[std::min(frame, script.frameCount() - 1)] & ~leftOut);
    presses.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) {
      if (press.frame == frame) entry.presses.push_back(press.key);
    });
    const Keys& down = held.at(frame);
    for (std::size_t key = isPast ? 1 : 0; key < script.keyNames.size(); ++key) {
      if (down.has(static_cast<Key>(key))) entry.held.push_back(static_cast<Key>(key));
    }
    if (isPast || script.scene) continue;
    // Evenly spaced times are left out, so that a scenario need not list them.
    const double time = script.times[frame] - script.times[begin];
    if (std::fabs(time - (frame - begin) / script.fps) > 1e-7 || (frame > begin && frames_[frame - begin - 1].time))
      entry.time = std::round(time * 1e9) / 1e9;
  }
}

void FrameList::addLead(Frame count) {
  frames_.insert(frames_.begin(), count, FrameEntry{});
  if (count < 2) return;
  const FrameEntry& first = frames_[count];
  for (const Key key : first.held) {
    if (!hasKey(first.presses, key)) frames_[count - 1].held.push_back(key);
  }
}

Frame FrameList::holdOf(Frame press, Key key) const {
  Frame end = press + 1;
  while (end < frames_.size() && hasKey(frames_[end].held, key) && !hasKey(frames_[end].presses, key)) ++end;
  return end - press;
}

void FrameList::addPress(Frame frame, Key key, Frame hold) {
  frames_[frame].presses.push_back(key);
  for (Frame at = frame; at < frame + hold && at < frames_.size(); ++at) frames_[at].held.push_back(key);
}

void FrameList::removePress(Frame frame, Key key) {
  const Frame end = frame + holdOf(frame, key);
  for (Frame at = frame; at < end; ++at) std::erase(frames_[at].held, key);
  std::erase(frames_[frame].presses, key);
}

void FrameList::removePressesAfter(Frame frame, Key key) {
  for (Frame at = frame + 1; at < frames_.size(); ++at) {
    if (hasKey(frames_[at].presses, key)) removePress(at, key);
  }
}

Script FrameList::script() const {
  ScriptBuilder builder;
  for (const std::string& name : source_->keyNames) builder.key(name);
  for (const FrameEntry& entry : frames_) builder.add(entry);
  return builder.finish(source_->fps);
}

}  // namespace feelsim::replay
