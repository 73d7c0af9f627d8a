// The slowest of these carry no folder tag, which keeps them out of the sanitized build.
#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/base/text.hpp"
#include "support/body_game.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

audit::Report auditGame(BodyGame game, std::vector<std::string> accepted = {}, const Settings& settings = {}) {
  audit::Options plan;
  plan.effort = audit::Effort::quick;
  plan.isGame = true;
  plan.accepted = std::move(accepted);
  return audit::auditController(game, settings, plan);
}

std::string namesOf(const std::vector<audit::Finding>& findings) {
  std::vector<std::string> names;
  names.reserve(findings.size());
  for (const audit::Finding& finding : findings) names.push_back(finding.fullName());
  return join(names, " ");
}

bool passes(BodyGame game, const audit::Finding& finding) {
  const Outcome outcome = game.run({std::make_shared<const Script>(finding.seen.probe.script()), {}});
  auto value = static_cast<double>(outcome.jumps.size());
  if (finding.expected.column == "lastJumpAt") value = outcome.jumps.empty() ? -1.0 : outcome.jumps.back().frame;
  if (finding.expected.column == "lastJumpHeight") value = outcome.metrics.body.value().lastJumpHeight;
  if (finding.expected.column == "distance") value = outcome.metrics.body.value().distance;
  if (finding.expected.column == "apex") value = outcome.metrics.body.value().apex;
  return value >= finding.expected.min && value <= finding.expected.max;
}

TEST_CASE("a sound game on a fixed tick is measured at that tick, told or not", "[audit]") {
  BodyGame game;
  game.tickRate = GENERATE(30, 50, 60, 120);
  game.tellsTickRate = GENERATE(false, true);
  game.heedsFlags = GENERATE(false, true);
  CAPTURE(game.tickRate, game.tellsTickRate, game.heedsFlags);
  const audit::Report report = auditGame(game);
  CHECK(namesOf(report.findings).empty());
  CHECK(namesOf(report.notes) == "disturbed-jump-action-dash");
  REQUIRE(report.rates.size() == 1);
  CHECK(report.rates[0].profile.fps == game.tickRate);
  const int ticks = static_cast<int>(game.tickRate / 10);
  CHECK(report.rates[0].windows.buffer.range() == audit::FrameRange{ticks, ticks});
  CHECK(report.rates[0].windows.coyote.range() == audit::FrameRange{ticks, ticks});
}

TEST_CASE("a sound game's five jumps are measured at each rate", "[analysis][audit]") {
  const audit::Report report = auditGame({});
  CHECK(namesOf(report.findings).empty());
  REQUIRE(report.rates.size() == 3);
  for (const audit::RateReport& rate : report.rates) {
    REQUIRE(rate.arcs.size() == 5);
    for (const audit::Arc& arc : rate.arcs) {
      // One frame at 500, and then half of the speed that is left.
      const double left = 500 - 1250 / rate.profile.fps;
      const double tap = 100 - left * left / 2500 * 0.75;
      const bool isTap = arc.kind == audit::ArcKind::tap || arc.kind == audit::ArcKind::bufferedTap;
      CHECK(arc.height == Approx(isTap ? tap : 100).margin(0.2));
      if (!isTap) CHECK(arc.airTime.value() == Approx(0.8).margin(1 / rate.profile.fps));
    }
  }
}

