// Puts the player on each kind of thing in a level, and sees what the game does.
#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/format/json/json_text.hpp"
#include "feelsim/replay/route/layout.hpp"

namespace feelsim::route {
namespace {

constexpr std::size_t fewThings = 3;  ///< A kind with no more than this many is tried one by one.
constexpr std::size_t mostLockedExits = 12;
constexpr double watchSeconds = 4;

bool isUnder(const std::string& node, const std::string& above) {
  return node == above || node.starts_with(above + '/');
}

bool isNamedForWin(std::string_view name) {
  return hasWord(name, {"win", "won", "victory", "complete", "completed", "finish", "finished", "clear", "cleared",
                        "success", "beaten", "congrats", "credits", "ending"});
}

bool isNamedForLoss(std::string_view name) {
  return hasWord(
      name, {"death", "dead", "died", "die", "dying", "over", "gameover", "lose", "lost", "defeat", "fail", "failed"});
}

class ThingTrials {
 public:
  ThingTrials(LiveLevel& level, SpotPtr base, Layout& layout)
      : level_(level), base_(std::move(base)), layout_(layout), hasGoal_(!level.scene().goal.empty()) {}

  void run() {
    tryFalling();
    std::map<std::string, std::vector<Thing*>> kinds;
    for (Thing& thing : layout_.things) kinds[thing.kind].push_back(&thing);
    std::vector<Thing*> samples;
    for (const auto& [kind, things] : kinds) {
      const std::size_t count =
          std::min(things.size(), things.front()->namedAs == Role::goal ? mostLockedExits : fewThings);
      for (std::size_t i = 0; i < count; ++i) samples.push_back(things[i * things.size() / count]);
    }
    tryTouching(samples);
    for (const auto& [kind, things] : kinds) spreadOverKind(things);
    tryClimbing(samples);
    std::erase_if(samples, [&](const Thing* thing) {
      const bool mayBeLocked = thing->effect == Effect::isTaken && thing->namedAs == Role::goal;
      return (thing->effect != Effect::none && !mayBeLocked) ||
             (kinds[thing->kind].size() > fewThings && thing->namedAs != Role::goal);
    });
    std::stable_partition(samples.begin(), samples.end(),
                          [](const Thing* thing) { return thing->namedAs == Role::goal; });
    samples.resize(std::min(samples.size(), mostLockedExits));
    tryWithKeys(samples);
    hasEnd() ? tryOpeningWithAll() : tryWithAllTaken(samples);
    if (hasEnd()) return;
    // Taking a key may change only a count, which is no fact, so the things that seemed to do nothing get a turn.
    std::vector<Thing*> quiet;
    for (Thing& thing : layout_.things) {
      if (thing.effect == Effect::none && thing.wasEntered && thing.namedAs == Role::empty && !thing.isInert)
        quiet.push_back(&thing);
    }
    for (Thing* thing : quiet) thing->effect = Effect::isTaken;
    if (!quiet.empty()) tryWithAllTaken(samples);
    for (Thing* thing : quiet) {
      if (thing->effect == Effect::isTaken && !thing->isNeeded) thing->effect = Effect::none;
    }
  }

 private:
  bool hasEnd() const { return layout_.endsWhenAllTaken || !layout_.thingsThat(Effect::endsLevel).empty(); }

  /// Where the body is in the thing and, if it can be, in nothing solid.
  Point placeOn(const Thing& thing) const {
    const Point size = level_.bodySize();
    const Box near = widened(layout_.terrain.frame(), 8 * size.y);
    const Box& box = thing.box;
    const auto middle = [](double from, double to, double low, double high) {
      return (std::clamp(low, from, to) + std::clamp(high, from, to)) / 2;
    };
    const Point centre{middle(box.left, box.right, near.left, near.right),
                       middle(box.bottom, box.top, near.bottom, near.top)};
    for (const double x : {centre.x, std::max(box.left, near.left), std::min(box.right, near.right)}) {
      for (const double y : {centre.y - size.y / 2, centre.y, box.top - 1, box.bottom + 1 - size.y}) {
        if (layout_.terrain.fits({x, y})) return {x, y};
      }
    }
    return centre;
  }

