// Presses other keys during the drills, and says of each difference whether a designer may have meant it.
#include <algorithm>

#include "feelsim/analysis/audit/drill_player.hpp"
#include "feelsim/base/error.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::audit {
namespace {

using Kind = Deviation::Kind;

class DisturbanceTests {
 public:
  DisturbanceTests(const DrillPlayer& player, int inFlight, Results& results)
      : player_(player),
        controller_(player.controller()),
        rate_(player.rate()),
        profile_(rate_.profile),
        inFlight_(inFlight),
        results_(results) {}

  std::vector<std::string> run(const std::vector<std::string>& keys, bool hasWalls) && {
    tryKeys({{-1}, {1}}, [&] { trySteering(); });
    if (hasWalls) tryWalls();
    for (const std::string& key : keys) tryKeys({{0, key}}, [&] { tryAction(key); });
    return std::move(tried_);
  }

 private:
  /// Runs `tryThem`, which tests these keys. The keys are reported as unmeasured instead if one is another jump button,
  /// crashes the driver, or changes the game for later scripts.
  void tryKeys(const std::vector<Disturber>& keys, const std::function<void()>& tryThem) {
    std::vector<std::string> names;
    names.reserve(keys.size());
    for (const Disturber& key : keys) names.push_back(key.name());
    controller_.beginPhase("pressing " + listOf(names, "and") + " during jumps");
    const std::size_t known = results_.findings.size();
    const auto leaveOut = [&](const std::string& why) {
      results_.findings.resize(known);
      results_.unmeasured.push_back("Jumps with " + listOf(names, "or") + ": " + why);
    };
    try {
      if (std::any_of(keys.begin(), keys.end(), [&](const Disturber& key) { return jumpsByItself(key); }))
        return leaveOut("the character jumps for that key too.");
      tryThem();
      // Play the plain drill twice, since a game may be running in two engines.
      const Variation plain{player_.drills().front(), ""};
      if (player_.play({plain, plain}).empty()) {
        tried_.insert(tried_.end(), names.begin(), names.end());
        return;
      }
      leaveOut("that key changes the game for the scripts that follow.");
    } catch (const Error& error) {
      leaveOut(std::string("the game failed. ") + error.what());
    }
    controller_.restart();
  }

  bool jumpsByItself(const Disturber& key) {
    Probe probe = profile_.standing().ground(profile_.recovery);
    const int first = profile_.standing().size();
    key.apply(probe, first, profile_.recovery / 2);
    return controller_.observe(probe).jumpsIn(first, probe.size()) > 0;
  }

  /// Returns the disturbed variations of the half jump and of the first drill of each take-off but the ledge. A wall
  /// offers a jump of its own in the air, so walls disturb only jumps from standing.
  std::vector<Variation> disturbedBy(const Disturber& disturber) const {
    std::vector<Variation> all;
    std::optional<Takeoff> last;
    for (const Drill& drill : player_.drills()) {
      if (std::exchange(last, drill.takeoff) == drill.takeoff && drill.hold != HoldLength::half) continue;
      if (drill.takeoff == Takeoff::ledge || (disturber.flags != 0 && drill.takeoff != Takeoff::standing)) continue;
      for (Variation& variation : disturb(drill, disturber, profile_, inFlight_)) all.push_back(std::move(variation));
    }
    return all;
  }

  /// Repeats the drills with left and with right. Each difference is a fault, except a higher jump from a run, which is
  /// a common design.
  void trySteering() {
    for (const int way : {1, -1}) {
      for (const Difference& difference : player_.play(disturbedBy({way}))) {
        const bool isRunUp =
            difference.deviation.kind == Kind::higher && (difference.variation.onset != Onset::afterPress ||
                                                          difference.variation.drill.takeoff == Takeoff::buffered);
        results_.add(difference.finding(Property::disturbedJump, Cause::steering, isRunUp,
                                        isRunUp ? " That is right if a jump is meant to grow with the run." : ""));
      }
    }
  }

  void tryWalls() {
    controller_.beginPhase("touching walls during jumps");
    const bool steersSoundly = !tried_.empty() && !results_.has(Property::disturbedJump, Cause::steering);
    for (const int way : steersSoundly ? std::vector{0, 1, -1} : std::vector{0}) {
      for (const Difference& difference : player_.play(disturbedBy({way, "", flag::wall}))) {
        const Kind kind = difference.deviation.kind;
        const bool mayBeMeant = kind == Kind::extraJump || (kind == Kind::higher && way != 0);
        results_.add(
            difference.finding(Property::disturbedJump, Cause::wall, mayBeMeant,
                               kind == Kind::extraJump ? " That is right if a wall is meant to give jumps back." : ""));
      }
    }
  }

