#include "feelsim/replay/route/layout.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/text.hpp"

namespace feelsim::route {
namespace {

constexpr double idleSeconds = 7;

/// Returns a spot of the idle run at which the player stands and has been in play for a second, or else its first spot.
SpotPtr restingSpot(const Play& idle, const LiveLevel& level) {
  const std::vector<bool>& isInPlay = idle.events->isInPlay;
  const auto firstInPlay = std::find(isInPlay.begin() + 2, isInPlay.end(), true) - isInPlay.begin();
  for (const SpotPtr& spot : idle.spots) {
    if (spot->isGrounded && spot->frame >= firstInPlay + level.framesIn(1) && isInPlay[spot->frame]) return spot;
  }
  return idle.spots.empty() ? level.root() : idle.spots.front();
}

void listKeys(LiveLevel& level, const std::vector<std::string>& given, Layout& layout) {
  const std::vector<std::string>& ofGame = layout.idle.events->keys;
  std::vector<std::string> names = !given.empty()    ? given
                                   : !ofGame.empty() ? ofGame
                                                     : KeyNames{"jump", "left", "right"};
  for (const std::string& name : names) {
    const bool isRisky =
        hasWord(name, {"quit",    "exit",       "pause",      "menu", "restart", "reset", "reload", "retry",
                       "respawn", "fullscreen", "escape",     "esc",  "cancel",  "debug", "cheat",  "skip",
                       "noclip",  "god",        "screenshot", "mute", "save",    "load",  "console"});
    if ((isRisky && given.empty()) || level.keys.size() == mostButtons) continue;
    layout.allowedKeys |= buttonOf(addKey(level.keys, name));
  }
}

/// Returns inputs that run right and back with a jump each way, so that a wall on one side hides no key's effect.
Tape testRun(const LiveLevel& level, Buttons allowed) {
  const Frame beat = level.framesIn(0.25);
  Tape tape;
  for (const Buttons held : {rightButton, jumpButton | rightButton, jumpButton | leftButton, leftButton, leftButton})
    tape = joined(tape, Tape(beat, held & allowed));
  return tape;
}

void measureMoves(LiveLevel& level, const SpotPtr& base, Layout& layout) {
  const Frame length = level.framesIn(0.6);
  double jumpHeight = level.bodySize().y;
  layout.runStep = 0;
  std::vector<Attempt> attempts;
  for (const Buttons held : {leftButton, rightButton, jumpButton})
    attempts.push_back({base, Tape(length, held & layout.allowedKeys), true, false});
  for (const Play& play : level.play(attempts)) {
    for (std::size_t i = 1; i + 1 < play.path.size(); ++i) {
      const Point feet = play.path[i].value_or(base->feet);
      layout.runStep = std::max(layout.runStep, std::fabs(feet.x - play.path[i - 1].value_or(feet).x));
      jumpHeight = std::max(jumpHeight, feet.y - base->feet.y);
    }
  }
  if (layout.runStep <= 0) layout.runStep = 6 * level.bodySize().y / level.fps();
  const double cellSize = std::max(0.6 * level.bodySize().y, 0.1 * level.fps() * layout.runStep);
  layout.terrain = Terrain(*layout.idle.events, base->feet, level.bodySize(), cellSize, jumpHeight);
  const std::vector<SceneShape>& shapes = layout.idle.events->shapes;
  // Without a survey, or above an endless floor, there is no height below which the player has fallen out.
  const auto isEndlessFloor = [&](const SceneShape& shape) {
    return shape.role == Role::solid && shape.box.top < layout.terrain.frame().bottom;
  };
  if (!shapes.empty() && std::none_of(shapes.begin(), shapes.end(), isEndlessFloor))
    level.lowest = layout.terrain.frame().bottom - 2 * level.bodySize().y;
}

/// Sorts the keys other than jump, left and right by whether they change the path. With `mayDrop`, it drops any key
/// that ends or pauses the play.
void tryKeys(LiveLevel& level, const SpotPtr& base, bool mayDrop, Layout& layout) {
  const std::vector<Buttons> keys = eachButtonOf(layout.allowedKeys & ~(jumpButton | sideButtons));
  const Tape plain = testRun(level, layout.allowedKeys);
  std::vector<Attempt> attempts{{base, plain, false, false}, {base, Tape(plain.size()), false, false}};
  for (const Buttons key : keys) {
    Tape moving = plain;
    hold(moving, 2, plain.size() * 3 / 10, key, true);
    hold(moving, plain.size() * 4 / 10, plain.size(), key, true);
    Tape standing(plain.size());
    hold(standing, 2, 6, key, true);
    attempts.push_back({base, moving, false, false});
    attempts.push_back({base, standing, false, false});
  }
  const std::vector<Play> plays = level.play(attempts);
  for (const SpotPtr& spot : plays[0].spots) {
    if (plays[0].touches.empty()) layout.passingFacts.insert(spot->facts.begin(), spot->facts.end());
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Play& standing = plays[2 * i + 3];
    const bool stops =
        standing.ending != plays[1].ending || standing.events->isInPlay.back() != plays[1].events->isInPlay.back();
    const Play& moving = plays[2 * i + 2];
    const std::size_t last = std::min(moving.path.size(), plays[0].path.size());
    bool differs = false;
    for (std::size_t frame = 0; frame < last; ++frame)
      differs =
          differs || distanceBetween(moving.path[frame].value_or(Point{}), plays[0].path[frame].value_or(Point{})) > 1;
    if (stops && mayDrop) {
      layout.allowedKeys &= ~keys[i];
    } else {
      (differs ? layout.movingKeys : layout.otherKeys) |= keys[i];
    }
  }
}

void listThings(const std::vector<SceneShape>& shapes, Layout& layout) {
  for (const SceneShape& shape : shapes) {
    if (!isGround(shape.role) && !shape.node.empty() && layout.thingAt(shape.node) == nullptr)
      layout.things.push_back({shape.node, shape.kind, shape.box, shape.role, shape.isInert});
  }
}

}  // namespace

bool hasWord(std::string_view name, std::initializer_list<std::string_view> words) {
  std::string word;
  const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  for (std::size_t i = 0; i <= name.size(); ++i) {
    const char c = i < name.size() ? name[i] : ' ';
    const bool isUpper = c >= 'A' && c <= 'Z';
    if (!isLower(c) && (!isUpper || (i > 0 && isLower(name[i - 1])))) {
      if (isOneOf(asciiLower(word), words)) return true;
      word.clear();
    }
    if (isLower(c) || isUpper) word += c;
  }
  return false;
}

const Thing* Layout::thingAt(const std::string& node) const {
  const auto found = std::find_if(things.begin(), things.end(), [&](const Thing& thing) { return thing.node == node; });
  return found == things.end() ? nullptr : &*found;
}

std::vector<const Thing*> Layout::thingsThat(Effect effect) const {
  std::vector<const Thing*> found;
  for (const Thing& thing : things) {
    if (thing.effect == effect) found.push_back(&thing);
  }
  return found;
}

std::vector<const Thing*> Layout::exits() const {
  const std::vector<const Thing*> all = thingsThat(Effect::endsLevel);
  const std::vector<const Thing*> killers = thingsThat(Effect::kills);
  std::vector<const Thing*> safe = all;
  std::erase_if(safe, [&](const Thing* exit) {
    const auto covers = [&](const Thing* killer) { return contains(killer->box, exit->box); };
    return std::any_of(killers.begin(), killers.end(), covers);
  });
  return safe.empty() ? all : safe;
}

Frame Layout::framesBeforeDoom(const Play& play) const {
  // The game tells of a touch a few frames after the move that led to it.
  const auto before = [](Frame frame) { return frame - std::min<Frame>(frame, 3); };
  Frame end = play.ending == Ending::died || play.ending == Ending::left ? before(play.end) : play.end;
  for (const SceneTouch& touch : play.touches) {
    const Thing* thing = thingAt(touch.node);
    const bool mayYetKill =
        thing != nullptr && thing->effect == Effect::kills && touch.frame + thing->delay + 10 > play.end;
    if (mayYetKill) end = std::min(end, before(touch.frame));
  }
  return end - std::min(end, play.from->frame);
}

bool Layout::hasPlayer() const {
  const std::vector<std::optional<Point>>& seen = idle.events->seen;
  return std::any_of(seen.begin(), seen.end(), [](const std::optional<Point>& feet) { return feet.has_value(); });
}

Layout scoutLevel(LiveLevel& level, const std::vector<std::string>& keys) {
  Layout layout;
  layout.idle = level.survey(level.framesIn(idleSeconds));
  if (!layout.hasPlayer()) return layout;
  const SpotPtr base = restingSpot(layout.idle, level);
  for (const SpotPtr& spot : layout.idle.spots) layout.passingFacts.insert(spot->facts.begin(), spot->facts.end());
  listKeys(level, keys, layout);
  measureMoves(level, base, layout);
  tryKeys(level, base, keys.empty(), layout);
  listThings(level.shapesAt(base), layout);
  tryThings(level, base, layout);
  for (const SceneShape& shape : layout.idle.events->shapes) {
    const Thing* thing = layout.thingAt(shape.node);
    if (thing != nullptr && thing->effect == Effect::kills && !isGround(shape.role) &&
        !layout.terrain.moves(shape.node))
      layout.terrain.addDanger(shape.box);
  }
  for (const Thing& thing : layout.things) {
    if ((thing.lift > 0 || thing.climbKey != 0) && thing.effect != Effect::kills)
      layout.terrain.addLift(thing.box, thing.lift);
  }
  for (const Thing* thing : layout.thingsThat(Effect::isTaken)) {
    const auto isOfKind = [&](const Thing& other) { return other.kind == thing->kind; };
    const bool isCommon = std::count_if(layout.things.begin(), layout.things.end(), isOfKind) > 3;
    if (isCommon && !thing->isNeeded && !thing->opensWay && !layout.thingsThat(Effect::endsLevel).empty())
      level.spare.push_back(thing->node);
  }
  return layout;
}

}  // namespace feelsim::route
