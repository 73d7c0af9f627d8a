#include "feelsim/replay/route/thing_tours.hpp"

#include <algorithm>

namespace feelsim::route {
namespace {

/// A tour puts the player on each thing that can be taken, one after another.
class ThingTours {
 public:
  ThingTours(const ThingBench& bench, const EndJudge& judge) : bench_(bench), judge_(judge) {}

  void run(const std::vector<Thing*>& exits) {
    bench_.hasEnd() ? tryOpeningWithAll() : tryWithAllTaken(exits);
    if (bench_.hasEnd()) return;
    // Taking a key may change only a count, which is not a fact, so try the things that seemed to do nothing too.
    std::vector<Thing*> quiet;
    for (Thing& thing : layout_.things) {
      if (thing.effect == Effect::none && thing.wasEntered && thing.namedAs == Role::empty && !thing.isInert)
        quiet.push_back(&thing);
    }
    for (Thing* thing : quiet) thing->effect = Effect::isTaken;
    if (!quiet.empty()) tryWithAllTaken(exits);
    for (Thing* thing : quiet) {
      if (thing->effect == Effect::isTaken && !thing->isNeeded) thing->effect = Effect::none;
    }
  }

 private:
  /// Finds the kinds of thing that open a gate only once all of them are taken.
  void tryOpeningWithAll() {
    std::set<std::string> kinds;
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) {
      if (thing->opensWay) return;
      kinds.insert(thing->kind);
    }
    const auto opens = [&](const std::string& leftOut) {
      const std::vector<int> facts = bench_.newFactsOf(bench_.playAll({tour(leftOut, 2)}).front());
      return std::any_of(facts.begin(), facts.end(),
                         [&](int fact) { return bench_.switchesGround(level_.fact(fact)); });
    };
    if (kinds.empty() || !opens("")) return;
    for (const std::string& kind : kinds) {
      if (opens(kind)) continue;
      for (Thing& thing : layout_.things) thing.opensWay = thing.opensWay || thing.kind == kind;
    }
  }

  /// Returns an attempt that visits everything that can be taken, except the kind `leftOut`, and then waits at the
  /// start.
  Attempt tour(const std::string& leftOut, double waitSeconds) const {
    Attempt attempt{base_, {}, false, false};
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) {
      if (thing->kind == leftOut || thing->namedAs == Role::goal) continue;
      for (Frame frame = 0; frame < 8; ++frame) {
        attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), bench_.placeOn(*thing)});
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
    const Attempt last = bench_.visit(*exit, false, key);
    attempt.puts.push_back({static_cast<Frame>(attempt.inputs.size()), last.puts.front().feet});
    attempt.inputs = joined(attempt.inputs, last.inputs);
    return attempt;
  }

  void tryWithAllTaken(const std::vector<Thing*>& exits) {
    std::set<std::string> kinds;
    for (const Thing* thing : layout_.thingsThat(Effect::isTaken)) kinds.insert(thing->kind);
    if (kinds.empty()) return;
    const Attempt whole = tourAndLeave("", nullptr, 0);
    const Play taken = bench_.playAll({whole}).front();
    layout_.allTakenCondition = judge_.endOf(taken, nullptr);
    if (!judge_.hasGoal() && taken.ending == Ending::none && !layout_.allTakenCondition.empty()) {
      // A flag such as `finished` may only open the exit. It is the end itself if no exit does more than that.
      const std::set<int> passing = layout_.passingFacts;
      for (const int fact : bench_.newFactsOf(taken)) layout_.passingFacts.insert(fact);
      tryExitsAfterTour(exits);
      if (!bench_.hasEnd()) layout_.passingFacts = passing;
    }
    layout_.endsWhenAllTaken = !bench_.hasEnd() && !layout_.allTakenCondition.empty();
    if (layout_.endsWhenAllTaken)
      layout_.allTakenDelay = taken.end - std::min(taken.end, base_->frame + whole.puts.back().frame);
    if (!bench_.hasEnd()) tryExitsAfterTour(exits);
    const std::vector<const Thing*> found = layout_.thingsThat(Effect::endsLevel);
    if (!bench_.hasEnd()) return;
    const Thing* exit = found.empty() ? nullptr : found.front();
    std::vector<Attempt> attempts;
    attempts.reserve(kinds.size());
    for (const std::string& kind : kinds) attempts.push_back(tourAndLeave(kind, exit, exit != nullptr ? exit->key : 0));
    auto kind = kinds.begin();
    for (const Play& play : bench_.playAll(attempts)) {
      for (Thing& thing : layout_.things) {
        if (thing.kind == *kind && thing.effect == Effect::isTaken)
          thing.isNeeded = judge_.endOf(play, nullptr).empty();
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
      const std::vector<Play> plays = bench_.playAll(attempts);
      for (std::size_t i = 0; i < exits.size(); ++i) {
        // A condition that is only a touch, which is a JSON string, would not tell a locked exit from an open one.
        if (judge_.endOf(plays[i], exits[i]).starts_with('"') || !judge_.noteExit(*exits[i], plays[i], key)) continue;
        exits[i]->delay -= std::min(exits[i]->delay, attempts[i].puts.back().frame);
      }
      if (bench_.hasEnd()) return;
    }
  }

  const ThingBench& bench_;
  const EndJudge& judge_;
  LiveLevel& level_ = bench_.level;
  const SpotPtr& base_ = bench_.base;
  Layout& layout_ = bench_.layout;
};

}  // namespace

void tryTours(const ThingBench& bench, const EndJudge& judge, const std::vector<Thing*>& exits) {
  ThingTours(bench, judge).run(exits);
}

}  // namespace feelsim::route