  /// Repeats the drills with an action's key. Most differences are only notes, since a designer may mean an action to
  /// change a jump while it lasts.
  void tryAction(const std::string& key) {
    std::vector<Variation> variations = disturbedBy({0, key});
    const std::vector<Difference> differences = player_.play(variations);
    const auto blocks = [](const Difference& one) {
      return one.deviation.kind == Kind::lostJump && one.variation.drill.takeoff == Takeoff::standing &&
             one.variation.onset == Onset::beforePress;
    };
    const bool blocksJumps = std::any_of(differences.begin(), differences.end(), blocks);
    std::optional<bool> isEndless;
    for (const Difference& difference : differences) {
      Finding finding = difference.finding(Property::disturbedJump, Cause::action, true);
      if (difference.deviation.kind == Kind::extraJump) {
        if (!isEndless) isEndless = fliesForEver(key);
        finding.isNote = !*isEndless && !isGiven(controller_.settings(), "airJumps");
        if (*isEndless) finding.message += " It does so each time, so " + key + " and jump in turn never come down.";
      } else if (difference.deviation.kind == Kind::lostJump && difference.variation.onset == Onset::withPress &&
                 !blocksJumps) {
        finding.isNote = false;
        finding.message +=
            " It does jump if " + key + " comes 2 frames earlier, so the two presses shut each other out.";
      }
      finding.key = key;
      results_.add(std::move(finding));
    }
    tryAftermath(key);
  }

  bool fliesForEver(const std::string& key) {
    Probe probe = profile_.spentInAir();
    std::vector<int> rounds;
    for (int round = 0; round < 5; ++round) {
      rounds.push_back(probe.size());
      mashInAir(probe, profile_);
      probe.act(rounds.back(), tapLength(profile_), key).air(profile_.horizon);
    }
    Probe idle = probe;
    for (int frame = rounds.front(); frame < idle.size(); ++frame) idle.at(frame).held = false;
    const std::vector<ProbeResult> seen = controller_.observeAll({probe, idle});
    return seen[0].jumpsIn(rounds[3], probe.size()) > seen[1].jumpsIn(rounds[3], probe.size());
  }

  /// Checks whether an action still changes a jump long afterwards. That is a fault, unless the action switches a mode,
  /// wears off, or has ended the character's life.
  void tryAftermath(const std::string& key) {
    for (const ActionMoment moment : {ActionMoment::standing, ActionMoment::rising, ActionMoment::falling}) {
      Past past = actionHistory(rate_, key, moment);
      const std::vector<Difference> differences = playAfter(past);
      if (differences.empty()) continue;
      // Replay the history without the key, since its jump alone may be the cause.
      for (ProbeFrame& frame : past.probe.frames) frame.acts = false;
      if (!playAfter(past).empty()) continue;
      const std::string excuse = excuseFor(key, moment, differences.front().deviation);
      Finding finding = differences.front().finding(Property::disturbedJump, Cause::action, !excuse.empty(), excuse);
      finding.key = key;
      results_.add(std::move(finding));
      return;
    }
  }

  std::vector<Difference> playAfter(const Past& past) const {
    return player_.play({player_.after(past, player_.drills().front())});
  }

  /// A sentence on why what an action leaves behind may be meant, or else an empty text.
  std::string excuseFor(const std::string& key, ActionMoment moment, const Deviation& deviation) {
    if (playAfter(actionHistory(rate_, key, moment, 1, 15)).empty()) return " That wears off.";
    if (moment != ActionMoment::standing) return "";
    for (int times = 2; times <= 5; ++times) {
      if (playAfter(actionHistory(rate_, key, moment, times)).empty()) return " More taps undo that, as with a mode.";
    }
    return deviation.kind == Kind::lostJump && !canRunAfter(key) ? " The character does not run either." : "";
  }

  bool canRunAfter(const std::string& key) {
    if (std::count(tried_.begin(), tried_.end(), "right") == 0) return false;
    Probe probe = actionHistory(rate_, key, ActionMoment::standing).probe;
    const int rest = probe.size();
    const ProbeResult seen = controller_.observe(probe.ground(profile_.recovery).steer(rest, profile_.recovery, 1));
    return !seen.across.empty() && seen.across.back() != seen.across[static_cast<std::size_t>(rest - 1)];
  }

  const DrillPlayer& player_;
  ControllerUnderTest& controller_;
  const RateReport& rate_;
  const ControllerProfile& profile_;
  int inFlight_;
  Results& results_;
  std::vector<std::string> tried_;
};

}  // namespace

std::vector<std::string> tryDisturbances(const DrillPlayer& player, const std::vector<std::string>& keys, bool hasWalls,
                                         int inFlight, Results& results) {
  return DisturbanceTests(player, inFlight, results).run(keys, hasWalls);
}

}  // namespace feelsim::audit
