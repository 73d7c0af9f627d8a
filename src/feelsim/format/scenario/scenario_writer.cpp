#include "feelsim/format/scenario/scenario_writer.hpp"

#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/format/level/world_json.hpp"
#include "feelsim/format/scenario/scene_json.hpp"
#include "feelsim/format/settings/config_writer.hpp"

namespace feelsim {
namespace {

using DraftMembers = std::vector<std::pair<std::string, std::string>>;

std::string draftConfigJson(const Assignments& assignments) {
  JsonObject config;
  for (const auto& [name, json] : grouped(givenSettings(assignments))) config.raw(name, json);
  return config.str();
}

DraftMembers draftHead(const ScenarioDraft& draft, const std::string& lineBreak) {
  DraftMembers members;
  if (!draft.title.empty()) members.emplace_back("title", jsonString(draft.title));
  if (!draft.description.empty()) members.emplace_back("description", jsonString(draft.description));
  members.emplace_back("fps", formatNumber(draft.script.fps));
  if (!draft.extends.empty()) members.emplace_back("extends", jsonString(draft.extends));
  if (!draft.config.empty()) members.emplace_back("config", draftConfigJson(draft.config));
  JsonObject expect;
  for (const Expectation& one : draft.expect) {
    const std::string min = formatNumber(one.min);
    expect.raw(one.column->name, one.min == one.max ? min : jsonArray({min, formatNumber(one.max)}));
  }
  if (!draft.expect.empty()) members.emplace_back("expect", expect.str());
  std::vector<std::string> shown;
  if (draft.showsKinds) shown.emplace_back("kinds");
  if (draft.showsPath) shown.emplace_back("path");
  if (!shown.empty()) members.emplace_back("show", jsonStrings(shown));
  std::vector<std::string> runs;
  runs.reserve(draft.runs.size());
  for (const RunSpec& run : draft.runs)
    runs.push_back(lineBreak +
                   JsonObject().text("label", run.label.value_or("")).raw("config", draftConfigJson(run.config)).str());
  if (!runs.empty()) members.emplace_back("runs", jsonArray(runs));
  return members;
}

/// Writes the `timeline`. `lineBreak` goes before each lane; unless it is empty, the lanes are padded to line up.
std::string timelineJson(const Script& script, const std::string& lineBreak) {
  const std::vector<ScriptLane> lanes = lanesOf(script);
  std::size_t width = 0;
  for (const ScriptLane& lane : lanes)
    width = std::max(width, displayWidth(jsonString(lane.name)) + (lane.isKey ? 4 : 2));
  std::vector<std::string> members;
  std::vector<std::string> keys;
  for (const ScriptLane& lane : lanes) {
    const std::string name = (lane.isKey && !lineBreak.empty() ? "  " : "") + jsonString(lane.name) + ':';
    (lane.isKey ? keys : members)
        .push_back(lineBreak + padRight(name, lineBreak.empty() ? 0 : width) + jsonString(lane.frames));
  }
  if (!keys.empty())
    members.push_back(lineBreak + (lineBreak.empty() ? R"("keys":{)" : R"("keys": {)") + join(keys, ",") + lineBreak +
                      '}');
  return '{' + join(members, ",") + (lineBreak.empty() ? "}" : "\n  }");
}

/// Gathers frames into entries. A frame joins the entry before it if it only carries that entry on.
class EntryWriter {
 public:
  explicit EntryWriter(const Script& script)
      : script_(&script),
        presses_(script.presses),
        held_(script.heldChanges),
        sources_(script.sourceChanges),
        axes_(script.axisNames.size()) {}

  std::vector<std::string> entries() {
    for (Frame frame = 0; frame < script_->frameCount(); ++frame) add(frame);
    finishEntry();
    return entries_;
  }

 private:
  void add(Frame frame) {
    std::vector<std::string> pressed;
    presses_.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) {
      pressed.push_back(jsonString(script_->keyNames[press.key]));
    });
    const Keys& held = held_.at(frame);
    const FrameFlags flags = script_->flags[frame];
    const double implied = frame == 0 ? 0 : script_->times[timed_] + (frame - timed_) * (1 / script_->fps);
    const bool needsTime = script_->times[frame] != implied;
    bool axisMoved = false;
    sources_.upTo(frame, [&](const SourceChange& change, std::size_t /*index*/) {
      if (change.isAxis) axes_[change.source] = change.value;
      axisMoved = axisMoved || change.isAxis;
    });
    const bool isEvent = needsTime || axisMoved || !pressed.empty() || (flags & flag::momentary) != 0;
    if (frame == 0 || isEvent || flags != script_->flags[frame - 1] || !(held == heldBefore_)) {
      finishEntry();
      if (needsTime) entry_.number("t", script_->times[timed_ = frame]);
      beginEntry(flags, pressed, held);
    }
    heldBefore_ = held;
    ++repeat_;
  }

