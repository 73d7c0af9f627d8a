// How often a player with imperfect timing gets through a hop.
#include <cmath>
#include <map>

#include "feelsim/analysis/search/random.hpp"
#include "feelsim/analysis/solve/hop.hpp"
#include "feelsim/world/portable_math.hpp"

namespace feelsim::solve {
namespace {

constexpr int tries = 400;

/// Returns a timing error in whole frames for each try. The errors are sorted, and follow a normal distribution.
std::vector<int> normalErrors(double spread) {
  constexpr int parts = 16;
  const int reach = static_cast<int>(5 * spread) + 1;
  std::vector<double> below;
  double total = 0;
  for (int error = -reach; error <= reach; ++error) {
    for (int part = 0; part < parts; ++part) {
      const double z = (error - 0.5 + (part + 0.5) / parts) / spread;
      total += decayFactor(z * z / 2);
    }
    below.push_back(total);
  }
  std::vector<int> errors;
  for (int i = 0; i < tries; ++i) {
    const auto place = std::lower_bound(below.begin(), below.end(), total * (i + 0.5) / tries);
    errors.push_back(static_cast<int>(place - below.begin()) - reach);
  }
  return errors;
}

/// Returns the share of tries that clear the hop. Only the `risky` inputs get errors. Each of them gets every error
/// once, in an order of its own.
double shareCleared(HopReplay& trial, const InputEdges& aims, const std::vector<std::size_t>& risky, double spread) {
  std::vector<int> errors = normalErrors(spread);
  std::vector<std::vector<int>> draws(tries);
  Random random(1);
  for (std::size_t input = 0; input < risky.size(); ++input) {
    for (std::size_t i = errors.size(); i > 0; --i) {
      std::swap(errors[i - 1], errors[static_cast<std::size_t>(random.below(static_cast<int>(i)))]);
      draws[i - 1].push_back(errors[i - 1]);
    }
  }
  std::map<std::vector<int>, int> distinct;
  for (const std::vector<int>& draw : draws) ++distinct[draw];
  int cleared = 0;
  for (const auto& [draw, count] : distinct) {
    InputEdges inputs = aims;
    for (std::size_t i = 0; i < risky.size(); ++i) trial.move(inputs, risky[i], draw[i]);
    if (trial.works(inputs)) cleared += count;
  }
  return static_cast<double>(cleared) / tries;
}

}  // namespace

double clearRateOfWindow(int width, double spread) {
  if (spread < 0.05) return 1;
  const std::vector<int> errors = normalErrors(spread);
  const auto isInside = [&](int error) { return error >= -(width - 1) / 2 && error <= width / 2; };
  return static_cast<double>(std::count_if(errors.begin(), errors.end(), isInside)) / tries;
}

double clearRateOf(HopReplay& trial, double spread) {
  if (spread < 0.05) return 1;
  const int safeWidth = safeWindowFor(spread);
  std::vector<std::size_t> timed;
  for (const std::size_t which : trial.timed()) {
    // A player who sets off from a standstill times the rest by what they see.
    if (!trial.setsOff(which)) timed.push_back(which);
  }
  // The route's own frame may lie at a window's edge, to suit the hop before or after. A player aims at the middle.
  InputEdges aims = trial.inputs();
  double best = 0;
  for (int round = 0; round < 3 && best < 0.995; ++round) {
    InputEdges centred = aims;
    std::vector<std::size_t> risky;
    for (const std::size_t which : timed) {
      const TimingWindow window = trial.windowAmong(aims, which, safeWidth);
      if (std::min(window.early, window.late) <= 4 * spread) risky.push_back(which);
    }
    best = std::max(best, shareCleared(trial, aims, risky, spread));
    bool hasMoved = false;
    for (const std::size_t which : best < 0.995 ? risky : std::vector<std::size_t>{}) {
      const TimingWindow window = trial.windowAmong(centred, which, safeWidth);
      const int by = (window.late - window.early) / 2;
      trial.move(centred, which, by);
      hasMoved = hasMoved || by != 0;
    }
    if (!hasMoved) break;
    aims = std::move(centred);
  }
  return best;
}

}  // namespace feelsim::solve