TEST_CASE("each planted fault is found alone, and its script passes once it is mended", "[analysis][audit]") {
  const auto [fault, tickRate, name] = GENERATE(table<bool BodyGame::*, double, std::string>({
      {&BodyGame::dropsPressBetweenTicks, 50, "eaten-on-ground-between-ticks"},
      {&BodyGame::addsJumpToFall, 0, "uneven-height-coyote"},
      {&BodyGame::cutsOnlyOnRelease, 60, "uneven-height-buffered-tap"},
      {&BodyGame::pullsByFrame, 0, "rate-dependent-height-standing"},
      {&BodyGame::keepsCoyoteAfterJump, 50, "extra-jump-after-take-off"},
      {&BodyGame::takesPressInPause, 0, "stale-press-pause"},
      {&BodyGame::dropsPressInHitStop, 0, "eaten-on-ground-hit-stop"},
      {&BodyGame::keepsPressOnRespawn, 0, "stale-press-respawn"},
      {&BodyGame::keepsWallAfterJump, 0, "extra-jump-wall"},
      {&BodyGame::expiresBeforeLooking, 0, "eaten-on-ground-hitch"},
  }));
  CAPTURE(name);
  BodyGame mended;
  mended.tickRate = tickRate;
  mended.heedsFlags = tickRate == 0;
  BodyGame game = mended;
  game.*fault = true;
  const audit::Report report = auditGame(game);
  REQUIRE(namesOf(report.findings) == name);
  CHECK_FALSE(passes(game, report.findings[0]));
  CHECK(passes(mended, report.findings[0]));
}

/// A game with a twist, and the air jumps that it needs to show it.
BodyGame twisted(Twist twist, int airJumps) {
  BodyGame game;
  game.heedsFlags = true;
  game.twist = twist;
  game.airJumps = airJumps;
  return game;
}

TEST_CASE("a fault that needs another key, a history or a rate is found alone, and its mended twin is clean",
          "[audit]") {
  using enum Twist;
  const auto [twist, airJumps, name] = GENERATE(table<Twist, int, std::string>({
      {steeringEndsRise, 0, "disturbed-jump-steering"},
      {steeringEatsPress, 0, "disturbed-jump-steering"},
      {turningSpendsAirJump, 1, "disturbed-jump-steering"},
      {runningLowersJump, 0, "disturbed-jump-steering"},
      {dashRefillsAirJumps, 1, "extra-jump-action-dash"},
      {dashShutsOutJump, 0, "disturbed-jump-action-dash"},
      {dashLeavesLowGravity, 0, "disturbed-jump-action-dash"},
      {wallEndsRise, 0, "disturbed-jump-wall"},
      {releaseCutsSpring, 1, "disturbed-jump-spring"},
      {jumpReplacesSpring, 0, "disturbed-jump-spring"},
      {holeInCoyote, 0, "missing-jump-coyote"},
      {holeInBuffer, 1, "missing-jump-buffer"},
      {holeAtApex, 1, "missing-jump-air-jumps"},
      {tapLosesAirJumps, 1, "missing-jump-tap"},
      {holdLosesAirJumps, 1, "missing-jump-held"},
      {bufferLosesAirJumps, 2, "missing-jump-buffer"},
      {landingKeepsAirJumpsSpent, 1, "missing-jump-history"},
      {landingKeepsHeavyFall, 0, "uneven-height-history"},
      {snapsToFloor, 0, "rate-dependent-height-standing"},
      {lateReleaseBoosts, 0, "uneven-height-held"},
      {runsByFrame, 0, "rate-dependent-distance-run"},
      {slidesByFrame, 0, "rate-dependent-distance-stop"},
      {drainsInAirByFrame, 0, "rate-dependent-distance-running-jump"},
      {owesLostPresses, 0, "stale-press-respawn"},
      {takesPressWhileDead, 0, "stale-press-respawn"},
  }));
  CAPTURE(twist, name);
  const audit::Report report = auditGame(twisted(twist, airJumps));
  REQUIRE(namesOf(report.findings) == name);
  CAPTURE(report.findings[0].message);
  CHECK_FALSE(passes(twisted(twist, airJumps), report.findings[0]));
  CHECK(passes(twisted(none, airJumps), report.findings[0]));
}

