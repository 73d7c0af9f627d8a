#include "feelsim/analysis/audit/drill_player.hpp"

#include <algorithm>

namespace feelsim::audit {
namespace {

std::vector<Drill> plainDrills(const RateReport& rate) {
  using enum Takeoff;
  using enum HoldLength;
  std::vector<Drill> drills;
  for (const auto& [takeoff, hold] : {std::pair{standing, full},
                                      {standing, tap},
                                      {standing, half},
                                      {coyote, full},
                                      {coyote, tap},
                                      {buffered, full},
                                      {buffered, tap},
                                      {ledge, full}}) {
    if (canDrill(rate, takeoff, hold)) drills.push_back(makeDrill(rate, takeoff, hold, rate.profile.standing()));
  }
  return drills;
}

/// Reports what went wrong in a plain drill. A jump too many is left to the search, which finds a shorter script.
void reportPlain(const Drill& drill, const Deviation& deviation, const ControllerProfile& profile, Results& results) {
  if (deviation.kind == Deviation::Kind::extraJump ||
      (deviation.kind == Deviation::Kind::lostAirJump && profile.airJumps == 0))
    return;
  if (deviation.kind == Deviation::Kind::lostJump) {
    results.unmeasured.push_back("What follows " + drill.name() + ": that jump did not fire this time.");
    return;
  }
  const bool isTap = drill.hold != HoldLength::full;
  const Cause cause = drill.takeoff == Takeoff::ledge      ? Cause::ledge
                      : drill.takeoff == Takeoff::standing ? (isTap ? Cause::tap : Cause::held)
                      : drill.takeoff == Takeoff::coyote   ? Cause::coyote
                                                           : Cause::buffer;
  // If a jump from standing already loses the air jump, the other take-offs lose it too and are not reported again.
  const Cause general = isTap ? Cause::tap : Cause::held;
  if (drill.takeoff != Takeoff::ledge && results.has(Property::missingJump, general)) return;
  const bool mayBeMeant = cause == Cause::ledge;
  results.add(Finding{Property::missingJump, cause,
                      "After " + drill.name() + ", " + deviation.text + ", though " +
                          (profile.firstHold > 1 ? "a held jump" : "a tap") + " from standing keeps " +
                          (profile.airJumps > 1 ? "all." : "it.") +
                          (mayBeMeant ? " That is right if only a jump is meant to allow another." : ""),
                      deviation.seen, deviation.expected, mayBeMeant});
}

/// Presses for an air jump on each frame around the apex. A game may bar air jumps early or late in a flight, but a gap
/// in the middle is a fault.
void tryAirJumpMoments(const DrillPlayer& player, int moments, Results& results) {
  const ControllerProfile& profile = player.rate().profile;
  if (profile.airJumps == 0 || profile.slack > 0) return;
  const Drill& drill = player.drills().front();
  const int earliest = drill.launch + 3 + player.rate().windows.coyote.frames().max;
  std::vector<Probe> probes;
  for (int frame = std::max(earliest, drill.apex - 4 * moments); frame < drill.apex + moments + 2; ++frame) {
    Probe probe = drill.probe;
    probe.frames.resize(static_cast<std::size_t>(frame) + 1);
    probe.at(frame - 1).held = false;
    probes.push_back(probe.hold(frame, 1).air(profile.latency + profile.grace()));
  }
  const std::vector<ProbeResult> seen = player.controller().observeAll(std::move(probes));
  const auto fires = [](const ProbeResult& one) { return one.jumpCount() > 1; };
  const auto lost = std::find_if_not(std::find_if(seen.begin(), seen.end(), fires), seen.end(), fires);
  if (std::none_of(lost, seen.end(), fires)) return;
  results.add(Finding{Property::missingJump,
                      Cause::airJumps,
                      "The press on frame " + std::to_string(lost->probe.presses().back()) +
                          " gives no air jump, though a press a little earlier or later does.",
                      *lost,
                      {"jumps", 2, 2}});
}

}  // namespace

Finding Difference::finding(Property property, Cause cause, bool isNote, const std::string& remark) const {
  const bool namesDrill = !deviation.isOfHeight() && variation.drill.takeoff != Takeoff::standing;
  return {deviation.kind == Deviation::Kind::extraJump ? Property::extraJump : property,
          cause,
          variation.text + ", " + deviation.text + '.' +
              (namesDrill ? " The script is " + variation.drill.name() + '.' : "") + remark,
          deviation.seen,
          deviation.expected,
          isNote};
}

DrillPlayer::DrillPlayer(ControllerUnderTest& controller, const RateReport& rate, Results& results)
    : controller_(controller), rate_(rate), judge_(controller, rate) {
  const std::vector<Drill> all = plainDrills(rate);
  std::vector<Probe> probes;
  probes.reserve(all.size());
  for (const Drill& drill : all) probes.push_back(drill.probe);
  const std::vector<ProbeResult> seen = controller.observeAll(std::move(probes));
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const std::optional<Deviation> deviation = judge_.judge(all[i], seen[i], std::nullopt)) {
      // A buffered jump follows a whole flight, which may be the cause. The histories then report it.
      if (all[i].takeoff == Takeoff::buffered && !drills_.empty() &&
          !play({after(afterAirJumps(rate), drills_.front())}).empty())
        continue;
      reportPlain(all[i], *deviation, rate.profile, results);
    } else {
      drills_.push_back(all[i]);
      arcs_[{all[i].takeoff, all[i].hold}] = judge_.arcOf(all[i], seen[i]);
    }
  }
  if (!drills_.empty() && drills_.front().takeoff != Takeoff::standing) drills_.clear();
}

std::vector<Difference> DrillPlayer::play(const std::vector<Variation>& variations) const {
  std::vector<Probe> probes;
  probes.reserve(variations.size());
  for (const Variation& variation : variations) probes.push_back(variation.drill.probe);
  const std::vector<ProbeResult> seen = controller_.observeAll(std::move(probes));
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Drill& drill = variations[i].drill;
    if (std::optional<Deviation> deviation = judge_.judge(drill, seen[i], arcs_.at({drill.takeoff, drill.hold})))
      differences.push_back({variations[i], std::move(*deviation)});
  }
  return differences;
}

Variation DrillPlayer::after(const Past& past, const Drill& drill) const {
  return {makeDrill(rate_, drill.takeoff, drill.hold, past.probe), past.text};
}

void tryHistories(const DrillPlayer& player, bool hasFields, int moments, Results& results) {
  tryAirJumpMoments(player, moments, results);
  std::vector<Variation> variations;
  for (const Past& past : plainHistories(player.rate(), hasFields)) {
    for (const Drill& drill : player.drills()) {
      if (drill.hold != HoldLength::tap) variations.push_back(player.after(past, drill));
    }
  }
  for (const Difference& difference : player.play(variations)) {
    const Property property = difference.deviation.isOfHeight() ? Property::unevenHeight : Property::missingJump;
    results.add(difference.finding(property, Cause::history, false));
  }
}

}  // namespace feelsim::audit
