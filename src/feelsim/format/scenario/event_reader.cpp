#include "feelsim/format/scenario/event_reader.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/format/scenario/frame_reader.hpp"

namespace feelsim {
namespace {

const std::vector<std::string>& eventFieldNames() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> names{"t", "ms", "start", "down", "up", "repeat", "axes"};
    for (const NamedFlag& named : namedFlags()) names.push_back(named.name);
    return names;
  }();
  return all;
}

}  // namespace

void EventReader::read(const JsonValue& event) {
  event.allowKeys(eventFieldNames());
  const double time = readTime(event);
  const std::size_t before = events_.size();
  readFlags(event, time);
  if (const auto axes = event.find("axes")) {
    readAxes(*axes, *builder_, axes_);
    for (const AxisValue& axis : axes_) events_.push_back({time, InputEvent::Kind::axis, axis.axis, axis.value});
  }
  readButton(event, time);
  if (events_.size() == before) events_.push_back({time});
}

double EventReader::readTime(const JsonValue& event) {
  const std::optional<JsonValue> seconds = event.find("t");
  const std::optional<JsonValue> milliseconds = event.find("ms");
  if (seconds && milliseconds) throw Error(milliseconds->whereKey(), "the time is given twice; keep t or ms");
  if (!seconds && !milliseconds) event.fail(R"(the event has no time; add "t" in seconds, or "ms")");
  const JsonValue given = seconds ? *seconds : *milliseconds;
  const double perSecond = seconds ? 1 : 1000;
  const double time = given.asNumber(-limits::time * perSecond, limits::time * perSecond) / perSecond;
  if (const auto start = event.find("start"); start && start->asFlag()) {
    if (!events_.empty()) start->fail("only the first event can start the script; remove those before it");
    start_ = time;
  }
  const double previous = events_.empty() ? 0 : events_.back().time;
  // As with frames, less than a microsecond is rounding in the user's log.
  if (previous - (time - start_) < 1e-6) return std::max(previous, time - start_);
  given.fail(formatNumber(given.asNumber()) + (events_.empty()
                                                   ? R"( is before frame 0; add "start": true to begin there)"
                                                   : " is earlier than the event before it; put the events in order"));
}

void EventReader::readButton(const JsonValue& event, double time) {
  const std::optional<JsonValue> down = event.find("down");
  const std::optional<JsonValue> up = event.find("up");
  const std::optional<JsonValue> repeat = event.find("repeat");
  const bool isRepeat = repeat && repeat->asFlag();
  if (down && up) throw Error(up->whereKey(), "one event has both down and up; write two, in the order they came");
  if (isRepeat && !down) repeat->fail("only a down can be auto-repeat; remove this");
  if (!down && !up) return;
  const JsonValue name = down ? *down : *up;
  const Key key = name.reading([&] { return builder_->key(name.asText()); });
  if (!isRepeat) events_.push_back({time, down ? InputEvent::Kind::down : InputEvent::Kind::up, key});
}

void EventReader::readFlags(const JsonValue& event, double time) {
  for (const NamedFlag& named : namedFlags()) {
    const std::optional<JsonValue> field = event.find(named.name);
    if (!field) continue;
    const bool isOn = readFlagField(*field, named.flag);
    events_.push_back({time, isOn ? InputEvent::Kind::flagOn : InputEvent::Kind::flagOff, named.flag});
    const bool isContact = isOn && (named.flag & flag::contacts) != 0;
    if (isContact && whereContact_.empty()) whereContact_ = field->where();
  }
}

Script EventReader::finish(const JsonValue& list, double fps) {
  list.items();
  if (events_.empty()) list.fail("the script is empty; give it at least one event");
  return list.reading([&] { return sampleEvents(events_, fps, *builder_); });
}

}  // namespace feelsim
