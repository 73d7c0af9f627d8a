#include "feelsim/analysis/audit/audit.hpp"
#include "feelsim/base/text.hpp"
#include "support/body_game.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

audit::Report auditGame(BodyGame game, std::vector<std::string> accepted = {}) {
  audit::Options plan;
  plan.effort = audit::Effort::quick;
  plan.accepted = std::move(accepted);
  return audit::auditController(game, {}, plan);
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
  return value >= finding.expected.min && value <= finding.expected.max;
}

TEST_CASE("a sound game on a fixed tick is measured at that tick, told or not", "[analysis][audit]") {
  BodyGame game;
  game.tickRate = GENERATE(30, 50, 60, 120);
  game.tellsTickRate = GENERATE(false, true);
  game.heedsFlags = GENERATE(false, true);
  CAPTURE(game.tickRate, game.tellsTickRate, game.heedsFlags);
  const audit::Report report = auditGame(game);
  CHECK(namesOf(report.findings).empty());
  CHECK(namesOf(report.notes).empty());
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

TEST_CASE("air jumps are counted, and hide neither the windows nor an unspent coyote time", "[analysis][audit]") {
  BodyGame game;
  game.airJumps = GENERATE(1, 2);
  game.keepsCoyoteAfterJump = GENERATE(false, true);
  const audit::Report report = auditGame(game);
  CHECK(report.airJumps == game.airJumps);
  CHECK(namesOf(report.notes) == "air-jump-air-jumps");
  CHECK(namesOf(report.findings) == (game.keepsCoyoteAfterJump ? "extra-jump-after-take-off" : ""));
  if (!game.keepsCoyoteAfterJump) CHECK(report.rates[1].windows.coyote.range() == audit::FrameRange{6, 6});
}

TEST_CASE("a fault at a mid-air spawn is a note, and each fault's script ignores the other", "[analysis][audit]") {
  BodyGame game;
  game.spawnsWithGround = game.keepsCoyoteAfterJump = true;
  const audit::Report report = auditGame(game);
  REQUIRE(namesOf(report.findings) == "extra-jump-after-take-off");
  REQUIRE(namesOf(report.notes) == "extra-jump-spawn");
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
  CHECK(namesOf(report.notes) == "long-coyote-coyote");
  CHECK(report.rates[1].windows.coyote.range() == audit::FrameRange{60, 60});
}

TEST_CASE("a finding is accepted by its property or by its cause, and no other with it", "[analysis][audit]") {
  BodyGame game;
  game.addsJumpToFall = game.cutsOnlyOnRelease = true;
  CHECK(namesOf(auditGame(game).findings) == "uneven-height-coyote uneven-height-buffered-tap");
  CHECK(namesOf(auditGame(game, {"uneven-height-coyote"}).findings) == "uneven-height-buffered-tap");
  CHECK(namesOf(auditGame(game, {"uneven-height"}).notes) == "uneven-height-coyote uneven-height-buffered-tap");
}

}  // namespace
}  // namespace feelsim::test
