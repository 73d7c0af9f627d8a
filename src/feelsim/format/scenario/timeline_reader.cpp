#include "feelsim/format/scenario/frame_reader.hpp"

#include <algorithm>

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

/// One string of a timeline, which shows either a flag or a held key.
struct Lane {
  JsonValue source;
  std::vector<bool> on;
  FrameFlags flag = 0;
  std::string keyName;
  Key key = jumpKey;
};

std::vector<bool> readLaneFrames(const JsonValue& lane) {
  std::vector<bool> on;
  const std::string_view text = lane.asText();
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == ' ' || c == '|') continue;
    if (c != '#' && c != '1' && c != '.' && c != '_' && c != '0') {
      lane.fail(inQuotes(firstCharacterOf(text.substr(i))) + " on frame " + std::to_string(on.size()) +
                " is neither on nor off; use # or 1 for on, and . _ or 0 for off");
    }
    on.push_back(c == '#' || c == '1');
  }
  if (on.size() > limits::frames)
    lane.fail("the lane is above the limit of 20,000,000 frames (20 million); shorten it");
  return on;
}

void addKeyLane(std::vector<Lane>& lanes, const JsonValue& lane, ScriptBuilder& builder) {
  const auto whereKey = [&] { return lane.whereKey(); };
  const std::string name = located(whereKey, [&] { return normalKeyName(lane.key()); });
  if (std::any_of(lanes.begin(), lanes.end(), [&](const Lane& other) { return other.keyName == name; })) {
    throw Error(lane.whereKey(), "the key " + inQuotes(name) + " is given twice; keep one lane for it");
  }
  lanes.push_back({lane, readLaneFrames(lane), 0, name, located(whereKey, [&] { return builder.key(name); })});
}

std::vector<Lane> readLanes(const JsonValue& timeline, ScriptBuilder& builder) {
  std::vector<std::string> names{"jump", "keys"};
  for (const NamedFlag& named : namedFlags()) names.push_back(named.name);
  timeline.allowKeys(names);
  std::vector<Lane> lanes;
  for (const NamedFlag& named : namedFlags()) {
    if (const auto lane = timeline.find(named.name)) lanes.push_back({*lane, readLaneFrames(*lane), named.flag, {}, 0});
  }
  if (const auto lane = timeline.find("jump")) addKeyLane(lanes, *lane, builder);
  if (const auto keys = timeline.find("keys")) {
    // Sort the lanes by name, so that neither key numbers nor the order of presses depend on the order in the file.
    std::vector<JsonValue> keyLanes;
    for (const JsonValue lane : keys->members()) keyLanes.push_back(lane);
    std::stable_sort(keyLanes.begin(), keyLanes.end(), [](const JsonValue& a, const JsonValue& b) {
      return asciiLower(trim(a.key())) < asciiLower(trim(b.key()));
    });
    for (const JsonValue& lane : keyLanes) addKeyLane(lanes, lane, builder);
  }
  return lanes;
}

}  // namespace

void readTimeline(const JsonValue& timeline, ScriptBuilder& builder) {
  const std::vector<Lane> lanes = readLanes(timeline, builder);
  if (lanes.empty()) timeline.fail(R"(there are no lanes; add one, such as "grounded": "..###")");
  const std::size_t frames = lanes.front().on.size();
  for (const Lane& lane : lanes) {
    if (lane.on.size() == frames) continue;
    lane.source.fail("this lane has " + counted(lane.on.size(), "frame") + ", but " +
                     inQuotes(lanes.front().source.key()) + " has " + std::to_string(frames) +
                     "; give all lanes the same length");
  }
  FrameEntry entry;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    entry.clear();
    for (const Lane& lane : lanes) {
      if (!lane.on[frame]) continue;
      entry.flags |= lane.flag;
      if (lane.flag == 0) entry.held.push_back(lane.key);
    }
    builder.add(entry);
  }
}

}  // namespace feelsim
