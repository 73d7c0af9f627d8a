#include "feelsim/replay/route/polish.hpp"

#include <algorithm>

#include "feelsim/replay/route/explorer.hpp"
#include "feelsim/replay/route/timing.hpp"

namespace feelsim::route {
namespace {

constexpr Budget forOneHop{40'000, 40'000};
constexpr Budget forMending{150'000, 60'000};
constexpr int mostRounds = 3;
constexpr int enoughMargin = 5;  ///< An input with this many frames to spare each way is left where it is.

/// Returns variants of the tape, each with one hold of a button left out, or one gap between two holds closed.
std::vector<Tape> simplerTapes(const Tape& tape, Frame begin) {
  std::vector<Tape> tapes;
  for (const Input& input : inputsOf(tape, begin)) {
    const Frame end = nextChange(tape, input.frame, input.changed);
    Tape simpler = tape;
    for (Frame frame = input.frame; frame < end; ++frame) simpler[frame] ^= input.changed;
    if (inputsOf(simpler, begin).size() < inputsOf(tape, begin).size()) tapes.push_back(std::move(simpler));
  }
  return tapes;
}

/// Rebuilds a rough route one hop at a time. `tip_` is the end of the part that is done.
class Polisher {
 public:
  Polisher(LiveLevel& level, const Layout& layout, const Play& rough)
      : level_(level),
        layout_(layout),
        guide_(rough.tape(), trailOf(rough.lastSpot(), layout), layout, level),
        rollouts_(level, layout, 1) {
    // The rough route is kept as it is until the player first stands.
    const auto first =
        std::find_if(rough.spots.begin(), rough.spots.end(), [](const SpotPtr& spot) { return spot->isGrounded; });
    if (first != rough.spots.end()) tip_ = *first;
  }

  /// Rebuilds the route hop by hop. Returns a winning play that is not yet confirmed, or nothing if a hop fails.
  std::optional<Play> retrace() {
    for (int reached = tip_ ? guide_.progressAt(*tip_) : -1; reached >= 0;) {
      std::optional<Play> hop = plainHop(reached);
      if (!hop) hop = searchedHop(reached);
      if (!hop) break;
      const bool wins = hop->ending == Ending::won;
      Frame begin = tip_->frame;
      const Tape before = tip_->tape();
      const Tape after = hop->tape();
      begin = std::min(
          begin, static_cast<Frame>(std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
                                    before.begin()));
      HopTrials trials(level_, layout_, guide_, wins ? guide_.lastStay() + 1 : guide_.progressAt(*hop->lastSpot()),
                       *hop);
      dropNeedlessInputs(trials, begin + 1);
      centreInputs(trials, begin - std::min<Frame>(begin, furthestShift));
      if (trials.play().ending == Ending::won) return trials.play();
      tip_ = trials.play().lastSpot();
      reached = guide_.progressAt(*tip_);
    }
    return std::nullopt;
  }

  /// Returns the rough play's tape without the inputs that it can win without. This is the fallback for `retrace`.
  Tape thinOut(const Play& rough) {
    HopTrials trials(level_, layout_, guide_, guide_.lastStay() + 1, rough);
    dropNeedlessInputs(trials, 1);
    return trials.tape();
  }

 private:
  /// Tries the old hop from the tip, as it was and with small changes. It prefers a play that gets far with few inputs.
  std::optional<Play> plainHop(int reached) {
    std::vector<int> stays = guide_.staysAt(*tip_);
    std::reverse(stays.begin(), stays.end());
    std::vector<Attempt> attempts;
    for (std::size_t i = 0; i < 8; ++i) {
      // The first four are each way of joining the latest stay. The others are varied, and every second takes any stay.
      const bool isVaried = i >= 4;
      const bool isFromLanding = i == 1 || i == 3 || i == 5;
      const bool keepsClock = i == 2 || i == 3;
      const int stay = stays[isVaried && i % 2 == 1 ? rollouts_.oneOf(stays.size()) : 0];
      Tape inputs = guide_.join(*tip_, stay, isFromLanding, keepsClock).inputs;
      if (isVaried) inputs = rollouts_.vary(*tip_, inputs);
      const auto isSame = [&](const Attempt& other) { return other.inputs == inputs; };
      if (std::none_of(attempts.begin(), attempts.end(), isSame)) attempts.push_back({tip_, inputs});
    }
    std::optional<Play> best;
    const auto scoreOf = [&](const Play& play) {
      const double ahead = play.ending == Ending::won ? 1e6 : guide_.frameOf(guide_.progressAt(*play.lastSpot()));
      const double inputCount = static_cast<double>(inputsOf(play.tape(), tip_->frame).size());
      return ahead - 0.5 * play.end - 20 * inputCount;
    };
    for (Play& play : level_.play(attempts)) {
      if (const std::optional<Attempt> finish = finishOf(play, layout_, level_); finish && !best)
        play = level_.play(*finish);
      const std::optional<Play> hop = cutAtStay(play, layout_, guide_, reached + 1);
      if (hop && hop->lastSpot()->health >= tip_->health && (!best || scoreOf(*hop) > scoreOf(*best))) best = hop;
    }
    return best;
  }

