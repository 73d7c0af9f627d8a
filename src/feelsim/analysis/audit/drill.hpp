// A drill is one script that asks three things: does this jump fire, how high is it, and how many air jumps follow?
// The audit plays each drill plainly, then after a history or with one disturbance, and compares the answers.
#pragma once

#include "feelsim/analysis/audit/measured_rules.hpp"

namespace feelsim::audit {

/// How a drill leaves the ground. From a `ledge`, it walks off without a jump.
enum class Takeoff { standing, coyote, buffered, ledge };

/// How long the button stays down, as a part of a full jump's rise.
enum class HoldLength { tap, half, full };

/// A drill's script, and the frames on which its parts begin. Those are frames of input, before any latency.
struct Drill {
  Takeoff takeoff = Takeoff::standing;
  HoldLength hold = HoldLength::full;
  Probe probe;
  int start = 0;    ///< The history is over, and the character stands.
  int press = 0;    ///< Jump goes down.
  int launch = 0;   ///< The jump is due.
  int release = 0;  ///< Jump comes up.
  int apex = 0;     ///< A full jump would peak here.
  int airTaps = 0;  ///< From here, there is a tap for each air jump.
  int spent = 0;    ///< From here, no press should fire.

  /// Returns a name for messages, such as "a buffered tap".
  std::string name() const;
};

/// Whether the controller has the window that this take-off needs.
bool canDrill(const RateReport& rate, Takeoff takeoff, HoldLength hold);

/// Appends half a second of taps in the air, since an action may give a jump back only for a moment.
void mashInAir(Probe& probe, const ControllerProfile& profile);

/// Builds a drill that follows `history`, which must end on the ground.
Drill makeDrill(const RateReport& rate, Takeoff takeoff, HoldLength hold, Probe history);

/// The first way in which a drill went otherwise than it should.
struct Deviation {
  enum class Kind { lostJump, lower, higher, lostAirJump, extraJump };

  Kind kind = Kind::lostJump;
  std::string text;  ///< Such as "the press on frame 18 gives no jump".
  ProbeResult seen;  ///< The script, cut off soon after the deviation.
  ExpectedRange expected;

  bool isOfHeight() const { return kind == Kind::lower || kind == Kind::higher; }
};

/// Judges the plays of one drill. It counts jumps against the measured rules, and a height against the plain play's.
class DrillJudge {
 public:
  DrillJudge(ControllerUnderTest& controller, const RateReport& rate)
      : controller_(controller), rate_(rate), rules_(rate, controller.settings()) {}

  /// `plain` is the arc of the same drill without a history or a disturbance, if there is one to compare with.
  std::optional<Deviation> judge(const Drill& drill, const ProbeResult& seen, const std::optional<Arc>& plain) const;

  std::optional<Arc> arcOf(const Drill& drill, const ProbeResult& seen) const;

 private:
  std::optional<Deviation> judgeCount(const ProbeResult& seen, int first, int end, Deviation::Kind ifFewer) const;

  ControllerUnderTest& controller_;
  const RateReport& rate_;
  MeasuredRules rules_;
};

}  // namespace feelsim::audit