  Attempt visit(const Thing& thing, bool isPinned, Buttons key = 0) const {
    Attempt attempt{base_, Tape(level_.framesIn(isPinned ? watchSeconds / 2 : watchSeconds)), false, false};
    const Point place = placeOn(thing);
    for (Frame frame = 0; frame < (isPinned ? attempt.inputs.size() : 1); ++frame)
      attempt.puts.push_back({frame, place});
    hold(attempt.inputs, level_.framesIn(0.2), level_.framesIn(0.3), key, true);
    return attempt;
  }

  /// A trial goes on below the level, since that is where kill zones are.
  std::vector<Play> playAll(const std::vector<Attempt>& attempts) {
    const double lowest = std::exchange(level_.lowest, -1e9);
    std::vector<Play> plays = level_.play(attempts);
    level_.lowest = lowest;
    return plays;
  }

  static std::string nextSceneOf(const Play& play) {
    const std::vector<SceneVisit>& visits = play.events->visits;
    return visits.size() > 1 && visits[1].path != visits[0].path ? visits[1].path : "";
  }

  void tryFalling() {
    const Box& frame = layout_.terrain.frame();
    const Point under{base_->feet.x, frame.bottom - 2 * level_.bodySize().y};
    if (!hasGoal_)
      deathScene_ = nextSceneOf(
          playAll({{base_, Tape(level_.framesIn(watchSeconds)), false, false, false, {{0, under}}}}).front());
  }

  /// Those that the play ends with, and that did not come about by themselves.
  std::vector<int> newFactsOf(const Play& play) const {
    std::vector<int> facts = play.lastSpot()->facts;
    std::erase_if(facts, [&](int fact) { return play.from->hasFact(fact) || layout_.passingFacts.contains(fact); });
    return facts;
  }

  bool touchesOnly(const Play& play, const Thing& thing) const {
    return std::all_of(play.touches.begin(), play.touches.end(), [&](const SceneTouch& touch) {
      const Thing* other = layout_.thingAt(touch.node);
      return other == nullptr || other->kind == thing.kind;
    });
  }

  /// The condition by which the play showed that the level had ended, as JSON, or empty. `thing` may be null.
  std::string endOf(const Play& play, const Thing* thing) const {
    if (hasGoal_) return play.ending == Ending::won ? level_.scene().goal : "";
    if (thing != nullptr && thing->namedAs == Role::hazard) return "";
    const std::vector<int> facts = newFactsOf(play);
    const auto isSet = [&](int number, bool (*isNamed)(std::string_view)) {
      const SceneValue& fact = level_.fact(number);
      const std::string_view own = std::string_view(fact.node).substr(fact.node.rfind('/') + 1);
      return fact.value == "true" && isNamed(fact.property == "visible" ? own : fact.property);
    };
    const bool isNamedAsGoal = thing != nullptr && thing->namedAs == Role::goal;
    const bool hasLost = std::any_of(facts.begin(), facts.end(), [&](int fact) { return isSet(fact, isNamedForLoss); });
    const std::string next = nextSceneOf(play);
    const bool isAlive = play.ending == Ending::left && !hasLost && play.lastSpot()->health >= play.from->health;
    if (!next.empty() && !isNamedForLoss(next) &&
        (isNamedAsGoal || isNamedForWin(next) || (isAlive && next != deathScene_)))
      return JsonObject().text("scene", next).str();
    for (const int number : facts) {
      const SceneValue& fact = level_.fact(number);
      if (isSet(number, isNamedForWin) && fact.node.find('@') == std::string::npos)
        return JsonObject().text("node", fact.node).text("property", fact.property).flag("is", true).str();
    }
    // A last level may only start again, stop the game or hide the player. That is enough for what is named as an exit.
    const auto hidesPlayer = [&](int number) {
      const SceneValue& fact = level_.fact(number);
      return fact.property == "visible" && fact.value == "false" && hasWord(fact.node, {"player", "hero"});
    };
    const SceneEvents& events = *play.events;
    const bool stops =
        events.visits.size() > 1 || !events.isInPlay.back() || std::any_of(facts.begin(), facts.end(), hidesPlayer);
    return isNamedAsGoal && stops && !hasLost && touchesOnly(play, *thing) ? jsonString(thing->node) : "";
  }

  /// Whether the play ended the level, which makes the thing an exit.
  bool noteExit(Thing& thing, const Play& play, Buttons key) const {
    const std::string condition = endOf(play, &thing);
    if (condition.empty()) return false;
    thing.effect = Effect::endsLevel;
    thing.condition = condition;
    thing.key = key;
    thing.delay = play.end - play.from->frame;
    return true;
  }

