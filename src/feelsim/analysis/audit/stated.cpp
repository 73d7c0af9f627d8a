// A value that the user states is a claim about the game. Each gets a script in which it decides a jump.
#include <algorithm>

#include "feelsim/analysis/audit/findings.hpp"
#include "feelsim/analysis/audit/measured_rules.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/settings/setting_value.hpp"

namespace feelsim::audit {
namespace {

/// A script whose jumps from `first` on depend on one stated value.
struct Claim {
  const char* setting;
  Probe probe;
  int first = 0;
  std::string text;  ///< What the script does from there on.
};

/// Returns how many presses test an allowance of jumps: one more than it allows, or 8 if it is unlimited.
int pressesFor(int allowance) { return allowance == unlimited ? 8 : allowance + 1; }

Claim airJumpsClaim(const RateReport& rate, const JumpConfig& stated) {
  ControllerProfile profile = rate.profile;
  const int count = stated.airJumps == unlimited ? pressesFor(unlimited) : stated.airJumps;
  profile.airJumps = 0;
  profile.airJumpGap = std::max(profile.recovery, framesWithin(stated.airJumpDelay, profile.fps) + 2);
  Probe probe = profile.spentInAir();
  const int first = probe.size();
  profile.tapInAir(probe, count);
  return {"airJumps", probe.air(profile.grace()), first,
          counted(static_cast<std::size_t>(count), "press", "presses") + " in the air"};
}

Claim wallJumpsClaim(const RateReport& rate, const JumpConfig& stated) {
  const ControllerProfile& profile = rate.profile;
  Probe probe = profile.spentInAir();
  const int first = probe.size();
  const int count = pressesFor(stated.wallJumps);
  for (int wall = 0; wall < count; ++wall) {
    const int contact = probe.size();
    probe.air(wallContact + profile.recovery).mark(contact, wallContact, flag::wall);
    probe.steer(contact - profile.latency, wallContact + profile.grace(), profile.wallSteer.value_or(0));
    profile.press(probe, contact + wallContact - 1);
  }
  return {"wallJumps", probe, first, counted(static_cast<std::size_t>(count), "press", "presses") + " at a wall"};
}

/// Presses a second time two frames before `time` has passed since a jump. The margin is there because games differ by
/// a frame in how they count.
std::optional<Claim> earlyPressClaim(const char* setting, const ControllerProfile& profile, Duration time,
                                     bool onFloor) {
  const int age = framesWithin(time, profile.fps) - 2 - profile.slack;
  if (age < 2 * (1 + profile.slack)) return std::nullopt;
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  probe.extend(onFloor, age);
  profile.press(probe, jump);
  profile.press(probe, jump + age);
  return Claim{setting, probe, jump + 1 + profile.slack,
               "a second press " + counted(static_cast<std::size_t>(age), "frame") + " after a jump"};
}

std::optional<Claim> requireHoldClaim(const RateReport& rate) {
  if (rate.windows.buffer.frames().min < 2) return std::nullopt;
  const Probe probe = bufferedTapProbe(rate.profile, rate.windows);
  return Claim{"requireHold", probe, probe.presses().back(), "a tap that is let go before a landing"};
}

Claim holdToRepeatClaim(const ControllerProfile& profile) {
  Probe probe = profile.standing();
  const int jump = probe.size() - 1;
  const int landing = probe.air(std::max(profile.horizon, profile.flight)).size();
  profile.press(probe.ground(profile.landLag + 1 + profile.grace()), jump, probe.size() + profile.latency);
  return {"holdToRepeat", probe, landing, "a landing with jump still held"};
}

void checkClaim(ControllerUnderTest& controller, const RateReport& rate, const Claim& claim, Results& results) {
  const Setting& setting = settingNamed(claim.setting);
  const SettingValue value = setting.load(controller.settings());
  MeasuredRules rules(rate, controller.settings());
  for (Settings* settings : {&rules.strict, &rules.lenient}) setting.store(*settings, value);
  const ProbeResult seen = controller.observe(claim.probe);
  const int end = seen.probe.size();
  const FrameRange allowed = rules.jumpsIn(seen, claim.first, end, setting.name == "wallJumps");
  const int made = seen.jumpsIn(claim.first, end);
  // A button that repeats may do so on every frame of the floor.
  if (made >= allowed.min && (made <= allowed.max || setting.name == "holdToRepeat")) return;
  const double before = seen.jumpCount() - made;
  results.add(Finding{made < allowed.min ? Property::missingJump : Property::extraJump,
                      Cause::stated,
                      setting.name + " was stated as " + formatSetting(setting, value) + ", but the game makes " +
                          (made == 0 ? "no jump" : counted(static_cast<std::size_t>(made), "jump")) + " for " +
                          claim.text + '.',
                      seen,
                      {"jumps", before + allowed.min, before + allowed.max},
                      false,
                      setting.name});
}

}  // namespace

void checkStatedValues(ControllerUnderTest& controller, const RateReport& rate, const Options& options,
                       Results& results) {
  const Settings& settings = controller.settings();
  const JumpConfig& stated = settings.controller.rules.jump;
  const ControllerProfile& profile = rate.profile;
  std::vector<std::string> checked{"latency"};
  for (const auto& [name, window] : {std::pair{"buffer", &rate.windows.buffer},
                                     {"coyote", &rate.windows.coyote},
                                     {"wallCoyote", &rate.windows.wall}}) {
    if (window->range()) checked.emplace_back(name);
  }
  std::vector<std::optional<Claim>> claims;
  if (profile.jumps && !profile.airJumpsEnd) checked.emplace_back("airJumps");
  if (profile.jumps && profile.airJumpsEnd) {
    claims = {airJumpsClaim(rate, stated), requireHoldClaim(rate), holdToRepeatClaim(profile),
              earlyPressClaim("takeoffGuard", profile, stated.takeoffGuard, true),
              earlyPressClaim("airJumpDelay", profile, stated.airJumpDelay, false)};
    if (!options.isEngine && !profile.wallRefills) claims.emplace_back(wallJumpsClaim(rate, stated));
  }
  for (const std::optional<Claim>& claim : claims) {
    if (!claim || !isGiven(settings, claim->setting)) continue;
    checkClaim(controller, rate, *claim, results);
    checked.emplace_back(claim->setting);
  }
  std::vector<std::string> left;
  for (const Setting& setting : settingTable()) {
    const std::string name = setting.name.substr(0, setting.name.find('.'));
    const bool isClaim = (setting.stage != Stage::script || name == "queue" || name == "commands") &&
                         !isOneOf(name, {"game", "twin", "player"});
    if (!isClaim || !settings.given[settingIndex(setting)] || std::count(checked.begin(), checked.end(), name) > 0)
      continue;
    left.push_back(name == setting.name ? name : name + ".*");
    checked.push_back(name);
  }
  if (!left.empty() && options.isGame)
    results.unmeasured.push_back("These values were stated, but not checked: " + listOf(left, "and") + '.');
}

}  // namespace feelsim::audit
