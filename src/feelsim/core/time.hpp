// Time as the rules see it: moments, windows, and whether an age is inside a window.
#pragma once

#include <cstdint>

namespace feelsim {

/// A moment in running time, which leaves out pauses and hit-stop. `frame` counts running frames and may wrap.
struct Instant {
  double seconds = 0;
  std::uint32_t frame = 0;
};

/// A length of time in seconds or in whole frames. The two differ as soon as frames are uneven.
struct Duration {
  double amount = 0;
  bool inFrames = false;

  static constexpr Duration seconds(double seconds) { return {seconds, false}; }
  static constexpr Duration frames(std::uint32_t frames) { return {static_cast<double>(frames), true}; }
};

/// Converts a duration to seconds. Frames count as even, `fps` of them to a second.
constexpr double inSeconds(Duration duration, double fps) {
  return duration.inFrames ? duration.amount / fps : duration.amount;
}

/// Whether an age equal to a window is inside it.
enum class Boundary : std::uint8_t { inclusive, exclusive };

/// `exact` rounds ages and windows to microseconds first, so a window does not depend on when it opened.
/// `rawDouble` compares them as they are, to reproduce a game that does.
enum class Clock : std::uint8_t { exact, rawDouble };

struct Timing {
  Boundary boundary = Boundary::inclusive;
  Clock clock = Clock::exact;
};

/// floor(seconds × 1e6 + 0.5), without the C library.
constexpr std::int64_t toMicroseconds(double seconds) {
  const double scaled = seconds * 1e6 + 0.5;
  const auto whole = static_cast<std::int64_t>(scaled);
  return scaled < static_cast<double>(whole) ? whole - 1 : whole;
}

/// Negative, zero or positive as the age from `then` to `now` is below, at or above `span`.
constexpr double compareAge(Instant then, Instant now, Duration span, Clock clock) {
  if (span.inFrames) return static_cast<double>(now.frame - then.frame) - span.amount;
  const double age = now.seconds - then.seconds;
  if (clock == Clock::rawDouble) return age - span.amount;
  return static_cast<double>(toMicroseconds(age) - toMicroseconds(span.amount));
}

/// Whether `now` is inside a window that opened at `then`. An age of zero frames always is.
constexpr bool within(Instant then, Instant now, Duration window, Timing timing) {
  if (now.frame == then.frame) return true;
  const double excess = compareAge(then, now, window, timing.clock);
  return timing.boundary == Boundary::inclusive ? excess <= 0 : excess < 0;
}

/// Turns a game's clock into running time. Call `advance` once a frame.
class RunningClock {
 public:
  /// A frame that is not `running` is cut out, together with the time since the frame before it.
  constexpr Instant advance(double seconds, bool running = true) {
    if (running) {
      // Rounding in `cut_` must not make time step back: every rule relies on ages only growing.
      const double uncut = seconds - cut_;
      if (!hasRun_ || uncut > seconds_) seconds_ = uncut;
      if (hasRun_) ++frame_;
      hasRun_ = true;
    } else if (started_) {
      cut_ += seconds - previous_;
    }
    started_ = true;
    previous_ = seconds;
    return {seconds_, frame_};
  }

  /// The running time of the last frame.
  constexpr Instant now() const { return {seconds_, frame_}; }

 private:
  double seconds_ = 0;
  double previous_ = 0;
  double cut_ = 0;
  std::uint32_t frame_ = 0;
  bool started_ = false;
  bool hasRun_ = false;
};

}  // namespace feelsim
