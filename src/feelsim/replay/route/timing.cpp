#include "feelsim/replay/route/timing.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace feelsim::route {
namespace {

constexpr double tailSeconds = 0.3;

/// The play as if it had ended on this spot of its lineage.
Play endedAt(Play play, const SpotPtr& spot) {
  play.from = spot;
  play.inputs.clear();
  play.spots.clear();
  play.ending = Ending::none;
  play.end = spot->frame;
  return play;
}

}  // namespace

std::optional<Play> cutAtStay(Play play, const Layout& layout, const Guide& guide, int target) {
  if (play.ending == Ending::won) return play;
  const Frame lastSafe = play.from->frame + layout.framesBeforeDoom(play);
  for (const SpotPtr& spot : play.spots) {
    const bool endsHop = spot->isLanding || spot->touched != spot->parent->touched || spot == play.spots.back();
    if (endsHop && spot->frame <= lastSafe && guide.progressAt(*spot) >= target) return endedAt(play, spot);
  }
  return std::nullopt;
}

HopTrials::HopTrials(LiveLevel& level, const Layout& layout, const Guide& guide, int target, Play end)
    : level_(level), layout_(layout), guide_(guide), target_(target) {
  adopt(std::move(end));
}

void HopTrials::adopt(Play play) {
  play_ = std::move(play);
  tape_ = play_.tape();
}

std::vector<std::optional<Play>> HopTrials::tryAll(const std::vector<Tape>& tapes, bool saves) {
  const bool mustWin = target_ > guide_.lastStay();
  std::vector<Attempt> attempts;
  for (const Tape& tape : tapes) {
    if (tape.empty()) continue;
    const auto same = std::mismatch(tape.begin(), tape.end(), tape_.begin(), tape_.end()).first - tape.begin();
    SpotPtr from = play_.lastSpot();
    while (from->parent && (from->frame >= same || from->frame + 1 >= tape.size() || from->frame == play_.end))
      from = from->parent;
    attempts.push_back({from, cut(tape, from->frame + 1, tape.size() + level_.framesIn(tailSeconds)), !mustWin, saves});
  }
  std::vector<Play> plays = level_.play(attempts);
  std::vector<std::optional<Play>> results;
  auto play = plays.begin();
  for (const Tape& tape : tapes) {
    results.push_back(tape.empty() ? std::nullopt : cutAtStay(std::move(*play++), layout_, guide_, target_));
    std::optional<Play>& result = results.back();
    if (result && result->ending != Ending::won && result->lastSpot()->health < play_.lastSpot()->health)
      result.reset();
  }
  return results;
}

std::vector<solve::TimingWindow> HopTrials::windowsOf(const std::vector<Input>& inputs, int enough) {
  // For each input, early and then late: the furthest shift known to work, and the nearest known to fail.
  std::vector<std::pair<int, int>> bounds(2 * inputs.size(), {0, furthestShift + 1});
  for (int round = 0;; ++round) {
    std::vector<std::pair<std::size_t, int>> asked;
    std::vector<Tape> tapes;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      const auto [works, fails] = bounds[i];
      if (works + 1 == fails || std::min(works, bounds[i ^ 1U].first) >= enough) continue;
      const int shift = round == 0              ? std::min(enough, furthestShift / 2)
                        : fails > furthestShift ? furthestShift
                                                : (works + fails) / 2;
      asked.emplace_back(i, shift);
      tapes.push_back(withInputMoved(tape_, inputs[i / 2], i % 2 == 0 ? -shift : shift));
    }
    if (asked.empty()) break;
    const std::vector<std::optional<Play>> results = tryAll(tapes, false);
    for (std::size_t i = 0; i < asked.size(); ++i)
      (results[i] ? bounds[asked[i].first].first : bounds[asked[i].first].second) = asked[i].second;
  }
  std::vector<solve::TimingWindow> windows;
  for (std::size_t i = 0; i < bounds.size(); i += 2) windows.push_back({bounds[i].first, bounds[i + 1].first});
  return windows;
}

Timing measureTiming(LiveLevel& level, const Layout& layout, const Play& route) {
  const Tape tape = route.tape();
  const Guide guide(tape, trailOf(route.lastSpot(), layout), layout, level);
  Timing timing;
  Frame begin = 1;
  const auto measure = [&](HopTrials& trials, const std::vector<Input>& inputs, int enough) {
    const std::vector<solve::TimingWindow> windows = trials.windowsOf(inputs, enough);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Buttons pressed = inputs[i].changed & tape[inputs[i].frame];
      const std::string& key =
          level.keys[static_cast<std::size_t>(std::countr_zero(pressed != 0 ? pressed : inputs[i].changed))];
      const Point feet = route.path[std::max<Frame>(inputs[i].frame, 2) - 2].value_or(Point{});
      const solve::TimedInput timed{inputs[i].frame, key, pressed == 0, feet, windows[i]};
      if (pressed == jumpButton) timing.presses.push_back(timed);
      if (!timing.hardest || windows[i].width() < timing.leeway) timing.hardest = timed;
      timing.leeway = std::min(timing.leeway, windows[i].width());
    }
  };
  const auto measureUpTo = [&](Frame end, int target, const Play& hop) {
    std::vector<Input> presses = inputsOf(tape, begin, end);
    std::vector<Input> others = presses;
    const auto isPress = [&](const Input& input) { return (input.changed & tape[input.frame]) == jumpButton; };
    std::erase_if(presses, std::not_fn(isPress));
    std::erase_if(others, isPress);
    HopTrials trials(level, layout, guide, target, hop);
    measure(trials, presses, furthestShift);
    // The other inputs matter only if they are the hardest so far, so they are measured only that far.
    measure(trials, others, timing.leeway / 2);
    begin = std::max(begin, end);
  };
  int reached = -1;
  for (const SpotPtr& spot : route.spots) {
    const int stay = spot->isLanding ? guide.progressAt(*spot) : -1;
    if (stay <= reached) continue;
    // An input just before a landing belongs to the next hop.
    measureUpTo(spot->frame - std::min<Frame>(spot->frame, furthestShift), stay, endedAt(route, spot));
    reached = stay;
  }
  measureUpTo(route.end + 1, guide.lastStay() + 1, route);
  return timing;
}

}  // namespace feelsim::route
