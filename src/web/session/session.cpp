#include "web/session/session.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/script/input/retime.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/script/settings_check.hpp"
#include "web/session/tuning.hpp"

namespace feelsim::web {
namespace {

KeyNames buttonsOf(const Script& script, const Settings& settings) {
  KeyNames buttons{"jump"};
  const KeyNames fired = keyNamesWithActions({}, settings);
  if (script.level || settings.commands) {
    for (const char* name : {"left", "right", "up", "down"}) addKey(buttons, name);
  }
  if (script.level) addKey(buttons, "dash");
  for (const ScriptPress& press : script.presses) addKey(buttons, script.keyNames[press.key]);
  // If the script moves the grid cursor in any direction, the player gets all four directions.
  if (std::any_of(buttons.begin(), buttons.end(), [](const std::string& name) { return isDirectionName(name); })) {
    for (const char* name : {"left", "right", "up", "down"}) addKey(buttons, name);
  }
  for (const NamedAction& action : settings.actions.value_or(std::vector<NamedAction>{})) {
    if (!findKey(fired, action.key)) addKey(buttons, action.key);
  }
  for (std::size_t i = 0; settings.commands && i < settings.commands->size(); ++i) {
    for (const std::string& name : (*settings.commands)[i].buttons) addKey(buttons, name);
    for (const std::string& name : (*settings.commands)[i].holds) addKey(buttons, name);
  }
  if (const Bindings& bindings = settings.devices.bindings) {
    for (const auto& [action, sources] : bindings->sources) addKey(buttons, action);
  }
  return buttons;
}

double bottomOf(const Level* level) {
  if (level == nullptr) return 0;
  double bottom = std::min(0.0, level->start().y);
  for (const Shape& shape : level->shapes()) bottom = std::min(bottom, shape.bottom);
  return bottom - 4 * level->tileSize();
}

}  // namespace

Session::Session(Entry entry, PlayLog& log)
    : entry_(std::move(entry)), log_(&log), bottom_(bottomOf(entry_.script.level.get())) {
  const Settings settings = resolveSettings(entry_.config);
  buttons_ = buttonsOf(entry_.script, settings);
  names_ = entry_.script.keyNames;
  for (const std::string& button : buttons_) addKey(names_, button);
  // Always number a dash key, since the player may choose a preset with a dash later.
  addKey(names_, "dash");
  names_ = keyNamesWithActions(std::move(names_), settings);
  setup_ = std::make_shared<const Setup>(entry_.config, names_, entry_.script.level, entry_.script.fps);
  controls_.emplace(buttons_, settings);
  playScript();
}

std::shared_ptr<const Setup> Session::setupIn(std::shared_ptr<const Level> level) const {
  return std::make_shared<const Setup>(setup_->layers, names_, std::move(level), entry_.script.fps);
}

void Session::playScript() {
  const Script& script = entry_.script;
  history_.emplace(names_, script.fps, setup_);
  grid_ = {};
  ScriptFeed feed(script, *setup_->config.keys);
  FrameCursor presses(script.presses);
  for (Frame frame = 0; frame < script.frameCount(); ++frame) {
    std::vector<Key> pressed;
    presses.upTo(frame, [&](const ScriptPress& press, std::size_t /*index*/) { pressed.push_back(press.key); });
    const FrameInput<>& input = feed.at(frame);
    history_->play({input.time, input.flags, input.held, input.strength}, pressed);
  }
  isWatching_ = script.frameCount() > 0;
  retry_ = {};
  loss_.reset();
}

std::vector<std::string> Session::tune(std::string_view edits) {
  Warnings warnings;
  Assignments layers = withEdits(entry_.config, edits, entry_.script.fps, warnings);
  Script empty;
  empty.fps = entry_.script.fps;
  empty.level = entry_.script.level;
  const Scenario scenario{"this level", {}, false, std::make_shared<const Script>(empty), {}, {}, {}};
  Assignments checked = layers;
  std::erase_if(checked, [](const Assignment& one) {
    return one.setting->name == "tickRate" || one.setting->name == "maxFrameTime";
  });
  Warnings ofScript;
  checkedSettings(scenario, checked, ofScript);
  for (const std::string& warning : ofScript.take()) {
    // Keep only the preset's warnings. The others are about a script's keys, and this script is empty.
    if (warning.starts_with("preset")) warnings.add("preset", warning.substr(warning.rfind(": ") + 2));
  }
  const DeviceSettings before = setup_->settings.devices;
  setup_ = std::make_shared<const Setup>(std::move(layers), names_, entry_.script.level, entry_.script.fps);
  const DeviceSettings& after = setup_->settings.devices;
  if (after.deadZone != before.deadZone || after.release != before.release ||
      after.pressPerSource != before.pressPerSource)
    controls_.emplace(buttons_, setup_->settings);
  if (isWatching_) {
    playScript();
    noteLoss();
  } else if (loss_) {
    loss_ = explainLoss(*history_, loss_->press, *setup_);
  }
  return warnings.take();
}

bool Session::advance() {
  if (cursor_ < history_->size() && isRetunedSince(history_->snapshotFor(cursor_))) {
    // The retry follows the path of `whatIf`, which begins before the cursor.
    const Frame origin = history_->snapshotFor(cursor_).origin;
    const Frame fork = isRetunedSince(shown()) ? cursor_ - std::min(framesInView(), cursor_ - origin) : cursor_;
    retry(fork, cursor_, history_->endOfStretch(cursor_, false));
  }
  const bool isReplay = cursor_ < history_->size();
  if (isReplay) {
    controls_->skipPresses();
  } else if (isWatching_) {
    return false;
  } else {
    playLive();
  }
  ++cursor_;
  noteLoss();
  return !isReplay || cursor_ != retry_.end;
}

/// Whether the body, at its present size, would be stuck where it was under the values of `snapshot`.
bool Session::hasOutgrown(const Snapshot& snapshot, Point position) const {
  const BodyConfig& was = snapshot.setup->settings.body;
  const BodyConfig& size = setup_->settings.body;
  return entry_.script.level && (size.width > was.width || size.height > was.height) &&
         findObstacleAtStart(*startingAt(*entry_.script.level, position), size).has_value();
}

void Session::retry(Frame fork, Frame shownFrom, Frame end) {
  const Snapshot& snapshot = history_->snapshotFor(fork);
  isCut_ = true;
  if (hasOutgrown(snapshot, history_->stateBefore(fork).body.position)) {
    history_->beginTake(setup_);
    cursor_ = history_->size();
    return;
  }
  retry_ = appendRetry(*history_, fork, end, setupIn(snapshot.setup->level), bottom_);
  cursor_ = std::min(retry_.fork + (std::max(shownFrom, fork) - fork), retry_.end - 1);
}

void Session::replayPress(PressId id) {
  if (id >= history_->presses().size()) throw BadValue("there is no such press");
  const PlayedPress press = history_->presses()[id];
  const Frame origin = history_->snapshotFor(press.frame).origin;
  const Frame shownFrom = press.frame - std::min(static_cast<Frame>(history_->fps()), press.frame - origin);
  if (isWatching_) return seek(shownFrom);
  const Frame fork = findQuietStart(*history_, press.frame).value_or(shownFrom);
  retry(fork, shownFrom,
        std::min(history_->endOfStretch(press.frame, false),
                 std::max(press.frame, press.endedOn) + aftermathFrames(*history_)));
}

void Session::seek(Frame frame) {
  cursor_ = std::min(frame, history_->size());
  if (loss_ && history_->presses()[loss_->press].endedOn >= cursor_) loss_.reset();
  noteLoss();
}

void Session::takeOver() {
  isWatching_ = false;
  if (cursor_ == history_->size()) return;
  history_->cutAt(cursor_);
  grid_ = {};
  isCut_ = true;
  retry_.fork = std::min(retry_.fork, cursor_);
  retry_.end = 0;
  loss_.reset();
}

void Session::restart() {
  if (entry_.script.frameCount() > 0) {
    if (!isWatching_) playScript();
    seek(0);
    return;
  }
  cursor_ = history_->size();
  history_->beginTake(setup_);
  isCut_ = true;
}

bool Session::needsRespawn() const {
  const Snapshot& now = history_->now();
  const Level* level = entry_.script.level.get();
  if (level == nullptr) return false;
  const History& history = *history_;
  // A press that still waits gets the rules' own respawn frame first, which ends it, so that it is explained.
  if (now.state.hitHazard) return !history[history.size() - 1].isWaiting;
  if (history.size() >= now.origin + 2 && history[history.size() - 2].hazard) return true;
  return now.state.body.position.y < bottom_ || hasOutgrown(now, now.state.body.position);
}

/// Begins a take if the character is at rest. A scenario starts at rest, so only there can a take begin without the
/// player feeling it.
void Session::beginTakeIfStill() {
  const PlayedFrame& last = (*history_)[history_->size() - 1];
  const bool hasGround = entry_.script.level || (entry_.script.flagsUsed & flag::grounded) != 0;
  if (!last.isCalm || !(last.input.held == Keys{}) || (hasGround && (last.seen & flag::grounded) == 0)) return;
  if (!entry_.script.level) return history_->beginTake(setup_);
  if (last.body.state != Animation::idle || !(history_->now().state.controller.delay.held == Keys{})) return;
  std::shared_ptr<const Level> level = startingAt(*entry_.script.level, last.body.position);
  if (!findObstacleAtStart(*level, setup_->settings.body)) history_->beginTake(setupIn(std::move(level)));
}

PlayedInput Session::liveInput(LiveActions& actions) const {
  const Script& script = entry_.script;
  const Frame age = history_->size() - history_->now().origin;
  const PlayedInput before = age == 0 ? PlayedInput{} : (*history_)[history_->size() - 1].input;
  PlayedInput input{history_->nextTime(), 0, actions.held, before.strength};
  if (!script.level) input.flags = script.flags[history_->size() % script.frameCount()];
  // In a scenario, a key that goes down is a press. So a key that is held into a take steers, but does not act.
  const KeyRoles& roles = *setup_->config.keys;
  for (std::size_t index = 0; index < names_.size(); ++index) {
    const auto key = static_cast<Key>(index);
    if (!input.held.has(key) || before.held.has(key)) continue;
    if (std::count(actions.presses.begin(), actions.presses.end(), key) > 0) continue;
    if (roles.used.has(key)) input.held.set(key, false);
    if (!roles.used.has(key)) actions.presses.push_back(key);
  }
  if (script.level && input.held.has(roles.directions.left)) input.strength.left = actions.strength.left;
  if (script.level && input.held.has(roles.directions.right)) input.strength.right = actions.strength.right;
  return input;
}

void Session::playLive() {
  const Snapshot& now = history_->now();
  if (needsRespawn()) {
    history_->beginTake(setup_);
    isCut_ = true;
  } else if (isRetunedSince(now) && now.origin == history_->size()) {
    history_->beginTake(setupIn(now.setup->level));
  } else if (isRetunedSince(now)) {
    history_->changeSetup(setup_);
  }
  if (!now.isTake) beginTakeIfStill();
  LiveActions actions = controls_->endFrame(names_);
  const PlayedInput input = liveInput(actions);
  history_->play(input, actions.presses);
  log_->add(*history_, std::exchange(isCut_, false));
}

void Session::noteLoss() {
  const History& history = *history_;
  const auto& presses = history.presses();
  const Frame recent = framesInView();
  for (PressId id = history.firstPressOf(cursor_); id > history.firstPressOf(cursor_ - std::min(cursor_, recent));) {
    const PlayedPress& press = presses[--id];
    if (!press.isLost() || press.endedOn >= cursor_) continue;
    // What a retry repeats before its fork has been reported already.
    if (press.frame >= retry_.begin && press.endedOn < retry_.fork) continue;
    if (loss_ && loss_->press >= id) break;
    loss_ = explainLoss(history, id, *setup_);
    lossKnownTo_ = history.size();
    return;
  }
  // A press that was too early gets its chance only after its loss, so explain it again as more frames are played.
  if (!loss_ || lossKnownTo_ >= history.size()) return;
  const PlayedPress& press = presses[loss_->press];
  const PlayedFrame& last = history[history.size() - 1];
  const PlayedFrame& before = history[history.size() - 2];
  if (history.size() > press.endedOn + aftermathFrames(history) || history.now().origin > press.frame) return;
  const bool isChance = last.seen != before.seen || last.decision.action != noAction || last.hazard;
  if (!isChance && history.size() % 8 != 0) return;
  loss_ = explainLoss(history, loss_->press, *setup_);
  lossKnownTo_ = history.size();
}

SavedTake Session::take(const std::string& title) const {
  const Frame underCursor = cursor_ == 0 ? 0 : cursor_ - 1;
  const std::optional<Frame> frame = isWatching_ ? underCursor : findPlayedFrame(*history_, underCursor);
  if (!frame) throw BadValue("nothing has been pressed up to here, so there is no take to save");
  SavedTake saved = saveTake(*history_, *frame, title);
  if (*frame != underCursor)
    saved.caveat = "It is the last take that you played in." + (saved.caveat.empty() ? "" : ' ' + saved.caveat);
  return saved;
}

SavedTake Session::takeOfLoss(const std::string& title) const {
  if (!loss_) throw BadValue("no press has been lost");
  return saveTake(*history_, history_->presses()[loss_->press].endedOn, title);
}

CursorWalk Session::grid() {
  grid_.follow(*history_, shown().origin, cursor_);
  return grid_.inSight();
}

std::vector<Point> Session::whatIf() const {
  if (!entry_.script.level || cursor_ == 0 || !isRetunedSince(shown())) return {};
  return pathUnder(*history_, *setupIn(shown().setup->level), cursor_, framesInView());
}

}  // namespace feelsim::web
