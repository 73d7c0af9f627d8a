#include "feelsim/analysis/audit/findings.hpp"

namespace feelsim::audit {
namespace {

/// Interrupts a waiting press or a running coyote time with a pause, hit-stop, a respawn or a long frame, and checks
/// what the controller does afterwards.
class InterruptionTests {
 public:
  InterruptionTests(ControllerUnderTest& controller, const RateReport& rate)
      : controller_(controller),
        profile_(rate.profile),
        buffer_(rate.windows.buffer.frames()),
        coyote_(rate.windows.coyote.frames()) {}

  std::vector<Finding> run() && {
    tryPause();
    tryHitStop();
    tryOldPressesAtRespawn();
    tryRespawn();
    tryHitch();
    return std::move(findings_);
  }

 private:
  struct Stop {
    ProbeResult seen;
    int first = 0;
    int end = 0;

    bool isHeeded() const { return seen.jumpsIn(first, end - 1) == 0; }
    bool jumpsAfter() const { return seen.jumpsIn(end, seen.probe.size()) > 0; }
  };

  /// Plays a tap on the ground early in a stop, such as a pause. The stop is long enough for the tap to fire during it.
  Stop tapDuring(FrameFlags flags, int frames) {
    Probe probe = profile_.standing().ground(profile_.recovery);
    const int first = probe.size();
    const int end = probe.ground(frames + profile_.latency + profile_.grace() + 4).size();
    probe.mark(first, end - first, flags).hold(first + 1, profile_.grace());
    return {controller_.observe(probe.ground(profile_.latency + profile_.grace() + 2)), first, end};
  }

  void addLost(Property property, Cause cause, std::string message, const ProbeResult& seen, bool isNote = false) {
    findings_.push_back({property, cause, std::move(message), seen,
                         withJumpAdded(seen, profile_, seen.probe.presses().back()), isNote});
  }

  void addExtra(Property property, Cause cause, std::string message, const ProbeResult& seen) {
    findings_.push_back(
        {property, cause, std::move(message), seen, withJumpsRemoved(seen, profile_, seen.jumps.back(), 0)});
  }

  void tryPause() {
    const Stop pause = tapDuring(flag::paused, profile_.horizon);
    if (!pause.isHeeded()) return;
    if (pause.jumpsAfter()) {
      addExtra(Property::stalePress, Cause::pause,
               "A tap made during a pause, as in a menu, jumps when the game goes on.", pause.seen);
    }
    if (coyote_.min < profile_.latency + 3) return;
    Probe probe = coyoteProbe(profile_, {}, coyote_.min - 1);
    const int before = probe.presses().front() - 1;
    probe.frames.insert(probe.frames.begin() + before, static_cast<std::size_t>(profile_.horizon),
                        {false, false, false, flag::paused});
    const ProbeResult seen = controller_.observe(probe);
    if (seen.jumpsIn(before, probe.size()) > profile_.airJumps) return;
    addLost(Property::unstableWindow, Cause::pause, "Coyote time does not outlast a pause.", seen, true);
  }

  void tryHitStop() {
    const Stop stop = tapDuring(flag::frozen, 0);
    if (!stop.isHeeded() || stop.jumpsAfter()) return;
    addLost(Property::eatenOnGround, Cause::hitStop, "A tap made on the ground during hit-stop never fires.",
            stop.seen);
  }

  /// Presses that were lost before a respawn, or made while it lasted, must not fire after it.
  void tryOldPressesAtRespawn() {
    Probe falling = profile_.spentInAir();
    profile_.tapInAir(falling, profile_.airJumpsEnd ? 3 : 0);
    const int lost = falling.air(profile_.horizon).size();
    Probe dead = profile_.standing().ground(profile_.recovery);
    const int death = dead.size();
    const int revived = dead.ground(profile_.horizon + profile_.latency).size();
    dead.hold(death + 1, profile_.grace());
    const auto check = [&](Probe probe, int first, int end, const char* message) {
      const Probe without = probe.ground(profile_.landLag + profile_.latency + profile_.recovery);
      const std::vector<ProbeResult> seen =
          controller_.observeAll({probe.mark(first, end - first, flag::reset), without});
      const int late = seen[0].jumpsIn(end - 1, probe.size());
      if (late == 0 || seen[1].jumpsIn(end - 1, probe.size()) > 0) return;
      findings_.push_back({Property::stalePress,
                           Cause::respawn,
                           message,
                           seen[0],
                           {"jumps", 0, static_cast<double>(seen[0].jumpCount() - late)}});
    };
    check(falling, lost, lost + 1, "Presses that were lost long before a respawn fire after it.");
    check(dead, death, revived, "A tap made early in a respawn that lasts a second fires when it is over.");
  }

