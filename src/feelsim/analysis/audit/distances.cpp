#include "feelsim/analysis/audit/distances.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "feelsim/analysis/audit/arcs.hpp"
#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/error.hpp"
#include "feelsim/base/number.hpp"

namespace feelsim::audit {
namespace {

struct DistanceRow {
  std::string_view name;
  const char* subject;
  Cause cause;
  double frames;  ///< The tolerance in frames at full speed, since sound games differ in where a phase begins and ends.
};

constexpr std::array<DistanceRow, 5> distanceRows{{
    {"start", "The first third of a second of a run", Cause::run, 1.5},
    {"run", "A second of running", Cause::run, 1.5},
    {"stop", "The slide after letting go", Cause::stop, 1.5},
    {"runningJump", "A running jump", Cause::runningJump, 3.5},
    {"steeredJump", "A jump that is steered from standing", Cause::runningJump, 4},
}};

const DistanceRow& rowOf(DistanceKind kind) { return distanceRows[static_cast<std::size_t>(kind)]; }

Distance distanceOver(const ProbeResult& seen, DistanceKind kind, int first, int end) {
  const auto before = [&](int frame) { return seen.across[static_cast<std::size_t>(frame - 1)]; };
  return {kind, before(end) - before(first), seen.upTo(end)};
}

/// The most by which a distance of a sound game varies between two rates.
double distanceTolerance(const Distances& usual, const Distances& other, DistanceKind kind) {
  double speed = 0;
  double longest = 0;
  for (const Distances* rate : {&usual, &other}) {
    speed = std::max(speed, std::fabs(rate->find(DistanceKind::run)->length));
    longest = std::max(longest, std::fabs(rate->find(kind)->length));
  }
  const double seconds = rowOf(kind).frames / std::min(usual.fps, other.fps) + std::max(usual.lag, other.lag);
  return 0.05 * longest + speed * seconds;
}

/// Returns the range that the scenario's `distance` should be in. That column counts from the script's start, and a
/// wrong run was already wrong before its measured second, so a run's range is taken from the right script.
ExpectedRange expectedDistance(const Distance& right, const Distance& wrong, double margin) {
  const Distance& known = right.kind == DistanceKind::run ? right : wrong;
  const double whole = known.seen.across.back() - known.seen.across.front() - known.length + right.length;
  const double slack = right.kind == DistanceKind::run ? 2 * margin : margin;
  const auto rounded = [](double length) { return std::round(length * 1e3) / 1e3; };
  return {"distance", rounded(whole - slack), rounded(whole + slack)};
}

/// The first two rates between which this distance differs.
std::optional<std::pair<const Distances*, const Distances*>> findDifference(const std::vector<Distances>& rates,
                                                                            DistanceKind kind) {
  for (auto usual = rates.begin(); usual != rates.end(); ++usual) {
    for (auto other = usual + 1; other != rates.end(); ++other) {
      const Distance* right = usual->find(kind);
      const Distance* wrong = other->find(kind);
      if (right == nullptr || wrong == nullptr) continue;
      if (std::fabs(right->length - wrong->length) > distanceTolerance(*usual, *other, kind))
        return std::pair{&*usual, &*other};
    }
  }
  return std::nullopt;
}

std::vector<Probe> distanceProbes(const ControllerProfile& profile, double airTime) {
  const int second = framesIn(1, profile.fps);
  const int flight = framesIn(1.5 * airTime, profile.fps) + profile.latency + profile.grace();
  const int rest = profile.standing().size();
  std::vector<Probe> probes{profile.standing().ground(3 * second).steer(rest, 2 * second, 1)};
  for (const int runUp : {second, 0}) {
    Probe probe = profile.standing().ground(runUp + flight);
    probe.steer(runUp > 0 ? rest : rest + framesIn(0.1, profile.fps), probe.size(), 1).hold(rest + runUp, flight);
    probes.push_back(std::move(probe));
  }
  return probes;
}

Distances readDistances(const std::vector<ProbeResult>& seen, const ControllerProfile& profile, Results& results) {
  using enum DistanceKind;
  const ProbeResult& running = seen.front();
  const int second = framesIn(1, profile.fps);
  const int rest = profile.standing().size();
  Distances distances{profile.fps,
                      (profile.latency + profile.slack) / profile.fps,
                      {distanceOver(running, start, rest, rest + framesIn(1.0 / 3, profile.fps)),
                       distanceOver(running, run, rest + second, rest + 2 * second),
                       distanceOver(running, stop, rest + 2 * second, rest + 3 * second)}};
  for (const auto& [kind, leap] : {std::pair{runningJump, &seen[1]}, {steeredJump, &seen[2]}}) {
    const int press = leap->probe.presses().front();
    const std::optional<Arc> arc = readArc(*leap, profile, ArcKind::standing, press);
    if (!arc || !arc->airTime) {
      results.unmeasured.push_back(rowOf(kind).subject + (" at " + formatRounded(profile.fps, 2)) +
                                   " fps: it did not leave the floor and come back.");
      continue;
    }
    const int jump = arc->seen.jumps.back();
    distances.all.push_back(distanceOver(*leap, kind, jump, jump + static_cast<int>(arc->curve.size())));
  }
  return distances;
}

}  // namespace

std::string_view nameOf(DistanceKind kind) { return rowOf(kind).name; }

const Distance* Distances::find(DistanceKind kind) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Distance& one) { return one.kind == kind; });
  return found == all.end() ? nullptr : &*found;
}

std::vector<Distances> measureDistances(ControllerUnderTest& controller, const std::vector<ControllerProfile>& profiles,
                                        double airTime, Results& results) {
  const auto moves = [](const ProbeResult& seen) {
    return !seen.across.empty() && seen.across.back() != seen.across.front();
  };
  std::vector<std::vector<Probe>> probes;
  probes.reserve(profiles.size());
  for (const ControllerProfile& profile : profiles) probes.push_back(distanceProbes(profile, airTime));
  std::vector<std::vector<ProbeResult>> seen;
  try {
    if (moves(controller.observe(probes.front().front()))) seen = controller.observeGroups(std::move(probes));
  } catch (const Error&) {
    // A driver may refuse a key that it does not know. The drills meet the same refusal, and print it.
    controller.restart();
  }
  if (seen.empty()) results.unmeasured.emplace_back("Distances: the character did not move across with right held.");
  std::vector<Distances> all;
  for (std::size_t i = 0; i < seen.size(); ++i) all.push_back(readDistances(seen[i], profiles[i], results));
  return all;
}

std::optional<Finding> compareDistances(const std::vector<Distances>& rates, bool heightsAgree) {
  using enum DistanceKind;
  // A wrong speed changes every other distance, so only the first that varies is told.
  for (const DistanceKind kind : {run, start, stop, runningJump, steeredJump}) {
    const auto pair = findDifference(rates, kind);
    if (!pair || (rowOf(kind).cause == Cause::runningJump && !heightsAgree)) continue;
    const auto [usual, other] = *pair;
    const auto text = [&](const Distances& rate) {
      return lengthText(rate.find(kind)->length) + " at " + formatRounded(rate.fps, 2) + " fps";
    };
    return Finding{Property::rateDependentDistance, rowOf(kind).cause,
                   rowOf(kind).subject + (" covers " + text(*other)) + ", but " + text(*usual) + '.',
                   other->find(kind)->seen,
                   expectedDistance(*usual->find(kind), *other->find(kind), distanceTolerance(*usual, *other, kind))};
  }
  return std::nullopt;
}

}  // namespace feelsim::audit