  static bool isSwitch(const SceneValue& fact) {
    return isOneOf(fact.property, {"exists", "disabled", "collision_layer", "enabled", "collision_enabled"});
  }

  /// An enemy can be solid too, but it moves.
  bool switchesGround(const SceneValue& fact) const {
    const std::vector<SceneShape>& shapes = layout_.idle.events->shapes;
    return isSwitch(fact) && std::any_of(shapes.begin(), shapes.end(), [&](const SceneShape& shape) {
             const bool isIts = isUnder(shape.node, fact.node) || isUnder(fact.node, shape.node);
             return shape.role == Role::solid && isIts && !layout_.terrain.moves(shape.node);
           });
  }

  bool removes(const Play& play, const Thing& thing) const {
    const std::vector<int> facts = newFactsOf(play);
    return play.ending == Ending::none && std::any_of(facts.begin(), facts.end(), [&](int fact) {
             return level_.fact(fact).property == "exists" && isUnder(thing.node, level_.fact(fact).node);
           });
  }

  void noteIfTaken(Thing& thing, const Play& play, Buttons key) const {
    // Where other things were touched too, only the thing's own going tells anything.
    if (key == 0 && removes(play, thing)) thing.effect = Effect::isTaken;
    if (play.ending != Ending::none || !touchesOnly(play, thing)) return;
    for (const int number : newFactsOf(play)) {
      const SceneValue& fact = level_.fact(number);
      // What comes and goes as the player is near, such as a prompt, was there with no key too.
      if (key != 0 && idleFacts_.contains(number)) continue;
      thing.opensWay = thing.opensWay || (switchesGround(fact) && !isUnder(thing.node, fact.node));
      if (key != 0 && (thing.proof < 0 || isSwitch(fact))) thing.proof = number;
      thing.effect = Effect::isTaken;
      thing.key = key;
    }
  }

  void noteLift(const Thing& thing, const Play& dropped) const {
    const double from = placeOn(thing).y;
    double lift = 0;
    // The last frame of a death may be back at the start.
    for (std::size_t i = 0; i + 1 < dropped.path.size(); ++i)
      lift = std::max(lift, dropped.path[i].value_or(Point{0, from}).y - from);
    for (Thing& other : layout_.things) {
      if (other.kind == thing.kind && lift > 2 * level_.bodySize().y) other.lift = std::max(other.lift, lift);
    }
  }

