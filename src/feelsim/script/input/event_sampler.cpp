#include "feelsim/script/input/event_sampler.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/script/input/retime.hpp"

namespace feelsim {
namespace {

class EventSampler {
 public:
  explicit EventSampler(ScriptBuilder& builder) : builder_(&builder) {}

  void apply(const InputEvent& event, Frame frame) {
    endFramesBefore(frame);
    switch (event.kind) {
      case InputEvent::Kind::down: moveKey(frame, event.subject, true); break;
      case InputEvent::Kind::up: moveKey(frame, event.subject, false); break;
      case InputEvent::Kind::axis: changes_.push_back({frame, event.subject, true, event.value}); break;
      case InputEvent::Kind::flagOn: entry_.flags |= event.subject; break;
      case InputEvent::Kind::flagOff: entry_.flags &= static_cast<FrameFlags>(~event.subject | flag::momentary); break;
      case InputEvent::Kind::nothing: break;
    }
  }

  Script finish(double fps) {
    endFramesBefore(builder_->frameCount() + 1);
    Script script = builder_->finish(fps);
    script.sourceChanges = std::move(changes_);
    script.isFromEvents = true;
    return script;
  }

 private:
  /// A down while down is auto-repeat, and an up while up is left over from before the log began.
  void moveKey(Frame frame, Key key, bool down) {
    const auto held = std::find(entry_.held.begin(), entry_.held.end(), key);
    if (down == (held != entry_.held.end())) return;
    changes_.push_back({frame, key, false, down ? 1.0 : 0.0});
    if (down) {
      entry_.presses.push_back(key);
      entry_.held.push_back(key);
    } else {
      entry_.held.erase(held);
    }
  }

  /// The frame under way, and then the quiet ones, on which its taps are over.
  void endFramesBefore(Frame frame) {
    if (frame == builder_->frameCount()) return;
    entry_.repeat = 1;
    builder_->add(entry_);
    entry_.presses.clear();
    entry_.flags &= static_cast<FrameFlags>(~flag::momentary);
    entry_.repeat = frame - builder_->frameCount();
    if (entry_.repeat > 0) builder_->add(entry_);
  }

  ScriptBuilder* builder_;
  FrameEntry entry_;
  std::vector<SourceChange> changes_;
};

}  // namespace

Script sampleEvents(const std::vector<InputEvent>& events, double fps, ScriptBuilder& builder) {
  const double frames = firstTickAtOrAfter(events.back().time, fps) + 1;
  if (frames > limits::frames) {
    throw BadValue("the events span " + formatGrouped(frames) +
                   " frames, above the limit of 20,000,000 (20 million); " +
                   R"(if their clock does not begin at 0, give the first one "start": true)");
  }
  EventSampler sampler(builder);
  for (const InputEvent& event : events) sampler.apply(event, static_cast<Frame>(firstTickAtOrAfter(event.time, fps)));
  return sampler.finish(fps);
}

}  // namespace feelsim
