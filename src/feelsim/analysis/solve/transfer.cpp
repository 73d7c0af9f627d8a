#include "feelsim/analysis/solve/transfer.hpp"

#include <cmath>
#include <map>

namespace feelsim::solve {
namespace {

/// A hop as it went under the new settings.
struct Transferred {
  std::shared_ptr<const Hop> hop;  ///< Null if the hop failed.
  int lag = 0;                     ///< How many frames the inputs now come later than they did.
};

/// Transfers each hop once, however many routes share it.
class HopTransfer {
 public:
  HopTransfer(const SearchProblem& problem, double fps) : problem_(problem), simulator_(problem), fps_(fps) {}

  Hops transfer(const Hops& route) {
    Hops hops;
    Transferred last;
    for (const auto& old : route) {
      const auto [known, isNew] = done_.try_emplace(old.get());
      if (isNew) known->second = steer(*old, last);
      last = known->second;
      if (!last.hop) return {};
      hops.push_back(last.hop);
    }
    return hops;
  }

 private:
  int newFrame(int oldFrame) const { return static_cast<int>(std::ceil(oldFrame * problem_.fps / fps_ - 1e-6)); }

  /// Plays `old` after `leadIn`. Its inputs come `lag` frames late, and those from the old frame `slipsAt` on come
  /// `slip` frames later still.
  std::shared_ptr<const Hop> play(const Hop& old, const Hop& leadIn, const SearchNode& node, int lag, int slipsAt,
                                  int slip) {
    Hop hop = leadIn;
    hop.target = old.target;
    const int last = static_cast<int>(old.pads.size()) - 1;
    const int slipFrame = newFrame(old.from.frame + slipsAt) + lag + std::min(slip, 0);
    const int end = newFrame(old.from.frame + last) + lag + problem_.framesIn(0.5);
    const auto padOn = [&](int now) {
      const int frame = now - lag - (now >= slipFrame ? slip : 0);
      const int then = static_cast<int>(std::floor(frame * fps_ / problem_.fps + 1e-6)) - old.from.frame;
      return now < problem_.latency ? PadState{} : old.pads[static_cast<std::size_t>(std::clamp(then, 0, last))];
    };
    std::optional<Hop> played = playToTarget(simulator_, std::move(hop), node, end, padOn);
    return played ? std::make_shared<const Hop>(std::move(*played)) : nullptr;
  }

  /// Transfers one hop. If the old timing drifts, tries slipping a frame at each input, and takes the timing that ends
  /// nearest to the old end.
  Transferred steer(const Hop& old, const Transferred& before) {
    const int waited = newFrame(old.begin);
    const Hop leadIn = before.hop
                           ? HopReplay(simulator_, *before.hop).next()
                           : Hop{simulator_.spawn(), PadSequence(static_cast<std::size_t>(waited)), waited, nowhere};
    SearchNode start = leadIn.from;
    for (const PadState pad : leadIn.pads) simulator_.advance(start, pad);
    const auto driftOf = [&](const std::shared_ptr<const Hop>& hop) {
      return !hop ? 1e300 : hop->target >= problem_.firstGoal() ? 0 : withoutNoise(std::fabs(hop->end.x - old.end.x));
    };
    Transferred best{play(old, leadIn, start, before.lag, 0, 0), before.lag};
    const double harmless = 1.5 * problem_.settings.body.runSpeed / problem_.fps;
    if (driftOf(best.hop) <= harmless) return best;
    for (int frame = std::max(old.begin, 1); frame < std::ssize(old.pads); ++frame) {
      if (old.pads[static_cast<std::size_t>(frame)] == old.pads[static_cast<std::size_t>(frame) - 1]) continue;
      for (const int slip : {-1, 1}) {
        const std::shared_ptr<const Hop> hop = play(old, leadIn, start, before.lag, frame, slip);
        if (driftOf(hop) < driftOf(best.hop)) best = {hop, before.lag + slip};
      }
    }
    return best;
  }

  const SearchProblem& problem_;
  Simulator simulator_;
  double fps_;
  std::map<const Hop*, Transferred> done_;
};

}  // namespace

std::vector<Hops> transferRoutes(const SearchProblem& problem, const std::vector<Hops>& routes, double fps) {
  HopTransfer transfer(problem, fps);
  std::vector<Hops> all;
  all.reserve(routes.size());
  for (const Hops& route : routes) all.push_back(transfer.transfer(route));
  return all;
}

}  // namespace feelsim::solve