  /// Whether a respawn in mid-jump moves the character, or gives its air jumps back.
  bool showsRespawn() {
    Probe plain = profile_.spentInAir();
    const int reset = plain.size();
    profile_.tapInAir(plain.air(2 + profile_.latency), 1);
    plain.air(profile_.grace());
    const std::vector<ProbeResult> seen = controller_.observeAll({Probe(plain).mark(reset, 1, flag::reset), plain});
    return seen[0].jumps != seen[1].jumps || seen[0].heights != seen[1].heights;
  }

  /// Checks that a respawn forgets a waiting press and coyote time. A controller is faulted only if it shows that it
  /// knows of respawns.
  void tryRespawn() {
    std::optional<ProbeResult> keptPress;
    std::optional<ProbeResult> keptLedge;
    bool forgets = false;
    const auto respawn = [&](WindowKind kind, Probe probe, int frame, std::optional<ProbeResult>& kept) {
      const ProbeResult seen = controller_.observe(probe.mark(frame, 1, flag::reset));
      const std::optional<PressSample> sample = readSample(kind, seen, profile_);
      // A waiting press may also fire at once, as an air jump that the respawn gave back.
      const bool fires = kind == WindowKind::buffer ? seen.jumpsIn(frame, probe.size()) > 0 : sample && sample->fired;
      if (fires) kept = seen;
      forgets = forgets || (sample && !sample->fired);
    };
    if (buffer_.min >= 3) {
      const Probe early = bufferProbe(profile_, {History::walkedOff}, coyote_.max, buffer_.min);
      respawn(WindowKind::buffer, early, early.presses().back() + profile_.latency + 1, keptPress);
    }
    if (coyote_.min >= profile_.latency + 2) {
      const Probe late = coyoteProbe(profile_, {}, coyote_.min);
      respawn(WindowKind::coyote, late, late.presses().front() - 1, keptLedge);
    }
    if ((!keptPress && !keptLedge) || !(forgets || showsRespawn())) return;
    if (keptPress)
      addExtra(Property::stalePress, Cause::respawn, "A respawn does not forget a waiting press, which fires after it.",
               *keptPress);
    // A respawn that only moves the character may have put it on the ground, where a jump is right.
    if (keptLedge && forgets)
      addExtra(Property::extraJump, Cause::respawn,
               "A respawn forgets a waiting press, but not coyote time, which allows a jump in mid-air.", *keptLedge);
  }

  void tryHitch() {
    Probe probe = profile_.standing().ground(profile_.recovery);
    const int press = probe.size();
    probe.ground(profile_.latency + profile_.grace() + 2).hold(press, probe.size());
    probe.at(press).length = std::max(2, framesIn(0.25, profile_.fps));
    const ProbeResult seen = controller_.observe(probe);
    // A game that cannot take so long a step may lose the floor in it.
    if (seen.jumpsIn(press, probe.size()) > 0 || seen.next(false, press) < probe.size()) return;
    addLost(Property::eatenOnGround, Cause::hitch,
            "A press on the ground gives no jump when its frame lasts a quarter of a second.", seen);
  }

  ControllerUnderTest& controller_;
  const ControllerProfile& profile_;
  FrameRange buffer_;
  FrameRange coyote_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> tryInterruptions(ControllerUnderTest& controller, const RateReport& rate) {
  return InterruptionTests(controller, rate).run();
}

}  // namespace feelsim::audit