TEST_CASE("what a designer may have meant is a note", "[audit]") {
  using enum Twist;
  const auto [twist, note] = GENERATE(table<Twist, std::string>({
      {none, "With dash tapped 2 frames into the rise, a held jump rises"},
      {runningRaisesJump, "meant to grow with the run"},
      {dashRefillsOnce, "gives a jump too many"},
      {dashSpendsAirJump, "With dash tapped"},
      {dashBlocksJump, "With dash tapped"},
      {dashIsMode, "With dash tapped"},
      {wallRefillsAirJumps, "a wall is meant to give jumps back"},
      {ledgeLosesAirJumps, "After walking off a ledge, the air jump is gone"},
  }));
  CAPTURE(twist);
  const audit::Report report = auditGame(twisted(twist, GENERATE(1, 2)));
  CHECK(namesOf(report.findings).empty());
  std::string notes;
  for (const audit::Finding& finding : report.notes) notes += finding.message;
  if (report.airJumps == 1) CHECK_THAT(notes, contains(note));
  CHECK(report.keys == std::vector<std::string>{"left", "right", "dash"});
}

TEST_CASE("coyote time that only a run gives is measured at a run", "[audit]") {
  const auto [tickRate, airJumps] = GENERATE(table<double, int>({{0, 0}, {0, 1}, {60, 0}}));
  CAPTURE(tickRate, airJumps);
  BodyGame game = twisted(Twist::onlyRunGivesCoyote, airJumps);
  game.tickRate = tickRate;
  const audit::Report report = auditGame(game);
  CHECK(namesOf(report.findings).empty());
  for (const audit::RateReport& rate : report.rates) {
    const int frames = static_cast<int>(rate.profile.fps / 10);
    CHECK(rate.windows.coyote.range() == audit::FrameRange{frames, frames});
  }
  REQUIRE_THAT(namesOf(report.notes), startsWith("unstable-window-standing "));
  CHECK_FALSE(passes(game, report.notes[0]));
  CHECK(passes(twisted(Twist::none, airJumps), report.notes[0]));
  CHECK_THAT(join(report.unmeasured, " "), startsWith("The height of a jump in coyote time"));
}

TEST_CASE("the script of an unstable window keeps the earlier play that its message names", "[audit]") {
  const audit::Report report = auditGame(twisted(Twist::onlyFirstRestGivesCoyote, 0));
  REQUIRE_THAT(namesOf(report.findings), startsWith("unstable-window-coyote"));
  // A single frame of ground after the spawn would lose the press too, but it has no landing.
  const audit::ProbeResult& seen = report.findings[0].seen;
  CHECK(seen.next(true, seen.next(false, 0)) < seen.probe.size());
}

TEST_CASE("a press that outlives a respawn is found though it fires as an air jump", "[audit]") {
  BodyGame game = twisted(Twist::none, 1);
  game.keepsPressOnRespawn = true;
  CHECK(namesOf(auditGame(game).findings) == "stale-press-respawn");
}

TEST_CASE("a key that jumps or crashes the game is left out, and named", "[analysis][audit]") {
  const auto [twist, why] =
      GENERATE(table<Twist, std::string>({{Twist::dashIsJump, "the character jumps for that key too."},
                                          {Twist::dashCrashes, "the game failed. --driver: no such key"}}));
  const audit::Report report = auditGame(twisted(twist, 1));
  CHECK(namesOf(report.findings).empty());
  CHECK(report.unmeasured == std::vector{"Jumps with dash: " + why});
  CHECK(report.keys == std::vector<std::string>{"left", "right"});
}

TEST_CASE("a hole does not shorten its window, and a jump that never rises keeps its row", "[analysis][audit]") {
  CHECK(auditGame(twisted(Twist::holeInCoyote, 0)).rates[1].windows.coyote.range() == audit::FrameRange{6, 6});
  const audit::Report report = auditGame(twisted(Twist::snapsToFloor, 0));
  CHECK(report.rates.size() == 3);
  REQUIRE(report.motionRates.size() == 1);
  CHECK(report.motionRates[0].profile.fps == 360);
  CHECK(report.motionRates[0].arcs.at(0).height == 0);
}

