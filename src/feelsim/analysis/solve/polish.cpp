#include "feelsim/analysis/solve/hop.hpp"

#include <cmath>
#include <map>

#include "feelsim/analysis/search/random.hpp"
#include "feelsim/world/portable_math.hpp"

namespace feelsim::solve {
namespace {

void dropNeedlessInputs(HopReplay& trial) {
  for (std::size_t i = trial.inputs().size(); i-- > 0;) {
    if (i >= trial.inputs().size()) continue;
    InputEdges fewer = trial.inputs();
    const auto input = fewer.begin() + static_cast<std::ptrdiff_t>(i);
    if (input->frame < trial.hop().begin) break;
    if (input->kind == InputEdge::Kind::release) continue;
    const auto isRelease = [](const InputEdge& other) { return other.kind == InputEdge::Kind::release; };
    const auto release = std::find_if(input, fewer.end(), isRelease);
    if (input->kind == InputEdge::Kind::press && release != fewer.end()) fewer.erase(release);
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    trial.adopt(fewer);
  }
}

bool adoptMoved(HopReplay& trial, std::size_t which, int by) {
  InputEdges inputs = trial.inputs();
  trial.move(inputs, which, by);
  return by != 0 && trial.adopt(inputs);
}

/// As far as the hop itself goes: an input stays out of the one before, and does not linger into the next.
TimingWindow withinHop(const HopReplay& trial, std::size_t which, TimingWindow window) {
  const InputEdge& input = trial.inputs()[which];
  const int left = input.kind == InputEdge::Kind::release ? trial.length() - input.frame - 1 : widestWindow;
  return {std::min(window.early, input.frame - trial.hop().begin), std::min(window.late, left)};
}

/// Puts each input in the middle of its window, which also leaves the others the most room.
void centreInputs(HopReplay& trial, int most) {
  for (std::size_t i = 0; i < trial.timed().size(); ++i) {
    const std::size_t which = trial.timed()[i];
    const TimingWindow whole = trial.estimate(which, most);
    const TimingWindow own = withinHop(trial, which, whole);
    const bool isRelease = trial.inputs()[which].kind == InputEdge::Kind::release;
    adoptMoved(trial, which, std::clamp(((isRelease ? own.late : whole.late) - whole.early) / 2, -own.early, own.late));
  }
}

struct Score {
  int leeway = widestWindow;
  std::size_t worst = 0;  ///< Among the timed inputs.
};

/// Stops at the first window that is no wider than `toBeat`.
Score scoreOf(HopReplay& trial, int toBeat, int enough, std::size_t first = 0) {
  Score score{enough, first};
  const std::size_t count = trial.timed().size();
  for (std::size_t n = 0; n < count && score.leeway > toBeat; ++n) {
    const std::size_t i = (first + n) % count;
    const int width = trial.estimate(trial.timed()[i], score.leeway).width();
    if (width < score.leeway) score = {width, i};
  }
  return score;
}

/// The middle of one window need not be the best for another, so each input is also tried towards its ends.
bool widenWorst(HopReplay& trial, Score& score, int enough) {
  const PadSequence start = trial.hop().pads;
  for (std::size_t i = 0; i < trial.timed().size(); ++i) {
    const std::size_t which = trial.timed()[i];
    const TimingWindow window = withinHop(trial, which, trial.estimate(which));
    for (const int by : {(window.late + 1) / 2, -(window.early + 1) / 2, window.late, -window.early}) {
      if (i == score.worst || !adoptMoved(trial, which, by)) continue;
      const Score moved = scoreOf(trial, score.leeway, enough, score.worst);
      if (moved.leeway > score.leeway) {
        score = moved;
        return true;
      }
      trial.restore(start);
    }
  }
  return false;
}

/// `count` errors in whole frames, in the proportions of a normal spread and in order.
std::vector<int> normalErrors(double spread, int count) {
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
  for (int i = 0; i < count; ++i) {
    const auto place = std::lower_bound(below.begin(), below.end(), total * (i + 0.5) / count);
    errors.push_back(static_cast<int>(place - below.begin()) - reach);
  }
  return errors;
}

}  // namespace

RatedHop bestOf(Simulator& simulator, const std::vector<Hop>& hops, int wanted, int enough) {
  std::optional<HopReplay> best;
  Score score{0, 0};
  for (auto hop = hops.begin(); hop != hops.end() && score.leeway < enough; ++hop) {
    HopReplay trial(simulator, *hop);
    dropNeedlessInputs(trial);
    centreInputs(trial, std::min(enough + 10, widestWindow));
    const Score own = scoreOf(trial, score.leeway, enough);
    if (own.leeway <= score.leeway) continue;
    score = own;
    best = std::move(trial);
  }
  for (int round = 0; round < 6 && score.leeway < wanted && widenWorst(*best, score, enough); ++round) {
  }
  const PadSequence widest = best->hop().pads;
  centreInputs(*best, widestWindow);
  if (scoreOf(*best, score.leeway - 1, score.leeway).leeway < score.leeway) best->restore(widest);
  int leeway = enough;
  for (const std::size_t which : best->timed()) leeway = best->window(which, leeway).width();
  return {best->hop(), leeway};
}

double clearRateOf(HopReplay& trial, double spread) {
  constexpr int tries = 400;
  if (spread < 0.05) return 1;
  std::vector<int> errors = normalErrors(spread, tries);
  std::vector<std::vector<int>> draws(tries);
  std::vector<std::size_t> risky;
  Random random(1);
  for (const std::size_t which : trial.timed()) {
    // A player who sets off from a standstill times the rest by what they see.
    const InputEdge& input = trial.inputs()[which];
    if (input.kind == InputEdge::Kind::turn && trial.isSettledBefore(input.frame)) continue;
    const TimingWindow window = trial.window(which, std::min(widestWindow, 2 * static_cast<int>(5 * spread) + 3));
    if (std::min(window.early, window.late) > 5 * spread) continue;
    risky.push_back(which);
    // Each input gets every error once, in an order of its own.
    for (std::size_t i = errors.size(); i > 0; --i) {
      std::swap(errors[i - 1], errors[static_cast<std::size_t>(random.below(static_cast<int>(i)))]);
      draws[i - 1].push_back(errors[i - 1]);
    }
  }
  std::map<std::vector<int>, int> distinct;
  for (const std::vector<int>& draw : draws) ++distinct[draw];
  int cleared = 0;
  for (const auto& [draw, count] : distinct) {
    InputEdges inputs = trial.inputs();
    for (std::size_t i = 0; i < risky.size(); ++i) trial.move(inputs, risky[i], draw[i]);
    if (trial.works(inputs)) cleared += count;
  }
  return static_cast<double>(cleared) / tries;
}

}  // namespace feelsim::solve
