#include "feelsim/replay/press_test.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"

namespace feelsim::replay {
namespace {

constexpr double shortTestSeconds = 2;
constexpr double farthestStartSeconds = 10;
constexpr double longestPlainTestSeconds = 30;
constexpr std::size_t mostStarts = 24;
constexpr int mostPruningTries = 60;

/// How much of the level's state a test sets. The less it sets, the more ways of mending the game will pass it.
enum class Depth { place, level, variables, blockers };

/// Searches for a short retake that sets as little as it can and still loses the diagnosed press.
class SceneCut {
 public:
  SceneCut(Replayer& replayer, const Diagnosis& diagnosis)
      : replayer_(replayer), diagnosis_(diagnosis), visit_(replayer.events.visitAt(diagnosis.frame).frame) {
    whole_.press = diagnosis.frame;
    whole_.keepsLaterPresses = false;
    // A mended game may keep the press until the jump is possible, so the test runs on that long.
    whole_.tail = std::max(diagnosis.later.value_or(0) + replayer.framesIn(0.1), replayer.framesIn(0.25));
  }

  std::optional<PressTest> find() {
    starts_ = groundedStarts();
    values_ = replayer_.watch(starts_);
    lead_ = findLead();
    const Frame shortLength = replayer_.framesIn(shortTestSeconds);
    for (const auto& [from, to] :
         {std::pair{Frame{0}, shortLength}, {shortLength, replayer_.framesIn(longestPlainTestSeconds)}}) {
      for (const Depth depth : {Depth::place, Depth::level, Depth::variables}) {
        if (const std::optional<Retake> cut = firstThatHolds(depth, from, to)) return testOf(*cut, "");
      }
    }
    if (const std::optional<Retake> cut = firstThatHolds(Depth::blockers, 0, limits::frames)) {
      return testOf(*cut, "it sets what blocked the press, so it passes only once the game jumps in spite of that");
    }
    if (!holds(whole_)) return std::nullopt;
    return testOf(whole_, "no shorter part of the play loses the press, so it plays from the start");
  }

 private:
  /// Returns frames on which the player stands with jump released, nearest to the press first and ever further apart.
  std::vector<Frame> groundedStarts() const {
    const Outcome& outcome = replayer_.outcome;
    const Frame press = diagnosis_.frame;
    const Frame first = std::max(visit_ + 2, press - std::min(press, replayer_.framesIn(farthestStartSeconds)));
    HeldCursor held(replayer_.trial.script->heldChanges);
    std::vector<Frame> all;
    for (Frame frame = first; frame <= press; ++frame) {
      const bool stands = (outcome.flags[frame - 1] & outcome.flags[frame] & flag::grounded) != 0;
      if (!held.at(frame - 1).has(jumpKey) && stands && isInPlay(replayer_.events, frame - 1)) all.push_back(frame);
    }
    std::vector<Frame> starts;
    for (auto frame = all.rbegin(); frame != all.rend() && starts.size() < mostStarts; ++frame) {
      if (starts.empty() || starts.back() - *frame >= 2 + (press - starts.back()) / 4) starts.push_back(*frame);
    }
    return starts;
  }

  /// Finds the first frame on which a new player can jump. Before it, a test would only show the game's spawn lock.
  Frame findLead() {
    const Frame longest = replayer_.framesIn(4);
    for (std::size_t i = starts_.size(); i > 0; i /= 2) {
      std::vector<SceneValue> place = values_[starts_[i - 1]];
      std::erase_if(place, [](const SceneValue& value) { return value.kind != ValueKind::place; });
      std::vector<Frame> leads;
      for (Frame lead = 1; lead <= longest; lead += 1 + lead / 4) leads.push_back(lead);
      const auto firstOf = [&](const std::vector<Frame>& some) {
        const std::vector<bool> jumps = replayer_.jumpsAfter(some, diagnosis_.frame, place);
        return static_cast<std::size_t>(std::find(jumps.begin(), jumps.end(), true) - jumps.begin());
      };
      const std::size_t coarse = firstOf(leads);
      if (coarse == leads.size()) continue;
      std::vector<Frame> between;
      for (Frame lead = coarse == 0 ? 1 : leads[coarse - 1] + 1; lead < leads[coarse]; ++lead) between.push_back(lead);
      const std::size_t fine = firstOf(between);
      const Frame lead = fine < between.size() ? between[fine] : leads[coarse];
      // A timer may end a frame later in a fresh engine.
      return lead == 1 ? lead : lead + 1;
    }
    return replayer_.framesIn(1);
  }

  Retake startingAt(Frame start, Depth depth) {
    Retake retake = whole_;
    retake.begin = start;
    retake.lead = lead_;
    retake.keepsClock = depth != Depth::place;
    retake.restored = replayer_.changesToReach(values_[start], start, lead_);
    std::erase_if(retake.restored, [&](const SceneValue& value) {
      if (value.kind == ValueKind::place) return false;
      const auto blocks = [&](const Blocker& blocker) { return blocker.found.isSameProperty(value); };
      const bool isBlocker = std::any_of(diagnosis_.blockers.begin(), diagnosis_.blockers.end(), blocks);
      return depth < (isBlocker ? Depth::blockers : value.kind == ValueKind::level ? Depth::level : Depth::variables);
    });
    return retake;
  }