  void beginEntry(FrameFlags flags, const std::vector<std::string>& pressed, const Keys& held) {
    for (const NamedFlag& named : namedFlags()) {
      if ((flags & named.flag) != 0) entry_.raw(named.name, named.flag == flag::facingLeft ? R"("left")" : "true");
    }
    std::vector<std::string> keys;
    for (std::size_t key = 0; key < script_->keyNames.size(); ++key) {
      if (held.has(static_cast<Key>(key))) keys.push_back(jsonString(script_->keyNames[key]));
    }
    // In a scene, a key that is newly held needs no press beside it.
    if (script_->scene && pressed == newlyHeld(held)) {
      entry_.raw("keys", jsonArray(keys));
      return;
    }
    if (pressed == std::vector{jsonString("jump")}) {
      entry_.flag("jump", true);
    } else if (!pressed.empty()) {
      entry_.raw("press", jsonArray(pressed));
    }
    if (keys != pressed) entry_.raw("keys", jsonArray(keys));
    JsonObject axes;
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      if (axes_[axis] != 0) axes.number(script_->axisNames[axis], axes_[axis]);
    }
    if (axes.str() != "{}") entry_.raw("axes", axes.str());
  }

  std::vector<std::string> newlyHeld(const Keys& held) const {
    std::vector<std::string> keys;
    for (std::size_t index = 0; index < script_->keyNames.size(); ++index) {
      const auto key = static_cast<Key>(index);
      if (held.has(key) && !heldBefore_.has(key)) keys.push_back(jsonString(script_->keyNames[key]));
    }
    return keys;
  }

  void finishEntry() {
    if (repeat_ > 1) entry_.number("repeat", repeat_);
    if (repeat_ > 0) entries_.push_back(entry_.str());
    entry_ = {};
    repeat_ = 0;
  }

  const Script* script_;
  FrameCursor<ScriptPress> presses_;
  HeldCursor held_;
  FrameCursor<SourceChange> sources_;
  std::vector<double> axes_;
  Keys heldBefore_;
  Frame timed_ = 0;  ///< The last frame whose time is written out.
  JsonObject entry_;
  Frame repeat_ = 0;
  std::vector<std::string> entries_;
};

}  // namespace

bool fitsLanes(const Script& script) {
  HeldCursor held(script.heldChanges);
  const ScriptPress* last = nullptr;
  for (const ScriptPress& press : script.presses) {
    const bool isOutOfOrder = last != nullptr && last->frame == press.frame && last->key != jumpKey &&
                              script.keyNames[last->key] >= script.keyNames[press.key];
    if (isOutOfOrder || (press.frame > 0 && held.at(press.frame - 1).has(press.key))) return false;
    last = &press;
  }
  return true;
}

std::vector<ScriptLane> lanesOf(const Script& script) {
  std::vector<ScriptLane> lanes;
  const auto add = [&](const std::string& name, bool isKey, auto&& isOn) {
    std::string frames;
    for (Frame frame = 0; frame < script.frameCount(); ++frame) frames += isOn(frame) ? '#' : '.';
    if (frames.find('#') != std::string::npos) lanes.push_back({name, frames, isKey});
  };
  for (const NamedFlag& named : namedFlags())
    add(named.name, false, [&](Frame frame) { return (script.flags[frame] & named.flag) != 0; });
  KeyNames names = script.keyNames;
  std::sort(names.begin() + 1, names.end());
  for (const std::string& name : names) {
    HeldCursor held(script.heldChanges);
    const Key key = findKey(script.keyNames, name).value_or(jumpKey);
    add(name, key != jumpKey, [&](Frame frame) { return held.at(frame).has(key); });
  }
  if (lanes.empty()) lanes.push_back({"grounded", std::string(script.frameCount(), '.')});
  return lanes;
}

std::string scenarioJson(const ScenarioDraft& draft) {
  JsonObject object;
  for (const auto& [key, json] : draftHead(draft, "")) object.raw(key, json);
  if (draft.script.level) object.raw("world", worldJson(*draft.script.level, ""));
  if (draft.script.level && draft.script.frameCount() == 0) return object.str();
  if (draft.script.scene) object.raw("scene", sceneJson(*draft.script.scene).str());
  if (draft.prefersLanes && fitsLanes(draft.script))
    return object.raw("timeline", timelineJson(draft.script, "")).str();
  return object.raw("frames", jsonArray(EntryWriter(draft.script).entries())).str();
}

std::string scenarioFile(const ScenarioDraft& draft) {
  std::string text = "{\n";
  for (const auto& [key, json] : draftHead(draft, "\n    ")) text += "  " + jsonString(key) + ": " + json + ",\n";
  if (draft.script.level) text += "  \"world\": " + worldJson(*draft.script.level, "\n    ") + ",\n";
  const Scene* scene = draft.script.scene.get();
  if (scene != nullptr) text += "  \"scene\": " + sceneJson(*scene, "\n    ").str() + ",\n";
  if (draft.prefersLanes && fitsLanes(draft.script))
    return text + "  \"timeline\": " + timelineJson(draft.script, "\n    ") + "\n}\n";
  text += "  \"frames\": [\n    " + join(EntryWriter(draft.script).entries(), ",\n    ") + "\n  ]";
  if (scene != nullptr && scene->recorded) text += ",\n  \"recorded\": " + recordedJson(*scene->recorded);
  if (scene != nullptr && !scene->trail.empty()) text += ",\n  \"trail\": " + trailJson(scene->trail, "\n    ");
  return text + "\n}\n";
}

}  // namespace feelsim
