#include "feelsim/script/input/script_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

constexpr double timeLeftOut = std::numeric_limits<double>::quiet_NaN();

/// A time just before the previous one is rounding in the user's log, and is raised to it.
double notBefore(double time, double previous) {
  if (time >= previous) return time;
  if (previous - time < 1e-6) return previous;
  throw BadValue(formatNumber(time) + " is earlier than the previous frame's time of " + formatNumber(previous) +
                 "; put the frames in order, or correct the time");
}

}  // namespace

void FrameEntry::clear() {
  time.reset();
  flags = 0;
  jump = false;
  presses.clear();
  held.clear();
  axes.clear();
  repeat = 1;
}

std::uint16_t ScriptBuilder::axis(std::string_view name) {
  std::vector<std::string>& names = script_.axisNames;
  std::string normal = normalKeyName(name);
  const auto axis = static_cast<std::size_t>(std::find(names.begin(), names.end(), normal) - names.begin());
  if (axis == limits::axes) {
    throw BadValue(inQuotes(name) + " is past the limit of 64 distinct axes; leave out the axes that do not matter");
  }
  if (axis == names.size()) names.push_back(std::move(normal));
  return static_cast<std::uint16_t>(axis);
}

void ScriptBuilder::add(const FrameEntry& entry, const std::function<std::string()>& whereTime) {
  const Frame frame = frameCount();
  if (entry.repeat > limits::frames - frame) {
    throw BadValue("the script is past the limit of 20,000,000 frames (20 million); split it into shorter ones");
  }
  addTime(entry, whereTime);
  addButtons(entry, frame);
  if (!entry.axes.empty() || !axes_.empty()) addAxes(entry, frame);
  script_.flags.push_back(entry.flags);
  script_.flagsUsed |= entry.flags;
  if (entry.repeat == 1) return;
  script_.times.resize(frame + entry.repeat, timeLeftOut);
  script_.flags.resize(frame + entry.repeat, entry.flags & static_cast<FrameFlags>(~flag::momentary));
}

void ScriptBuilder::addTime(const FrameEntry& entry, const std::function<std::string()>& whereTime) {
  std::vector<double>& times = script_.times;
  if (!entry.time) {
    times.push_back(times.empty() ? 0 : timeLeftOut);
    return;
  }
  const bool afterLeftOut = !times.empty() && std::isnan(times.back());
  if (afterLeftOut) unchecked_.push_back({frameCount(), whereTime()});
  times.push_back(located(whereTime, [&] {
    requireRange(*entry.time, -limits::time, limits::time);
    return times.empty() || afterLeftOut ? *entry.time : notBefore(*entry.time, times.back());
  }));
}

void ScriptBuilder::addButtons(const FrameEntry& entry, Frame frame) {
  Keys held;
  const auto press = [&](Key key) {
    script_.presses.push_back({frame, key});
    held.set(key);
  };
  for (const Key key : entry.presses) press(key);
  if (entry.jump && !held.has(jumpKey)) press(jumpKey);
  for (const Key key : entry.held) {
    if (!held.has(key) && !held_.has(key)) press(key);
    held.set(key);
  }
  if (held == held_) return;
  appendHeldChanges(script_.heldChanges, frame, held_, held);
  held_ = held;
}

void ScriptBuilder::addAxes(const FrameEntry& entry, Frame frame) {
  const auto valueIn = [](const std::vector<AxisValue>& values, std::uint16_t axis) {
    const auto found = std::find_if(values.begin(), values.end(), [&](const AxisValue& v) { return v.axis == axis; });
    return found == values.end() ? 0 : found->value;
  };
  for (const auto& [axis, value] : axes_) {
    if (value != 0 && valueIn(entry.axes, axis) == 0) script_.sourceChanges.push_back({frame, axis, true, 0});
  }
  for (const auto& [axis, value] : entry.axes) {
    if (value != 0 && value != valueIn(axes_, axis)) script_.sourceChanges.push_back({frame, axis, true, value});
  }
  axes_ = entry.axes;
}

Script ScriptBuilder::finish(double fps) {
  script_.fps = fps;
  script_.flagsGiven = script_.flagsUsed;
  std::vector<double>& times = script_.times;
  auto unchecked = unchecked_.begin();
  Frame given = 0;
  for (Frame frame = 1; frame < times.size(); ++frame) {
    if (std::isnan(times[frame])) {
      times[frame] = times[given] + (frame - given) * (1 / fps);
      continue;
    }
    if (unchecked != unchecked_.end() && unchecked->frame == frame) {
      times[frame] =
          located([&] { return unchecked->where; }, [&] { return notBefore(times[frame], times[frame - 1]); });
      ++unchecked;
    }
    // The frame before may itself have just been raised.
    times[frame] = std::max(times[frame], times[frame - 1]);
    given = frame;
  }
  return std::move(script_);
}

}  // namespace feelsim
