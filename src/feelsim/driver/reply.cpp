#include "feelsim/driver/reply.hpp"

#include <algorithm>
#include <cmath>
#include <exception>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/driver/request.hpp"
#include "feelsim/driver/scene_reply.hpp"
#include "feelsim/format/json/json_parser.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/observed.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim {
namespace {

bool hasProtocolKey(std::string_view line) {
  constexpr std::string_view key = "\"feelsim\"";
  for (std::size_t at = line.find(key); at != std::string_view::npos; at = line.find(key, at + 1)) {
    const std::size_t next = line.find_first_not_of(" \t", at + key.size());
    if (next != std::string_view::npos && line[next] == ':') return true;
  }
  return false;
}

void checkEnvelope(const JsonValue& reply, std::uint64_t id) {
  if (const JsonValue version = reply.require("feelsim"); version.asNumber() != protocolVersion) {
    version.fail("this feelsim speaks version 1 of the protocol; answer with \"feelsim\":1");
  }
  if (const std::optional<JsonValue> error = findSet(reply, "error"); error && !error->asText().empty()) {
    if (blamesUser(error->asText())) throw BadValue(printable(error->asText().substr(0, 2'000)));
    throw Error(
        "request " + std::to_string(id),
        "the driver reports the error \"" + printable(error->asText().substr(0, 2'000)) + "\"; fix that in the driver");
  }
  if (const JsonValue given = reply.require("id"); given.asNumber() != static_cast<double>(id)) {
    given.fail("expected " + std::to_string(id) + ", but found " + formatNumber(given.asNumber()) +
               "; answer each request once and in order, with its own id");
  }
}

/// Takes a reply's lists element by element, as they are parsed.
class ReplyLists {
 public:
  explicit ReplyLists(const Script& script) : script_(&script) {}

  std::vector<JsonStream> streams() {
    return {stream("jumps", &ReplyLists::addJump),
            stream("kinds", &ReplyLists::addKind),
            stream("actions", &ReplyLists::addAction),
            stream("grounded", &ReplyLists::addGround),
            stream("x", &ReplyLists::addX),
            stream("y", &ReplyLists::addY)};
  }

  /// Checks the lists and moves them into `outcome`, which must already have the script's flags.
  void finish(const JsonValue& reply, Outcome& outcome) {
    if (failure_) std::rethrow_exception(failure_);
    reply.require("jumps").items();
    Known& known = outcome.metrics.known;
    known.fates = false;
    known.kinds = hasList(reply, "kinds", kinds_.size(), jumps_.size(), "jump");
    known.actions = findSet(reply, "actions").has_value();
    if (known.actions) reply.require("actions").items();
    hasList(reply, "grounded", ground_.size(), script_->frameCount(), "frame");
    for (std::size_t i = 0; i < kinds_.size(); ++i) jumps_[i].kind = kinds_[i];
    for (std::size_t frame = 0; frame < ground_.size(); ++frame) {
      FrameFlags& flags = outcome.flags[frame];
      flags = static_cast<FrameFlags>(ground_[frame] ? flags | flag::grounded : flags & ~flag::grounded);
    }
    outcome.jumps = std::move(jumps_);
    outcome.actions = std::move(actions_);
    const bool hasX = hasList(reply, "x", xs_.size(), script_->frameCount(), "frame");
    if (hasList(reply, "y", ys_.size(), script_->frameCount(), "frame")) {
      if (script_->scene) bridgeAbsences(outcome);
      addPositions(outcome, *script_, xs_, ys_);
    } else if (script_->scene) {
      seen.assign(script_->frameCount(), Point{});
    } else if (hasX) {
      reply.require("x").fail("there is no y to go with it; give both, or y alone");
    }
  }

  std::vector<std::optional<Point>> seen;  ///< The player's place on each frame of a scene, once `finish` has run.

 private:
  /// Fills in the frames that have no player with the player's last place, or with its first if it has yet to appear.
  void bridgeAbsences(Outcome& outcome) {
    xs_.resize(ys_.size());
    for (std::size_t frame = 0; frame < ys_.size(); ++frame) {
      const bool isThere = !std::isnan(xs_[frame]) && !std::isnan(ys_[frame]);
      seen.push_back(isThere ? std::optional(Point{xs_[frame], ys_[frame]}) : std::nullopt);
    }
    const auto first = std::find_if(seen.begin(), seen.end(), [](const auto& place) { return place.has_value(); });
    Point last = first == seen.end() ? Point{} : first->value_or(Point{});
    for (std::size_t frame = 0; frame < seen.size(); ++frame) {
      last = seen[frame].value_or(last);
      xs_[frame] = last.x;
      ys_[frame] = last.y;
      if (!seen[frame]) outcome.flags[frame] |= flag::grounded;
    }
  }

  double readCoordinate(const JsonValue& value) const {
    return script_->scene && value.is(JsonKind::null) ? std::nan("") : value.asNumber(-1e15, 1e15);
  }

  /// Streams one list to `add`. A bad element is reported later, since a wrong id or an `error` in the line says more.
  JsonStream stream(const char* key, void (ReplyLists::*add)(const JsonValue&)) {
    return {key, [this, add](const JsonValue& element) {
              try {
                if (!failure_) (this->*add)(element);
              } catch (const Error&) {
                failure_ = std::current_exception();
              }
            }};
  }

  static bool hasList(const JsonValue& reply, const char* key, std::size_t size, std::size_t wanted, const char* each) {
    const std::optional<JsonValue> list = findSet(reply, key);
    if (!list) return false;
    list->items();
    if (size == wanted) return true;
    list->fail(counted(size, "entry", "entries") + " for " + counted(wanted, each) + "; give one for each " + each +
               ", or leave the list out");
  }

  Frame readFrame(const JsonValue& value) const {
    return static_cast<Frame>(value.asWhole(0, static_cast<double>(script_->frameCount()) - 1));
  }

  void addJump(const JsonValue& value) {
    const Frame frame = readFrame(value);
    if (!jumps_.empty() && frame <= jumps_.back().frame) {
      value.fail("frame " + std::to_string(frame) + " follows frame " + std::to_string(jumps_.back().frame) +
                 "; list each frame once, in rising order");
    }
    jumps_.push_back({frame, JumpKind::none});
  }

  void addKind(const JsonValue& value) {
    static const std::vector<std::string> names{"ground", "coyote", "wall", "air"};
    kinds_.push_back(static_cast<JumpKind>(1 + value.reading([&] { return parseChoice(value.asText(), names); })));
  }

  void addGround(const JsonValue& value) { ground_.push_back(value.asFlag()); }

  void addX(const JsonValue& value) { xs_.push_back(readCoordinate(value)); }
  void addY(const JsonValue& value) { ys_.push_back(readCoordinate(value)); }

  void addAction(const JsonValue& value) {
    if (!value.is(JsonKind::array) || value.items().size() != 2) value.failExpected("a pair such as [3, \"attack\"]");
    const Frame frame = readFrame(value.items()[0]);
    if (!actions_.empty() && frame < actions_.back().frame) {
      value.fail("frame " + std::to_string(frame) + " follows frame " + std::to_string(actions_.back().frame) +
                 "; list the actions in the order of their frames");
    }
    const JsonValue name = value.items()[1];
    const std::optional<Key> key =
        findKey(script_->keyNames, name.reading([&] { return normalKeyName(name.asText()); }));
    if (!key) name.fail("the script has no key " + inQuotes(name.asText()) + "; name an action by the key behind it");
    if (*key == jumpKey) name.fail("jump is not an action; list its frame under \"jumps\"");
    actions_.push_back({frame, *key});
  }

  const Script* script_;
  std::vector<JumpEvent> jumps_;
  std::vector<JumpKind> kinds_;
  std::vector<ActionEvent> actions_;
  std::vector<bool> ground_;
  std::vector<double> xs_;
  std::vector<double> ys_;
  std::exception_ptr failure_;
};

GameAbout readAbout(const JsonValue& object) {
  GameAbout about;
  object.members();
  if (const auto engine = findSet(object, "engine")) about.engine = engine->asText();
  if (const auto player = findSet(object, "player")) about.player = player->asText();
  if (const auto rate = findSet(object, "tickRate")) about.tickRate = rate->asNumber(1, limits::rate);
  if (const auto warnings = findSet(object, "warnings")) {
    for (const JsonValue warning : warnings->items()) about.warnings.push_back(warning.asText());
  }
  if (const auto scenes = findSet(object, "scenes")) about.playsScenes = scenes->asFlag();
  about.exports = readExports(object);
  if (const auto keys = findSet(object, "keys")) {
    for (const JsonValue key : keys->items())
      about.keys.push_back(key.reading([&] { return normalKeyName(key.asText()); }));
  }
  const auto width = findSet(object, "width");
  const auto height = findSet(object, "height");
  if (width && height) about.size = {width->asNumber(0.001, limits::length), height->asNumber(0.001, limits::length)};
  return about;
}

/// The part of an outcome that needs no reply.
Outcome outcomeOfInput(const Trial& trial) {
  const Script& script = *trial.script;
  const KeyRoles roles = keyRoles(trial.settings, script.keyNames, nullptr);
  Outcome outcome;
  // In a scene only jump is marked, since the game handles the other keys in its own way.
  if (!script.scene) outcome.marked = roles.marked;
  outcome.marked.set(jumpKey);
  outcome.flags = script.flags;
  outcome.heldChanges = script.heldChanges;
  outcome.presses.resize(script.presses.size());
  for (PressId id = 0; id < script.presses.size(); ++id) {
    const Key key = script.presses[id].key;
    outcome.presses[id].report.press = {key, id};
    if (outcome.marked.has(key)) ++(key == jumpKey ? outcome.metrics.jump : outcome.metrics.action).presses;
  }
  return outcome;
}

void countReplyEvents(const Trial& trial, Outcome& outcome) {
  Metrics& metrics = outcome.metrics;
  metrics.jump.fired = static_cast<std::int64_t>(outcome.jumps.size());
  for (const JumpEvent& jump : outcome.jumps) metrics.countJump(jump.kind, jump.frame);
  metrics.action.fired = std::count_if(outcome.actions.begin(), outcome.actions.end(),
                                       [&](const ActionEvent& action) { return outcome.marked.has(action.key); });
  std::vector<std::int64_t> fired(trial.script->keyNames.size());
  for (const ActionEvent& action : outcome.actions) ++fired[action.key];
  if (metrics.known.actions) metrics.byAction = actionCounts(*trial.script, trial.settings, outcome.marked, fired);
}

}  // namespace

std::vector<GameExport> readExports(const JsonValue& about) {
  std::vector<GameExport> exports;
  const std::optional<JsonValue> numbers = findSet(about, "exports");
  if (!numbers) return exports;
  const std::optional<JsonValue> counts = findSet(about, "counts");
  const std::vector<std::string> names = counts ? textsOf(*counts) : std::vector<std::string>{};
  for (const JsonValue number : numbers->members()) {
    exports.push_back({number.key(), number.asNumber()});
    if (counts) exports.back().isCount = std::count(names.begin(), names.end(), number.key()) > 0;
  }
  return exports;
}

bool mayBeReply(std::string_view start) {
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);  // .NET often writes a byte order mark.
  return trim(start).starts_with('{');
}

std::optional<double> readProgress(std::string_view line) {
  if (line.size() > 100 || !mayBeReply(line) || !hasProtocolKey(line) ||
      line.find("\"progress\"") == std::string_view::npos)
    return std::nullopt;
  TextSource source = TextSource::fromMemory("progress", line);
  const JsonDocument document = parseJson(source);
  const std::optional<JsonValue> frame = JsonValue(document).find("progress");
  return frame ? std::optional(frame->asNumber()) : std::nullopt;
}

std::optional<Outcome> readReply(std::string_view line, std::uint64_t id, const Trial& trial) {
  if (!mayBeReply(line) || !hasProtocolKey(line)) return std::nullopt;
  TextSource source = TextSource::fromMemory("reply " + std::to_string(id), line);
  ReplyLists lists(*trial.script);
  const JsonDocument document = parseJson(source, lists.streams());
  const JsonValue reply(document);
  if (!reply.find("feelsim")) return std::nullopt;
  checkEnvelope(reply, id);
  Outcome outcome = outcomeOfInput(trial);
  lists.finish(reply, outcome);
  countReplyEvents(trial, outcome);
  matchPresses(outcome, *trial.script);
  if (const auto about = findSet(reply, "about")) outcome.about = readAbout(*about);
  if (const Scene* scene = trial.script->scene.get()) {
    if (!outcome.about.playsScenes)
      throw BadValue(
          R"(scene.path: this driver cannot play a scene; use --godot, or a driver whose "about" has "scenes": true)");
    addSceneEvents(outcome, trial, readSceneReply(reply, *scene, std::move(lists.seen)));
  }
  return outcome;
}

}  // namespace feelsim