  /// Each thing gets the player dropped on it, and held on it. A fall from it may end in a pit, and a death may need a
  /// fall.
  void tryTouching(const std::vector<Thing*>& things) {
    std::vector<Attempt> attempts;
    for (const bool isPinned : {false, true}) {
      for (const Thing* thing : things) {
        Attempt attempt = visit(*thing, isPinned);
        // The player then goes back to the start, so that only what lasts is seen.
        if (isPinned) attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), base_->feet});
        if (isPinned) attempt.inputs.resize(attempt.inputs.size() + level_.framesIn(0.5));
        attempts.push_back(std::move(attempt));
      }
    }
    const std::vector<Play> plays = playAll(attempts);
    for (std::size_t i = 0; i < things.size(); ++i) {
      Thing& thing = *things[i];
      const Play& dropped = plays[i];
      const Play& pinned = plays[things.size() + i];
      const bool isEntered = !pinned.touches.empty() && touchesOnly(pinned, thing);
      for (Thing& other : layout_.things)
        other.wasEntered = other.wasEntered || (isEntered && other.kind == thing.kind);
      noteLift(thing, dropped);
      idleFacts_.insert(dropped.lastSpot()->facts.begin(), dropped.lastSpot()->facts.end());
      if (noteExit(thing, pinned, 0) || (touchesOnly(dropped, thing) && noteExit(thing, dropped, 0))) continue;
      const auto dies = [&](const Play& play) { return play.ending != Ending::none && touchesOnly(play, thing); };
      const auto isOut = [&](const std::optional<Point>& feet) {
        return feet && feet->y < std::min(level_.lowest, placeOn(thing).y - level_.bodySize().y);
      };
      const bool staysUp = std::none_of(dropped.path.begin(), dropped.path.end(), isOut);
      if (dies(pinned) || (dies(dropped) && staysUp && !dropped.touches.empty() && !removes(pinned, thing))) {
        thing.effect = Effect::kills;
        thing.delay = (dies(pinned) ? pinned : dropped).end - base_->frame;
      } else if (pinned.lastSpot()->health < base_->health && touchesOnly(pinned, thing)) {
        thing.effect = Effect::hurts;
      } else {
        noteIfTaken(thing, pinned, 0);
      }
    }
    // A thing that overlaps the exit is no second exit.
    for (Thing* thing : things) {
      const auto isTheRealOne = [&](const Thing* other) {
        return other->effect == Effect::endsLevel && other->namedAs == Role::goal &&
               touches(widened(other->box, level_.bodySize().y), thing->box);
      };
      if (thing->effect == Effect::endsLevel && thing->namedAs != Role::goal &&
          std::any_of(things.begin(), things.end(), isTheRealOne))
        thing->effect = Effect::none;
    }
  }

  /// A sample may have had other things in the way, so the kind goes by the samples that showed something. What can be
  /// taken in one place does not kill in another, where an enemy or a pit is to blame.
  static void spreadOverKind(const std::vector<Thing*>& things) {
    for (const Effect effect : {Effect::isTaken, Effect::kills, Effect::hurts}) {
      const auto sample =
          std::find_if(things.begin(), things.end(), [&](const Thing* thing) { return thing->effect == effect; });
      if (sample == things.end()) continue;
      const bool isEnemy = effect == Effect::isTaken && (*sample)->namedAs == Role::hazard;
      for (Thing* thing : things) {
        if (thing->effect == effect || thing->effect == Effect::endsLevel || (isEnemy && thing->effect != Effect::none))
          continue;
        thing->effect = effect;
        thing->delay = (*sample)->delay;
      }
      return;
    }
  }

  /// A ladder is a thing on which some key lifts the player, though it does nothing elsewhere.
  void tryClimbing(std::vector<Thing*> things) {
    std::erase_if(things, [](const Thing* thing) { return thing->effect != Effect::none || thing->lift > 0; });
    for (const Buttons key : eachButtonOf(layout_.otherKeys)) {
      std::vector<Attempt> attempts;
      for (const Thing* thing : things) {
        attempts.push_back({base_, Tape(level_.framesIn(0.6)), false, false, false, {{0, placeOn(*thing)}}});
        hold(attempts.back().inputs, 3, SIZE_MAX, key, true);
      }
      const std::vector<Play> plays = playAll(attempts);
      for (std::size_t i = 0; i < things.size(); ++i) {
        const bool rises = plays[i].ending == Ending::none &&
                           plays[i].lastSpot()->feet.y > placeOn(*things[i]).y + level_.bodySize().y / 2;
        for (Thing& other : layout_.things) {
          if (rises && other.kind == things[i]->kind && touchesOnly(plays[i], other)) other.climbKey = key;
        }
      }
    }
  }

  /// A gate may open only once all of some kind are taken.
  void tryOpeningWithAll() {
    std::set<std::string> kinds;
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) {
      if (thing->opensWay) return;
      kinds.insert(thing->kind);
    }
    const auto opens = [&](const std::string& leftOut) {
      const std::vector<int> facts = newFactsOf(playAll({tour(leftOut, 2)}).front());
      return std::any_of(facts.begin(), facts.end(), [&](int fact) { return switchesGround(level_.fact(fact)); });
    };
    if (kinds.empty() || !opens("")) return;
    for (const std::string& kind : kinds) {
      if (opens(kind)) continue;
      for (Thing& thing : layout_.things) thing.opensWay = thing.opensWay || thing.kind == kind;
    }
  }

  void tryWithKeys(const std::vector<Thing*>& things) {
    for (const Buttons key : eachButtonOf(layout_.otherKeys | layout_.movingKeys)) {
      std::vector<Thing*> open = things;
      std::erase_if(open, [](const Thing* thing) { return thing->effect == Effect::endsLevel || thing->proof >= 0; });
      std::vector<Attempt> attempts;
      attempts.reserve(open.size());
      for (const Thing* thing : open) attempts.push_back(visit(*thing, false, key));
      const std::vector<Play> plays = playAll(attempts);
      for (std::size_t i = 0; i < open.size(); ++i) {
        if (!touchesOnly(plays[i], *open[i]) || noteExit(*open[i], plays[i], key)) continue;
        if ((key & layout_.otherKeys) != 0) noteIfTaken(*open[i], plays[i], key);
      }
    }
  }

  /// Visits everything that can be taken but for one kind, and then waits at the start.
  Attempt tour(const std::string& leftOut, double waitSeconds) const {
    Attempt attempt{base_, {}, false, false};
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) {
      if (thing->kind == leftOut || thing->namedAs == Role::goal) continue;
      for (Frame frame = 0; frame < 8; ++frame) {
        attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), placeOn(*thing)});
        attempt.inputs.push_back(frame == 5 || frame == 6 ? thing->key : 0);
      }
    }
    attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), base_->feet});
    attempt.inputs.resize(attempt.inputs.size() + level_.framesIn(waitSeconds));
    return attempt;
  }

  /// The tour, followed by a visit to the exit if there is one.
  Attempt tourAndLeave(const std::string& leftOut, const Thing* exit, Buttons key) const {
    Attempt attempt = tour(leftOut, exit != nullptr ? 1 : watchSeconds);
    if (exit == nullptr) return attempt;
    const Attempt last = visit(*exit, false, key);
    attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), last.puts.front().feet});
    attempt.inputs = joined(attempt.inputs, last.inputs);
    return attempt;
  }

  void tryWithAllTaken(const std::vector<Thing*>& exits) {
    std::set<std::string> kinds;
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) kinds.insert(thing->kind);
    if (kinds.empty()) return;
    const Attempt whole = tourAndLeave("", nullptr, 0);
    const Play taken = playAll({whole}).front();
    layout_.allTakenCondition = endOf(taken, nullptr);
    if (!hasGoal_ && taken.ending == Ending::none && !layout_.allTakenCondition.empty()) {
      // A flag such as `finished` may only open the exit. It is the end itself if no exit does more than that.
      const std::set<int> passing = layout_.passingFacts;
      for (const int fact : newFactsOf(taken)) layout_.passingFacts.insert(fact);
      tryExitsAfterTour(exits);
      if (!hasEnd()) layout_.passingFacts = passing;
    }
    layout_.endsWhenAllTaken = !hasEnd() && !layout_.allTakenCondition.empty();
    if (layout_.endsWhenAllTaken)
      layout_.allTakenDelay = taken.end - std::min(taken.end, base_->frame + whole.puts.back().frame);
    if (!hasEnd()) tryExitsAfterTour(exits);
    const std::vector<const Thing*> found = layout_.thingsThat(Effect::endsLevel);
    if (!hasEnd()) return;
    const Thing* exit = found.empty() ? nullptr : found.front();
    std::vector<Attempt> attempts;
    attempts.reserve(kinds.size());
    for (const std::string& kind : kinds) attempts.push_back(tourAndLeave(kind, exit, exit != nullptr ? exit->key : 0));
    auto kind = kinds.begin();
    for (const Play& play : playAll(attempts)) {
      for (Thing& thing : layout_.things) {
        if (thing.kind == *kind && thing.effect == Effect::isTaken) thing.isNeeded = endOf(play, nullptr).empty();
      }
      ++kind;
    }
  }

  void tryExitsAfterTour(const std::vector<Thing*>& exits) {
    std::vector<Buttons> keys = eachButtonOf(layout_.otherKeys | layout_.movingKeys);
    keys.insert(keys.begin(), 0);
    for (const Buttons key : keys) {
      std::vector<Attempt> attempts;
      attempts.reserve(exits.size());
      for (const Thing* exit : exits) attempts.push_back(tourAndLeave("", exit, key));
      const std::vector<Play> plays = playAll(attempts);
      for (std::size_t i = 0; i < exits.size(); ++i) {
        // A touch would not tell a locked exit from an open one.
        if (endOf(plays[i], exits[i]).starts_with('"') || !noteExit(*exits[i], plays[i], key)) continue;
        exits[i]->delay -= std::min(exits[i]->delay, attempts[i].puts.back().frame);
      }
      if (hasEnd()) return;
    }
  }

  LiveLevel& level_;
  SpotPtr base_;
  Layout& layout_;
  bool hasGoal_;
  std::string deathScene_;   ///< Where a fall out of the level leads.
  std::set<int> idleFacts_;  ///< Those seen on some thing with no key pressed.
};

}  // namespace

void tryThings(LiveLevel& level, const SpotPtr& base, Layout& layout) { ThingTrials(level, base, layout).run(); }

}  // namespace feelsim::route