  /// Searches for a hop past the stay `reached`. The search may change earlier hops too.
  std::optional<Play> searchedHop(int reached) {
    Explorer explorer(level_, layout_, static_cast<std::uint64_t>(reached));
    explorer.follow(guide_, 90);
    explorer.add(lineageOf(tip_));
    for (int attempt = 0; attempt < mostRounds; ++attempt) {
      const std::optional<Play> play = explorer.searchPast(reached, forOneHop);
      if (!play) break;
      if (std::optional<Play> hop = cutAtStay(*play, layout_, guide_, reached + 1)) return hop;
    }
    return std::nullopt;
  }

  static void dropNeedlessInputs(HopTrials& trials, Frame begin) {
    std::size_t failures = 0;
    for (;;) {
      std::vector<Tape> tapes = simplerTapes(trials.tape(), begin);
      if (failures >= tapes.size()) return;
      // Only two tapes are tried at a time, since each success changes the rest.
      tapes = {tapes.begin() + static_cast<std::ptrdiff_t>(failures),
               tapes.begin() + static_cast<std::ptrdiff_t>(std::min(failures + 2, tapes.size()))};
      const std::size_t before = inputsOf(trials.tape(), begin).size();
      for (std::optional<Play>& result : trials.tryAll(tapes, true)) {
        if (result && inputsOf(result->tape(), begin).size() < before) {
          trials.adopt(std::move(*result));
          break;
        }
        ++failures;
      }
    }
  }

  static void centreInputs(HopTrials& trials, Frame begin) {
    std::vector<Input> inputs = inputsOf(trials.tape(), begin);
    for (int round = 0; round < mostRounds; ++round) {
      const std::vector<solve::TimingWindow> windows = trials.windowsOf(inputs, enoughMargin);
      // Moving the last input first leaves the frames of the others as they are.
      Tape all = trials.tape();
      Tape tightest;
      int leastMargin = enoughMargin;
      std::vector<Input> tight;
      for (std::size_t i = inputs.size(); i-- > 0;) {
        const int shift = (windows[i].late - windows[i].early) / 2;
        const int margin = std::min(windows[i].early, windows[i].late);
        if (margin < enoughMargin) tight.push_back(inputs[i]);
        if (shift == 0 || margin >= enoughMargin) continue;
        if (Tape moved = withInputMoved(all, inputs[i], shift); !moved.empty()) all = std::move(moved);
        if (margin <= leastMargin) tightest = withInputMoved(trials.tape(), inputs[i], shift);
        leastMargin = std::min(leastMargin, margin);
      }
      if (tightest.empty()) return;
      const bool isOnlyOne = all == tightest;
      std::vector<std::optional<Play>> results = trials.tryAll({tightest, isOnlyOne ? Tape{} : all}, true);
      std::optional<Play>& better = results[1] && round == 0 ? results[1] : results[0];
      if (!better) return;
      trials.adopt(std::move(*better));
      if (isOnlyOne && tight.size() == 1) return;
      inputs = inputsOf(trials.tape(), begin);
      std::erase_if(inputs, [&](const Input& input) {
        return std::none_of(tight.begin(), tight.end(), [&](const Input& old) {
          return (old.changed & input.changed) != 0 && old.frame + furthestShift / 2 >= input.frame &&
                 input.frame + furthestShift / 2 >= old.frame;
        });
      });
    }
  }

  LiveLevel& level_;
  const Layout& layout_;
  Guide guide_;
  Rollouts rollouts_;
  SpotPtr tip_;
};

/// Returns a cold replay that wins, of these inputs or of a repair of them, or nothing if both fail.
std::optional<Play> confirmOrMend(LiveLevel& level, const Layout& layout, const Play& win) {
  Play cold = level.playCold(win.tape());
  if (cold.ending == Ending::won) return cold;
  Explorer explorer(level, layout, 1);
  explorer.follow(Guide(win.tape(), trailOf(win.lastSpot(), layout), layout, level), 90);
  explorer.add(cold.spots);
  return explorer.search(forMending);
}

}  // namespace

Play polishRoute(LiveLevel& level, const Layout& layout, const Play& rough) {
  Polisher polisher(level, layout, rough);
  if (const std::optional<Play> retraced = polisher.retrace()) {
    const std::optional<Play> polished = confirmOrMend(level, layout, *retraced);
    const std::size_t most = std::max(inputsOf(rough.tape()).size(), inputsOf(retraced->tape()).size());
    if (polished && inputsOf(polished->tape()).size() <= most) return *polished;
  }
  const Play thinned = level.playCold(polisher.thinOut(rough));
  return thinned.ending == Ending::won ? thinned : rough;
}

}  // namespace feelsim::route
