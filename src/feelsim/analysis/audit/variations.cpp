#include "feelsim/analysis/audit/variations.hpp"

#include <array>

#include "feelsim/analysis/audit/messages.hpp"

namespace feelsim::audit {
namespace {

/// A stretch of a drill over which a disturber is on.
struct Stretch {
  int first = 0;
  int count = 0;
  std::string text;
};

std::string flightText(const Drill& drill, int frame) {
  return frame < drill.apex ? framesText(frame - drill.launch) + " into the rise"
                            : framesText(frame - drill.launch) + " after the take-off, in the fall";
}

std::vector<Stretch> stretchesOfHeldJump(const Drill& drill, int tap, int inFlight) {
  const int rise = drill.apex - drill.launch;
  const int middle = drill.launch + std::max(rise / 3, 1);
  const int fall = drill.release + 2;
  std::vector<Stretch> all;
  for (int i = 0, last = 0; i < inFlight; ++i) {
    const int frame = drill.launch + 2 + i * rise / inFlight;
    if (std::exchange(last, frame) != frame) all.push_back({frame, tap, flightText(drill, frame)});
  }
  all.insert(all.end(), {{drill.press, tap, "on the frame of the jump press"},
                         {drill.press - 2, tap, "2 frames before the jump press"},
                         {drill.start, tap, framesText(drill.press - drill.start) + " before the jump press"},
                         {drill.start, fall - drill.start, "from before the jump to its top"},
                         {drill.start, middle - drill.start, "from before the jump until " + flightText(drill, middle)},
                         {middle, fall - middle, "from " + flightText(drill, middle)},
                         {fall, tap, flightText(drill, fall)},
                         {drill.spent, tap, "when no jump is left"}});
  return all;
}

std::vector<Stretch> stretchesOf(const Drill& drill, int tap, int inFlight) {
  if (drill.hold == HoldLength::half) return {{drill.release, tap, "as jump is let go"}};
  if (drill.takeoff == Takeoff::standing) return stretchesOfHeldJump(drill, tap, inFlight);
  const Stretch throughout{drill.start, drill.launch + 2 - drill.start, "up to the take-off"};
  if (drill.takeoff == Takeoff::coyote) return {throughout, {drill.press - 1, tap, "between the ledge and the press"}};
  return {throughout,
          {drill.press + 1, tap, "while the press waits for the landing"},
          {drill.launch, tap, "on the frame of the landing"}};
}

/// Takes a script that ends in the air down to the ground, with no press still waiting.
Probe landed(Probe probe, const ControllerProfile& profile, int rest) {
  return probe.air(std::max(profile.recovery, profile.flight)).ground(profile.landLag + rest);
}

}  // namespace

void Disturber::apply(Probe& probe, int first, int count) const {
  probe.mark(first, count, flags);
  if (steer != 0) probe.steer(first, count, steer);
  if (!key.empty()) probe.act(first, count, key);
}

std::string Disturber::name() const {
  const std::string way = steer < 0 ? "left" : "right";
  if (flags != 0) return steer == 0 ? "a wall touched" : way + " held against a wall";
  return key.empty() ? way : key;
}

int tapLength(const ControllerProfile& profile) { return std::max(framesIn(0.05, profile.fps), 1 + profile.slack); }

std::vector<Variation> disturb(const Drill& drill, const Disturber& disturber, const ControllerProfile& profile,
                               int inFlight) {
  const int tap = tapLength(profile);
  std::vector<Variation> all;
  for (const auto& [first, count, when] : stretchesOf(drill, tap, inFlight)) {
    const char* verb = disturber.flags != 0 ? " " : count == tap ? " tapped " : " held ";
    const Onset onset = first < drill.press    ? Onset::beforePress
                        : first == drill.press ? Onset::withPress
                                               : Onset::afterPress;
    Variation& variation = all.emplace_back(Variation{drill, "With " + disturber.name() + verb + when, onset});
    disturber.apply(variation.drill.probe, first, count);
  }
  if (disturber.steer == 0 || disturber.flags != 0 || drill.takeoff != Takeoff::standing ||
      drill.hold != HoldLength::full)
    return all;
  const int turn = drill.launch + 3;
  Variation& turning = all.emplace_back(Variation{drill, "With a turn " + flightText(drill, turn), Onset::beforePress});
  turning.drill.probe.steer(drill.start, turn - drill.start, disturber.steer)
      .steer(turn, drill.probe.size(), -disturber.steer);
  return all;
}

Past afterAirJumps(const RateReport& rate) {
  return {landed(rate.profile.spentInAir(), rate.profile, rate.profile.horizon), "After every air jump and a landing"};
}

std::vector<Past> plainHistories(const RateReport& rate, bool hasFields) {
  const ControllerProfile& profile = rate.profile;
  const int rise = rate.riseFrames();
  std::vector<Past> all;
  const auto add = [&](Probe probe, const char* text) {
    all.push_back({landed(std::move(probe), profile, profile.horizon), text});
  };
  add(profile.jumping(1, 1), "After a tap and a landing");
  add(profile.jumping(rise + 3, rise + 3), "After a held jump and a landing");
  add(profile.standing().air(profile.horizon), "After a fall from a ledge");
  if (profile.airJumps > 0) all.push_back(afterAirJumps(rate));
  if (!hasFields) return all;
  for (const auto& [flags, text] : {std::pair{flag::reset, "After a respawn in mid-air and a landing"},
                                    {flag::wall, "After a wall and a landing"},
                                    {flag::bounce, "After a spring and a landing"}}) {
    Probe probe = profile.jumping(rise / 2 + 3, rise / 2 + 3);
    probe.mark(probe.size() - 3, flags == flag::wall ? wallContact : 1, flags);
    add(probe.air(flags == flag::bounce ? 2 * profile.horizon : 0), text);
  }
  return all;
}

Past actionHistory(const RateReport& rate, const std::string& key, ActionMoment moment, int times, double seconds) {
  const ControllerProfile& profile = rate.profile;
  const int rise = rate.riseFrames();
  const int tap = tapLength(profile);
  Probe probe = moment == ActionMoment::standing ? profile.standing()
                : moment == ActionMoment::rising ? profile.jumping(rise, 2 + rise / 3)
                                                 : profile.jumping(rise, rise + 6);
  const int first = probe.size();
  probe.extend(moment == ActionMoment::standing, tap).act(first, tap, key);
  // A fall's landing comes at once, to cut the action short.
  if (moment == ActionMoment::rising) probe = landed(std::move(probe), profile, 0);
  for (int again = 1; again < times; ++again)
    probe.ground(framesIn(2, profile.fps) + tap).act(probe.size() - tap, tap, key);
  constexpr std::array<const char*, 3> places{" on the ground", " in a rise", " just before a landing"};
  return {probe.ground(profile.landLag + framesIn(seconds, profile.fps)),
          "Long after " + key + " was tapped" + places[static_cast<std::size_t>(moment)]};
}

}  // namespace feelsim::audit
