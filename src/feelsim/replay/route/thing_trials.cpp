// Puts the player on each kind of thing in a level, and sees what the game does.
#include <algorithm>

#include "feelsim/replay/route/thing_tours.hpp"

namespace feelsim::route {
namespace {

constexpr std::size_t fewThings = 3;  ///< Up to this many things of a kind are tried, unless it is named as a goal.
constexpr std::size_t mostLockedExits = 12;

class ThingTrials {
 public:
  ThingTrials(const ThingBench& bench, const EndJudge& judge) : bench_(bench), judge_(judge) {}

  void run() {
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
    tryTours(bench_, judge_, samples);
  }

 private:
  bool removes(const Play& play, const Thing& thing) const {
    const std::vector<int> facts = bench_.newFactsOf(play);
    return play.ending == Ending::none && std::any_of(facts.begin(), facts.end(), [&](int fact) {
             return level_.fact(fact).property == "exists" && isUnder(thing.node, level_.fact(fact).node);
           });
  }

  void noteIfTaken(Thing& thing, const Play& play, Buttons key) const {
    // If other things were touched too, only the removal of this thing shows that it was taken.
    if (key == 0 && removes(play, thing)) thing.effect = Effect::isTaken;
    if (play.ending != Ending::none || !bench_.touchesOnly(play, thing)) return;
    for (const int number : bench_.newFactsOf(play)) {
      const SceneValue& fact = level_.fact(number);
      // A fact that also appeared with no key pressed, such as a prompt, does not show that the key worked.
      if (key != 0 && idleFacts_.contains(number)) continue;
      thing.opensWay = thing.opensWay || (bench_.switchesGround(fact) && !isUnder(thing.node, fact.node));
      if (key != 0 && (thing.proof < 0 || isSwitch(fact))) thing.proof = number;
      thing.effect = Effect::isTaken;
      thing.key = key;
    }
  }

  void noteLift(const Thing& thing, const Play& dropped) const {
    const double from = bench_.placeOn(thing).y;
    double lift = 0;
    // The last frame of a death may be back at the start.
    for (std::size_t i = 0; i + 1 < dropped.path.size(); ++i)
      lift = std::max(lift, dropped.path[i].value_or(Point{0, from}).y - from);
    for (Thing& other : layout_.things) {
      if (other.kind == thing.kind && lift > 2 * level_.bodySize().y) other.lift = std::max(other.lift, lift);
    }
  }

  /// Drops the player on each thing, and also holds it there. Both are needed: a drop may end in a pit, and some things
  /// kill only a falling player.
  void tryTouching(const std::vector<Thing*>& things) {
    std::vector<Attempt> attempts;
    for (const bool isPinned : {false, true}) {
      for (const Thing* thing : things) {
        Attempt attempt = bench_.visit(*thing, isPinned);
        // The player then goes back to the start, so that only what lasts is seen.
        if (isPinned) attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), base_->feet});
        if (isPinned) attempt.inputs.resize(attempt.inputs.size() + level_.framesIn(0.5));
        attempts.push_back(std::move(attempt));
      }
    }
    const std::vector<Play> plays = bench_.playAll(attempts);
    for (std::size_t i = 0; i < things.size(); ++i) {
      Thing& thing = *things[i];
      const Play& dropped = plays[i];
      const Play& pinned = plays[things.size() + i];
      const bool isEntered = !pinned.touches.empty() && bench_.touchesOnly(pinned, thing);
      for (Thing& other : layout_.things)
        other.wasEntered = other.wasEntered || (isEntered && other.kind == thing.kind);
      noteLift(thing, dropped);
      idleFacts_.insert(dropped.lastSpot()->facts.begin(), dropped.lastSpot()->facts.end());
      if (judge_.noteExit(thing, pinned, 0) ||
          (bench_.touchesOnly(dropped, thing) && judge_.noteExit(thing, dropped, 0)))
        continue;
      const auto dies = [&](const Play& play) {
        return play.ending != Ending::none && bench_.touchesOnly(play, thing);
      };
      const auto isOut = [&](const std::optional<Point>& feet) {
        return feet && feet->y < std::min(level_.lowest, bench_.placeOn(thing).y - level_.bodySize().y);
      };
      const bool staysUp = std::none_of(dropped.path.begin(), dropped.path.end(), isOut);
      if (dies(pinned) || (dies(dropped) && staysUp && !dropped.touches.empty() && !removes(pinned, thing))) {
        thing.effect = Effect::kills;
        thing.delay = (dies(pinned) ? pinned : dropped).end - base_->frame;
      } else if (pinned.lastSpot()->health < base_->health && bench_.touchesOnly(pinned, thing)) {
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

  /// Gives a whole kind the effect that its samples showed, since other things may have been in the way of some. Being
  /// taken comes first: if such a thing seemed to kill elsewhere, an enemy or a pit was to blame.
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

  /// Finds the ladders: things on which the player is lifted by a key that does nothing elsewhere.
  void tryClimbing(std::vector<Thing*> things) {
    std::erase_if(things, [](const Thing* thing) { return thing->effect != Effect::none || thing->lift > 0; });
    for (const Buttons key : eachButtonOf(layout_.otherKeys)) {
      std::vector<Attempt> attempts;
      for (const Thing* thing : things) {
        attempts.push_back({base_, Tape(level_.framesIn(0.6)), false, false, false, {{0, bench_.placeOn(*thing)}}});
        hold(attempts.back().inputs, 3, SIZE_MAX, key, true);
      }
      const std::vector<Play> plays = bench_.playAll(attempts);
      for (std::size_t i = 0; i < things.size(); ++i) {
        const bool rises = plays[i].ending == Ending::none &&
                           plays[i].lastSpot()->feet.y > bench_.placeOn(*things[i]).y + level_.bodySize().y / 2;
        for (Thing& other : layout_.things) {
          if (rises && other.kind == things[i]->kind && bench_.touchesOnly(plays[i], other)) other.climbKey = key;
        }
      }
    }
  }

  void tryWithKeys(const std::vector<Thing*>& things) {
    for (const Buttons key : eachButtonOf(layout_.otherKeys | layout_.movingKeys)) {
      std::vector<Thing*> open = things;
      std::erase_if(open, [](const Thing* thing) { return thing->effect == Effect::endsLevel || thing->proof >= 0; });
      std::vector<Attempt> attempts;
      attempts.reserve(open.size());
      for (const Thing* thing : open) attempts.push_back(bench_.visit(*thing, false, key));
      const std::vector<Play> plays = bench_.playAll(attempts);
      for (std::size_t i = 0; i < open.size(); ++i) {
        if (!bench_.touchesOnly(plays[i], *open[i]) || judge_.noteExit(*open[i], plays[i], key)) continue;
        if ((key & layout_.otherKeys) != 0) noteIfTaken(*open[i], plays[i], key);
      }
    }
  }

  const ThingBench& bench_;
  const EndJudge& judge_;
  LiveLevel& level_ = bench_.level;
  const SpotPtr& base_ = bench_.base;
  Layout& layout_ = bench_.layout;
  std::set<int> idleFacts_;  ///< The facts that were seen on some thing with no key pressed.
};

}  // namespace

void tryThings(LiveLevel& level, const SpotPtr& base, Layout& layout) {
  const ThingBench bench{level, base, layout};
  const EndJudge judge(bench);
  ThingTrials(bench, judge).run();
}

}  // namespace feelsim::route
