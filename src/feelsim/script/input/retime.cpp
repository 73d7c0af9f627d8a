#include "feelsim/script/input/retime.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/input/bindings.hpp"

namespace feelsim {
namespace {

/// Moves the jump key's items by `shift` frames. On a shared frame they come first, as a frame's `jump` does.
template <class Item>
std::vector<Item> shiftJumpItems(const std::vector<Item>& items, int shift, Frame frameCount) {
  std::vector<Item> moved;
  std::vector<Item> others;
  for (Item item : items) {
    const std::int64_t frame = std::int64_t{item.frame} + shift;
    if (item.key != jumpKey) {
      others.push_back(item);
    } else if (frame >= 0 && frame < frameCount) {
      item.frame = static_cast<Frame>(frame);
      moved.push_back(item);
    }
  }
  std::vector<Item> merged(moved.size() + others.size());
  std::merge(moved.begin(), moved.end(), others.begin(), others.end(), merged.begin(),
             [](const Item& a, const Item& b) { return a.frame < b.frame; });
  return merged;
}

Script shiftJump(const Script& script, int shift) {
  Script shifted = script;
  shifted.presses = shiftJumpItems(script.presses, shift, script.frameCount());
  shifted.heldChanges = shiftJumpItems(script.heldChanges, shift, script.frameCount());
  if (shift > 0) return shifted;
  // A hold may begin before the first frame now, and the frames that came in at the end have the button up.
  const auto lost = static_cast<Frame>(-shift);
  if (lost >= script.frameCount()) return shifted;
  std::vector<HeldChange>& changes = shifted.heldChanges;
  if (HeldCursor(script.heldChanges).at(lost - 1).has(jumpKey)) changes.insert(changes.begin(), {0, jumpKey, true});
  const Frame end = script.frameCount() - lost;
  const auto after = std::find_if(changes.begin(), changes.end(), [&](const HeldChange& c) { return c.frame >= end; });
  changes.insert(after, {end, jumpKey, false});
  return shifted;
}

/// Seconds from the first frame to each frame in turn, with gaps above `longestGap` shortened to it.
class ElapsedTime {
 public:
  ElapsedTime(const Script& script, double longestGap) : times_(&script.times), longestGap_(longestGap) {}

  double at(Frame frame) {
    for (; longestGap_ > 0 && reached_ < frame; ++reached_) {
      const double gap = (*times_)[reached_ + 1] - (*times_)[reached_];
      if (gap > longestGap_) removed_ += gap - longestGap_;
    }
    return (*times_)[frame] - times_->front() - removed_;
  }

 private:
  const std::vector<double>* times_;
  double longestGap_;
  double removed_ = 0;
  Frame reached_ = 0;
};

Script sampleTicks(const Script& script, const Settings& settings) {
  Script ticks;
  ticks.fps = settings.tickRate;
  ticks.keyNames = script.keyNames;
  ticks.level = script.level;
  ticks.scene = script.scene;
  ticks.flagsGiven = script.flagsGiven;
  const auto tickCount = static_cast<Frame>(retimedFrameCount(script, settings));
  ticks.times.reserve(tickCount);
  ticks.flags.reserve(tickCount);
  ElapsedTime elapsed(script, settings.maxFrameTime.amount);
  FrameCursor presses(script.presses);
  FrameCursor strengths(script.strengthChanges);
  HeldCursor heldOnFrame(script.heldChanges);
  Keys heldBefore;
  Frame unseen = 0;
  for (Frame tick = 0; tick < tickCount; ++tick) {
    const double time = tick / settings.tickRate;
    FrameFlags flags = 0;
    for (; unseen < script.frameCount() && toMicroseconds(elapsed.at(unseen)) <= toMicroseconds(time); ++unseen) {
      flags |= static_cast<FrameFlags>(script.flags[unseen] & flag::momentary);
    }
    const Frame latest = unseen - 1;
    flags |= static_cast<FrameFlags>(script.flags[latest] & ~flag::momentary);
    Keys held = heldOnFrame.at(latest);
    presses.upTo(latest, [&](const ScriptPress& press, std::size_t /*index*/) {
      ticks.presses.push_back({tick, press.key});
      held.set(press.key);
    });
    strengths.upTo(latest, [&](const StrengthChange& change, std::size_t /*index*/) {
      ticks.strengthChanges.push_back({tick, change.key, change.strength});
    });
    appendHeldChanges(ticks.heldChanges, tick, heldBefore, held);
    heldBefore = held;
    ticks.times.push_back(script.times.front() + time);
    ticks.flags.push_back(flags);
    ticks.flagsUsed |= flags;
  }
  return ticks;
}

Script withActionKeys(Script script, const Settings& settings) {
  script.keyNames = keyNamesWithActions(std::move(script.keyNames), settings);
  return script;
}

}  // namespace

std::vector<double> frameTimesByTicks(const Script& script, const Settings& settings) {
  ElapsedTime elapsed(script, settings.maxFrameTime.amount);
  std::vector<double> times;
  times.reserve(script.times.size() + 1);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) times.push_back(script.times.front() + elapsed.at(frame));
  times.push_back(times.back() + 1 / script.fps);
  return times;
}

double firstTickAtOrAfter(double seconds, double rate) {
  double tick = std::max(0.0, std::floor((seconds - 2e-6) * rate));
  while (toMicroseconds(tick / rate) < toMicroseconds(seconds)) ++tick;
  return tick;
}

double retimedFrameCount(const Script& script, const Settings& settings) {
  if (settings.tickRate == 0 || script.frameCount() == 0) return script.frameCount();
  const double last = ElapsedTime(script, settings.maxFrameTime.amount).at(script.frameCount() - 1);
  const double beforeEnd = firstTickAtOrAfter(last + 1 / script.fps, settings.tickRate);
  const double untilAllSeen = firstTickAtOrAfter(last, settings.tickRate) + 1;
  return std::max(beforeEnd, untilAllSeen);
}

std::vector<std::string> keyNamesWithActions(std::vector<std::string> names, const Settings& settings) {
  const auto add = [&](const std::string& name) {
    if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  };
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) add((*settings.commands)[i].name);
  for (std::size_t i = 0; settings.actions && i < settings.actions->size(); ++i) {
    for (const NamedCancel& cancel : (*settings.actions)[i].cancels) add(cancel.as);
  }
  return names;
}

std::shared_ptr<const Script> retime(std::shared_ptr<const Script> script, const Settings& settings) {
  script = applyBindings(std::move(script), settings);
  if (settings.shift != 0) script = std::make_shared<const Script>(shiftJump(*script, settings.shift));
  if (settings.tickRate != 0) script = std::make_shared<const Script>(sampleTicks(*script, settings));
  if (keyNamesWithActions(script->keyNames, settings).size() > script->keyNames.size())
    script = std::make_shared<const Script>(withActionKeys(*script, settings));
  return script;
}

}  // namespace feelsim
