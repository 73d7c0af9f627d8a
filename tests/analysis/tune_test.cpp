// Made-up play whose truth is known.
#include <algorithm>
#include <cmath>

#include "feelsim/analysis/tune/tuning.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

struct MadeUpPlayer {
  double spread = 3;  ///< In frames, like the next two.
  double earliness = 0;
  double skew = 0;  ///< Early errors are this much wider than late ones.
  int retryPercent = 0;
  int strayPercent = 0;
  int mashPercent = 0;
};

/// Falls from frame 40 to frame 90 of each 130, with one aim in each: the ledge or the landing.
class MadeUpLog {
 public:
  MadeUpLog(std::uint64_t seed, const MadeUpPlayer& player, int buffer = 0, int coyote = 0)
      : random_(seed), player_(player) {
    ScriptBuilder builder;
    for (int fall = 0; fall < 800; ++fall) {
      const bool retries = random_.chance(player.retryPercent);
      std::vector<int> presses = fall % 2 == 0 ? atLedge() : atLanding();
      if (fall % 2 == 1 && retries && presses.back() < landing - buffer)
        presses.push_back(std::max(landing, presses.back() + 12));
      int jump = presses.front() <= ledge + coyote ? presses.front() : -1;
      if (presses.back() >= landing - buffer) jump = std::max(presses.back(), landing);
      for (int frame = 0; frame < 130; ++frame) {
        FrameEntry entry;
        entry.jump = std::count(presses.begin(), presses.end(), frame) > 0;
        const bool inJump =
            jump >= 0 && frame > jump && frame <= std::max(jump, ledge) + 12 + (jump < landing ? 20 : 0);
        if ((frame <= ledge || frame >= landing) && !inJump) entry.flags |= flag::grounded;
        if (frame == jump) entry.flags |= flag::jumped;
        builder.add(entry);
      }
    }
    tuning =
        tuneWindows({{"log", std::make_shared<const Script>(builder.finish(60)), true}}, given(buffer, coyote), {});
  }

  int trueBuffer() { return covering(early_); }
  int trueCoyote() { return covering(late_); }

  Tuning tuning;

 private:
  static constexpr int ledge = 39;
  static constexpr int landing = 90;

  /// Stated, since finding them is slow and has tests of its own.
  static Settings given(int buffer, int coyote) {
    Settings settings;
    assign(settings, settingNamed("buffer"), Duration::frames(static_cast<std::uint32_t>(buffer)));
    assign(settings, settingNamed("coyote"), Duration::frames(static_cast<std::uint32_t>(coyote)));
    assign(settings, settingNamed("latency"), 0.0);
    return settings;
  }

  static int covering(std::vector<int>& errors) {
    std::erase_if(errors, [](int error) { return error <= 0; });
    std::sort(errors.begin(), errors.end());
    return errors[static_cast<std::size_t>(std::ceil(0.95 * static_cast<double>(errors.size()))) - 1];
  }

  double normal() {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += random_.between(0, 10'000) / 1e4;
    return sum;
  }

  std::vector<int> atLedge() {
    late_.push_back(static_cast<int>(std::lround(normal() * player_.spread)));
    return {ledge + late_.back()};
  }

  std::vector<int> atLanding() {
    if (random_.chance(player_.strayPercent)) return {landing - random_.between(1, 32)};
    if (random_.chance(player_.mashPercent)) {
      std::vector<int> presses{landing - random_.between(20, 30)};
      while (presses.back() < landing) presses.push_back(presses.back() + random_.between(6, 9));
      return presses;
    }
    const double error = normal();
    early_.push_back(
        static_cast<int>(std::lround(player_.earliness + error * (player_.spread + (error > 0 ? player_.skew : 0)))));
    return {landing - early_.back()};
  }

  Random random_;
  MadeUpPlayer player_;
  std::vector<int> early_;
  std::vector<int> late_;
};

TEST_CASE("tune's estimate is the truth, whatever windows the game had and however often the player tried again",
          "[analysis]") {
  const MadeUpPlayer player = GENERATE(MadeUpPlayer{.retryPercent = 100}, MadeUpPlayer{.spread = 1.5, .earliness = 3},
                                       MadeUpPlayer{.spread = 2, .skew = 2, .retryPercent = 50});
  for (const int window : {0, 3, 12}) {
    MadeUpLog log(1, player, window, window);
    CHECK(log.tuning.buffer.estimate.frames.value == log.trueBuffer());
    CHECK(log.tuning.coyote.estimate.frames.value == log.trueCoyote());
    CHECK(log.tuning.buffer.inFrames.window.amount == std::max(window, log.trueBuffer()));
    CHECK(log.tuning.confident);
  }
}

TEST_CASE("with strays and mashing, tune is within two frames or says that it is unsure", "[analysis]") {
  int confident = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    MadeUpLog log(seed, {.spread = 2 + static_cast<double>(seed % 3), .strayPercent = 10, .mashPercent = 15});
    const WindowAdvice& buffer = log.tuning.buffer;
    CHECK(log.tuning.mashed > 100);
    if (!buffer.confident) continue;
    ++confident;
    CHECK(std::abs(buffer.estimate.frames.value - log.trueBuffer()) <= 2);
  }
  CHECK(confident >= 6);
}

TEST_CASE("presses that were never aimed give no window", "[analysis]") {
  const MadeUpLog log(1, {.strayPercent = 100});
  CHECK_FALSE(log.tuning.buffer.confident);
  CHECK(log.tuning.buffer.estimate.unrelated > 150);
}

TEST_CASE("tune measures the player's bias and spread", "[analysis]") {
  const Tuning tuning = MadeUpLog(2, {.spread = 3, .earliness = 2, .retryPercent = 100}).tuning;
  const TimingSpread timing = tuning.atLandings.value_or(TimingSpread{});
  CHECK(timing.bias * 60 == Approx(-2).margin(0.4));
  CHECK(timing.spread * 60 == Approx(3).margin(0.3));
  CHECK(tuning.atLedges.value_or(0) * 60 == Approx(3).margin(0.6));
}

}  // namespace
}  // namespace feelsim::test
