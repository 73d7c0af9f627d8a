// Turns a hop that a search stumbled on into the most forgiving one near it.
#include "feelsim/analysis/solve/hop.hpp"

namespace feelsim::solve {
namespace {

/// Returns `inputs` without input `which`. Removing a press also removes its release.
InputEdges without(InputEdges inputs, std::size_t which) {
  const auto input = inputs.begin() + static_cast<std::ptrdiff_t>(which);
  const auto isRelease = [](const InputEdge& other) { return other.kind == InputEdge::Kind::release; };
  const auto release = std::find_if(input, inputs.end(), isRelease);
  if (input->kind == InputEdge::Kind::press && release != inputs.end()) inputs.erase(release);
  inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(which));
  return inputs;
}

void dropNeedlessInputs(HopReplay& trial) {
  for (std::size_t i = trial.inputs().size(); i-- > 0;) {
    if (i >= trial.inputs().size()) continue;
    if (trial.inputs()[i].frame < trial.hop().begin) break;
    if (trial.inputs()[i].kind != InputEdge::Kind::release) trial.adopt(without(trial.inputs(), i));
  }
}

std::vector<std::pair<double, double>> pathOf(const HopReplay& trial) {
  std::vector<std::pair<double, double>> path;
  for (int frame = trial.hop().begin; frame <= trial.length(); ++frame)
    path.emplace_back(trial.before(frame).body().position.x, trial.before(frame).body().position.y);
  return path;
}

/// Moving a press can take it to where it does nothing, as onto a spring. Drops each press without which the body goes
/// the very same way, and returns whether there was one.
bool dropIdlePresses(HopReplay& trial) {
  bool hasDropped = false;
  for (std::size_t i = trial.inputs().size(); i-- > 0;) {
    if (i >= trial.inputs().size()) continue;
    const InputEdge input = trial.inputs()[i];
    if (input.frame < trial.hop().begin) break;
    if (input.kind != InputEdge::Kind::press && input.kind != InputEdge::Kind::dash) continue;
    const PadSequence pads = trial.hop().pads;
    const auto path = pathOf(trial);
    if (!trial.adopt(without(trial.inputs(), i))) continue;
    if (pathOf(trial) == path) {
      hasDropped = true;
    } else {
      trial.restore(pads);
    }
  }
  return hasDropped;
}

bool adoptMoved(HopReplay& trial, std::size_t which, int by) {
  InputEdges inputs = trial.inputs();
  trial.move(inputs, which, by);
  return by != 0 && trial.adopt(inputs);
}

/// Lengthens each short standstill by delaying the rest of the hop. An input from a standstill can only be as early as
/// the body has stood there, so this widens its window.
void pauseAtStandstills(HopReplay& trial) {
  const auto stands = [&](int frame) {
    const SearchNode& node = trial.before(frame);
    return node.place != nowhere && node.pad.aimsLike({}) && !node.pad.jump;
  };
  for (std::size_t i = 0; i < trial.timed().size(); ++i) {
    const int frame = trial.inputs()[trial.timed()[i]].frame;
    int stood = 0;
    while (stood < frame && stands(frame - stood)) ++stood;
    if (stood == 0 || stood >= widestWindow) continue;
    InputEdges later = trial.inputs();
    for (InputEdge& input : later) input.frame += input.frame >= frame ? widestWindow - stood : 0;
    trial.adopt(later);
  }
}

/// Clips a window to the hop: an input stays out of the hop before, and a release does not slip into the next.
TimingWindow withinHop(const HopReplay& trial, std::size_t which, TimingWindow window) {
  const InputEdge& input = trial.inputs()[which];
  const int left = input.kind == InputEdge::Kind::release ? trial.length() - input.frame - 1 : widestWindow;
  return {std::min(window.early, input.frame - trial.hop().begin), std::min(window.late, left)};
}

/// Puts each input in the middle of its window, which also leaves the others the most room. An input that sets off from
/// a standstill stays, since the others are timed from it.
void centreInputs(HopReplay& trial, int most) {
  for (std::size_t i = 0; i < trial.timed().size(); ++i) {
    const std::size_t which = trial.timed()[i];
    if (trial.setsOff(which)) continue;
    const TimingWindow whole = trial.estimate(which, most);
    const TimingWindow own = withinHop(trial, which, whole);
    const bool isRelease = trial.inputs()[which].kind == InputEdge::Kind::release;
    adoptMoved(trial, which, std::clamp(((isRelease ? own.late : whole.late) - whole.early) / 2, -own.early, own.late));
  }
}

struct Score {
  int leeway = widestWindow;
  std::size_t worst = 0;  ///< The index in `timed()` of the input with the narrowest window.
};

/// Estimates the hop's narrowest window. Stops at the first window that is no wider than `toBeat`.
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

/// Tries to widen the narrowest window by moving each other input towards the ends of its own window, since the middle
/// of one window need not be the best for another. Returns whether that helped.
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

}  // namespace

RatedHop draftOf(Simulator& simulator, const std::vector<Hop>& hops, int enough) {
  std::optional<HopReplay> best;
  Score score{0, 0};
  for (auto hop = hops.begin(); hop != hops.end() && score.leeway < enough; ++hop) {
    HopReplay trial(simulator, *hop);
    dropNeedlessInputs(trial);
    pauseAtStandstills(trial);
    centreInputs(trial, std::min(enough + 10, widestWindow));
    if (dropIdlePresses(trial)) centreInputs(trial, std::min(enough + 10, widestWindow));
    const Score own = scoreOf(trial, score.leeway, enough);
    if (own.leeway <= score.leeway) continue;
    score = own;
    best = std::move(trial);
  }
  return {best->finished(), score.leeway};
}

RatedHop polish(Simulator& simulator, const Hop& draft, int wanted, int enough) {
  HopReplay trial(simulator, draft);
  Score score = scoreOf(trial, 0, enough);
  for (int round = 0; round < 6 && score.leeway < wanted && widenWorst(trial, score, enough); ++round) {
  }
  const PadSequence widest = trial.hop().pads;
  centreInputs(trial, widestWindow);
  if (scoreOf(trial, score.leeway - 1, score.leeway).leeway < score.leeway) trial.restore(widest);
  while (dropIdlePresses(trial)) centreInputs(trial, widestWindow);
  const int leeway = scoreOf(trial, 0, enough).leeway;
  return {trial.finished(), leeway};
}

int verify(Simulator& simulator, Hop& hop, int most) {
  HopReplay trial(simulator, hop);
  for (const std::size_t which : trial.timed()) most = trial.window(which, most).width();
  hop.clearRate = clearRateOf(trial, simulator.problem().spread());
  return most;
}

}  // namespace feelsim::solve
