#include "feelsim/analysis/solve/comparison.hpp"

namespace feelsim::solve {
namespace {

/// A route is a shortcut if it takes less than this share of the old route's time and of its distance.
constexpr double shortcutShare = 0.75;

/// The gain in leeway, in frames of the slower rate. A window is measured up to a number of frames, which is a shorter
/// time at the faster rate.
double leewayGain(const Route& before, double oldFps, const Route& now, double fps) {
  const double longest = widestWindow / std::max(oldFps, fps);
  return (std::min(now.leeway / fps, longest) - std::min(before.leeway / oldFps, longest)) * std::min(oldFps, fps);
}

}  // namespace

std::string_view nameOf(Change change) {
  constexpr std::array<std::string_view, 6> names{"broken", "unknown", "harder", "opened", "easier", "same"};
  return names[static_cast<std::size_t>(change)];
}

Change SolvedRoom::changeAt(std::size_t pair) const {
  const GoalResult& was = before->pairs[pair];
  const GoalResult& is = now.pairs[pair];
  if (was.verdict == Verdict::gaveUp || is.verdict == Verdict::gaveUp) return Change::unknown;
  if (was.verdict != is.verdict) return is.route ? Change::opened : Change::broken;
  if (!is.route || !was.route) return Change::same;
  const double gain = leewayGain(*was.route, before->fps, *is.route, now.fps);
  const double cleared = is.route->clearRate - was.route->clearRate;
  if (gain < -leewayNoise - 0.001 || cleared < -clearRateNoise) return Change::harder;
  return cleared >= 0 && (gain > leewayNoise + 0.001 || cleared > clearRateNoise) ? Change::easier : Change::same;
}

Change SolvedRoom::change() const { return before && !now.pairs.empty() ? changeAt(tellingPair()) : Change::same; }

bool SolvedRoom::hasShortcutAt(std::size_t pair) const {
  if (!before) return false;
  const std::optional<Sprint>& was = before->pairs[pair].sprint;
  const std::optional<Sprint>& is = now.pairs[pair].sprint;
  return was && is && is->frames / now.fps < shortcutShare * was->frames / before->fps &&
         is->length < shortcutShare * was->length;
}

std::vector<const TrapResult*> SolvedRoom::newTraps() const {
  std::vector<const TrapResult*> fresh;
  if (!before || !before->knowsTraps()) return fresh;
  for (const TrapResult& trap : now.traps) {
    // Traps are matched by overlap, since a platform's ends move when the body's width changes.
    const auto isSame = [&](const TrapResult& old) {
      return old.ground.line.front().x <= trap.ground.line.back().x &&
             trap.ground.line.front().x <= old.ground.line.back().x &&
             std::fabs(old.ground.middle().y - trap.ground.middle().y) < resolveSettings(now.config).body.height;
    };
    if (std::none_of(before->traps.begin(), before->traps.end(), isSame)) fresh.push_back(&trap);
  }
  return fresh;
}

std::vector<std::string> SolvedRoom::alerts() const {
  std::vector<std::string> all;
  for (std::size_t pair = 0; pair < now.pairs.size() && all.empty(); ++pair) {
    if (hasShortcutAt(pair)) all.emplace_back("shortcut");
  }
  if (!newTraps().empty()) all.emplace_back("trap");
  return all;
}

std::size_t SolvedRoom::tellingPair() const {
  auto telling = static_cast<std::size_t>(now.best() - now.pairs.data());
  for (std::size_t pair = 0; before && pair < now.pairs.size(); ++pair) {
    if (changeAt(pair) < changeAt(telling)) telling = pair;
  }
  return telling;
}

}  // namespace feelsim::solve