  /// Whether the first blocker has the same value as in the run. A player that is put down inside a trap would spring
  /// it anew, and lose the press for another reason.
  bool isBlockedAlike(const std::vector<SceneValue>& values) const {
    if (diagnosis_.blockers.empty()) return true;
    const SceneValue& then = diagnosis_.blockers.front().found;
    return std::any_of(values.begin(), values.end(), [&](const SceneValue& now) {
      if (!now.isSameProperty(then)) return false;
      const std::optional<double> a = parseNumber(then.value);
      const std::optional<double> b = parseNumber(now.value);
      return a && b ? std::fabs(*a - *b) < 1e-3 : now.value == then.value;
    });
  }

  /// Whether the retake loses the press in the same place and state as the run, and the same change still saves it.
  bool holds(const Retake& retake) {
    Retake watched = retake;
    watched.isWatched = !diagnosis_.blockers.empty();
    const RetakeResult lost = replayer_.play({watched}).front();
    if (lost.delay || !lost.isAsPlayed || !isBlockedAlike(lost.values)) return false;
    Retake saved = retake;
    if (!diagnosis_.blockers.empty()) {
      saved.change = diagnosis_.blockers.front().found;
      saved.change->value = diagnosis_.blockers.front().firesWith;
    } else if (diagnosis_.later) {
      saved.shift = static_cast<int>(*diagnosis_.later);
      saved.tail = replayer_.framesIn(0.5);
    } else {
      return true;
    }
    return replayer_.play({saved}).front().delay.has_value();
  }

  bool holdsRoughly(Retake retake) {
    retake.isRough = true;
    return holds(retake);
  }

  /// Returns the shortest retake that holds, pruned, among those with more than `from` frames and at most `to`.
  std::optional<Retake> firstThatHolds(Depth depth, Frame from, Frame to) {
    std::vector<Retake> retakes;
    retakes.reserve(starts_.size() + 1);
    for (const Frame start : starts_) retakes.push_back(startingAt(start, depth));
    if (depth == Depth::place) {
      retakes.push_back(whole_);
      retakes.back().begin = visit_;
      retakes.back().keepsClock = visit_ == 0;
    }
    std::stable_sort(retakes.begin(), retakes.end(),
                     [](const Retake& a, const Retake& b) { return a.length() < b.length(); });
    for (const Retake& retake : retakes) {
      if (retake.length() <= from || retake.length() > to || !holdsRoughly(retake)) continue;
      if (Retake least = pruned(retake); holds(least)) return least;
    }
    return std::nullopt;
  }

  /// Returns the retake without the restored values that it does not need, which are taken out in ever smaller groups.
  Retake pruned(Retake retake) {
    int tries = 0;
    const auto isPlace = [](const SceneValue& value) { return value.kind == ValueKind::place; };
    const auto others = [&] {
      return std::find_if(retake.restored.begin(), retake.restored.end(), isPlace) - retake.restored.begin();
    };
    for (std::ptrdiff_t run = others(); run > 0; run /= 2) {
      for (std::ptrdiff_t at = 0; at < others() && ++tries <= mostPruningTries;) {
        Retake less = retake;
        less.restored.erase(less.restored.begin() + at, less.restored.begin() + std::min(at + run, others()));
        if (holdsRoughly(less)) {
          retake = std::move(less);
        } else {
          at += run;
        }
      }
    }
    return retake;
  }

  PressTest testOf(const Retake& retake, std::string caveat) const {
    PressTest test{replayer_.scriptOf(retake),
                   {&columnNamed("lastJumpAt"), static_cast<double>(retake.pressAt()), retake.length() - 1.0, ""},
                   std::move(caveat)};
    Scene scene = *test.script.scene;
    if (scene.recorded) {
      // A mended game will take another path, so the places that were seen are left out.
      RecordedPlay play{scene.recorded->engine, scene.recorded->game, {}, scene.recorded->events, {}};
      std::erase_if(play.events, [&](const RecordedEvent& event) { return event.frame >= retake.length(); });
      scene.recorded = std::make_shared<const RecordedPlay>(std::move(play));
    }
    test.script.scene = std::make_shared<const Scene>(std::move(scene));
    return test;
  }

  Replayer& replayer_;
  const Diagnosis& diagnosis_;
  Frame visit_;  ///< The frame on which the run entered the press's scene.
  Retake whole_;
  std::vector<Frame> starts_;
  std::map<Frame, std::vector<SceneValue>> values_;
  Frame lead_ = 1;
};

}  // namespace

std::optional<PressTest> cutScene(Replayer& replayer, const Diagnosis& diagnosis) {
  return SceneCut(replayer, diagnosis).find();
}

}  // namespace feelsim::replay