TEST_CASE("every stated value is checked, or else named", "[audit]") {
  const auto [twist, sets, found, unchecked] = GENERATE(table<Twist, std::string, std::string, std::string>({
      {Twist::none, "wallJumps=unlimited wallCoyote=0.1 airJumps=1 requireHold=false holdToRepeat=false", "", ""},
      {Twist::noWallCoyote, "wallJumps=unlimited wallCoyote=0.1", "wrong-window-wall", ""},
      {Twist::none, "wallJumps=2", "extra-jump-stated-wallJumps", ""},
      {Twist::none, "airJumps=2", "missing-jump-stated-airJumps", ""},
      {Twist::none, "requireHold=true", "extra-jump-stated-requireHold", ""},
      {Twist::none, "holdToRepeat=true", "missing-jump-stated-holdToRepeat", ""},
      {Twist::none, "airJumpDelay=0.3", "extra-jump-stated-airJumpDelay", ""},
      {Twist::dashRefillsOnce, "airJumps=1", "extra-jump-action-dash", ""},
      {Twist::none, "jumpOrder=airFirst queue.window=3f body.gravity=9", "", "jumpOrder, queue.* and body.*"},
  }));
  CAPTURE(sets);
  Warnings warnings;
  Assignments stated;
  for (const std::string_view set : split(sets, " "))
    stated.push_back(parseAssignment(split(set, "=")[0], split(set, "=")[1], "test", warnings));
  const audit::Report report = auditGame(twisted(twist, 1), {}, resolveSettings(stated));
  CHECK(namesOf(report.findings) == found);
  CHECK(join(report.unmeasured, " ") ==
        (unchecked.empty() ? "" : "These values were stated, but not checked: " + unchecked + '.'));
}

TEST_CASE("air jumps are counted, and hide neither the windows nor an unspent coyote time", "[audit]") {
  BodyGame game;
  game.airJumps = GENERATE(1, 2);
  game.keepsCoyoteAfterJump = GENERATE(false, true);
  const audit::Report report = auditGame(game);
  CHECK(report.airJumps == game.airJumps);
  CHECK(namesOf(report.notes) == "disturbed-jump-action-dash air-jump-air-jumps");
  CHECK(namesOf(report.findings) == (game.keepsCoyoteAfterJump ? "extra-jump-after-take-off" : ""));
  if (!game.keepsCoyoteAfterJump) CHECK(report.rates[1].windows.coyote.range() == audit::FrameRange{6, 6});
}

TEST_CASE("a fault at a mid-air spawn is a note, and each fault's script ignores the other", "[analysis][audit]") {
  BodyGame game;
  game.spawnsWithGround = game.keepsCoyoteAfterJump = true;
  const audit::Report report = auditGame(game);
  REQUIRE(namesOf(report.findings) == "extra-jump-after-take-off");
  REQUIRE(namesOf(report.notes) == "extra-jump-spawn disturbed-jump-action-dash");
  BodyGame half = game;
  half.keepsCoyoteAfterJump = false;
  CHECK(passes(half, report.findings[0]));
  CHECK_FALSE(passes(half, report.notes[0]));
}

TEST_CASE("a coyote time of a second is a note", "[analysis][audit]") {
  BodyGame game;
  game.coyote = 1;
  const audit::Report report = auditGame(game);
  CHECK(namesOf(report.findings).empty());
  CHECK(namesOf(report.notes) == "disturbed-jump-action-dash long-coyote-coyote");
  CHECK(report.rates[1].windows.coyote.range() == audit::FrameRange{60, 60});
}

TEST_CASE("a finding is accepted by its property or by its cause, and no other with it", "[analysis][audit]") {
  BodyGame game;
  game.addsJumpToFall = game.cutsOnlyOnRelease = true;
  CHECK(namesOf(auditGame(game).findings) == "uneven-height-coyote uneven-height-buffered-tap");
  CHECK(namesOf(auditGame(game, {"uneven-height-coyote"}).findings) == "uneven-height-buffered-tap");
  CHECK(namesOf(auditGame(game, {"uneven-height"}).notes) ==
        "uneven-height-coyote uneven-height-buffered-tap disturbed-jump-action-dash");
}

}  // namespace
}  // namespace feelsim::test
