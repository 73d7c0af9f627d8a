#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/drawing/svg.hpp"
#include "feelsim/report/tune/tune_phrases.hpp"
#include "feelsim/report/tune/tune_writer.hpp"

namespace feelsim {
namespace {

constexpr double tunePageWidth = 760;
constexpr double barsLeft = 60;
constexpr double barsRight = tunePageWidth - 24;
constexpr double barsHeight = 130;
constexpr double tunePanelHeight = barsHeight + 104;
constexpr std::string_view aimedColour = Svg::seriesColours[0];
constexpr std::string_view currentColour = Svg::seriesColours[1];
constexpr std::string_view advisedColour = "#007a59";
constexpr std::string_view intervalColour = "#dff3ec";
constexpr std::string_view unrelatedColour = "#b5b5b5";

class ErrorPanel {
 public:
  ErrorPanel(Svg& svg, const Tuning& tuning, const WindowAdvice& advice, double top)
      : svg_(svg), advice_(advice), counts_(advice.errors.byFrame), frameSeconds_(tuning.frameSeconds), top_(top + 56) {
    frames_ = std::max(1.0, std::floor(2 * tuning.goal.near / frameSeconds_ + 0.01));
    for (const double presses : counts_.presses) tallest_ = std::max(tallest_, presses);
  }

  void draw(const std::string& title, const std::string& gapName) {
    svg_.text(16, top_ - 44, title + (advice_.confident ? "" : " (unsure)"), Svg::Anchor::start,
              {{"font-weight", "bold"}});
    const CoveringGap& estimate = advice_.estimate.frames;
    if (estimate.value > 0) {
      const double left = xOf(estimate.low + 0.5);
      svg_.rect(left, top_, xOf(estimate.high ? *estimate.high + 0.5 : frames_ + 0.5) - left, barsHeight,
                {{"fill", intervalColour}});
    }
    drawAxes(gapName);
    drawBars();
    drawWindow(advice_.current, "now", currentColour, top_ - 24);
    drawWindow(advice_.inFrames.window, "advised", advisedColour, top_ - 9);
  }

 private:
  double xOf(double gap) const {
    return barsLeft + (std::min(gap, frames_ + 0.5) - 0.5) / frames_ * (barsRight - barsLeft);
  }
  double yOf(double presses) const { return top_ + barsHeight * (1 - presses / tallest_); }

  void drawAxes(const std::string& gapName) {
    const double step = roundStep(std::max(1.0, tallest_ / 4));
    for (int i = 0; i * step <= tallest_; ++i) {
      svg_.line(barsLeft, yOf(i * step), barsRight, yOf(i * step), Svg::gridInk);
      svg_.text(barsLeft - 8, yOf(i * step), formatNumber(i * step), Svg::Anchor::end, {{"fill", Svg::faintInk}});
    }
    const double every = roundStep(std::max(1.0, frames_ / 16));
    for (int i = 1; i * every <= frames_; ++i) {
      svg_.text(xOf(i * every), top_ + barsHeight + 11, formatNumber(i * every), Svg::Anchor::middle,
                {{"fill", Svg::faintInk}});
    }
    svg_.text((barsLeft + barsRight) / 2, top_ + barsHeight + 28,
              "frames of " + formatRounded(frameSeconds_ * 1000, 1) + " ms " + gapName, Svg::Anchor::middle,
              {{"fill", Svg::faintInk}});
  }

  void drawBars() {
    const WindowEstimate& estimate = advice_.estimate;
    const double width = (barsRight - barsLeft) / frames_ * 0.8;
    std::string background;
    for (std::size_t index = 1; index < counts_.presses.size() && static_cast<double>(index) <= frames_; ++index) {
      const auto gap = static_cast<double>(index);
      const double presses = counts_.presses[index];
      const double expected = estimate.background * counts_.chances[index];
      const double unrelated = gap <= estimate.reach ? std::min(expected, presses) : presses;
      const auto bar = [&](double from, double to, std::string_view colour) {
        if (to > from) svg_.rect(xOf(gap) - width / 2, yOf(to), width, yOf(from) - yOf(to), {{"fill", colour}});
      };
      bar(0, unrelated, unrelatedColour);
      bar(unrelated, presses, aimedColour);
      background += (background.empty() ? "M" : "L") + svgPoint(xOf(gap), yOf(std::min(expected, tallest_)));
    }
    if (estimate.background == 0) return;
    svg_.element("path", {{"d", background}, {"fill", "none"}, {"stroke", Svg::ink}, {"stroke-dasharray", "4 3"}});
  }

  void drawWindow(Duration window, const std::string& name, std::string_view colour, double labelY) {
    const double x = xOf((window.inFrames ? window.amount : std::floor(window.amount / frameSeconds_ + 0.01)) + 0.5);
    const bool toLeft = x > barsRight - 120;
    svg_.element("path", {{"d", "M" + svgPoint(x, labelY - 6) + "V" + formatRounded(top_ + barsHeight, 2)},
                          {"stroke", colour},
                          {"stroke-width", 2}});
    svg_.text(toLeft ? x - 5 : x + 5, labelY, name + ' ' + windowText(window),
              toLeft ? Svg::Anchor::end : Svg::Anchor::start, {{"fill", colour}});
  }

  Svg& svg_;
  const WindowAdvice& advice_;
  const GapCounts& counts_;
  double frameSeconds_;
  double top_;
  double frames_ = 1;
  double tallest_ = 1;
};

void drawTuningKey(Svg& svg, double y) {
  double x = 16;
  const auto entry = [&](std::string_view text) {
    svg.text(x + 18, y, text, Svg::Anchor::start, {{"fill", Svg::faintInk}});
    x += 36 + Svg::textWidth(text);
  };
  for (const auto& [colour, text] :
       {std::pair{aimedColour, "mistimed presses"}, std::pair{unrelatedColour, "unrelated"},
        std::pair{intervalColour, "where the estimate likely lies"}}) {
    svg.rect(x, y - 6, 12, 12, {{"fill", colour}});
    entry(text);
  }
  svg.element("path", {{"d", "M" + svgPoint(x, y) + "h12"}, {"stroke", Svg::ink}, {"stroke-dasharray", "4 3"}});
  entry("background");
}

}  // namespace

void writeTuningSvg(TextSink& out, const Tuning& tuning) {
  Svg svg("Timing errors and windows");
  double top = 8;
  const auto panel = [&](const WindowAdvice& advice, const std::string& title, const std::string& gapName) {
    ErrorPanel(svg, tuning, advice, top).draw(title, gapName);
    top += tunePanelHeight;
  };
  if (!tuning.presses.empty() || tuning.actions.empty()) {
    panel(tuning.buffer, "buffer: early presses", "before the landing");
    panel(tuning.coyote, "coyote: late presses", "after the last on the ground");
  }
  for (const auto& [key, advice] : tuning.actions) panel(advice, key + ": early presses", "before busy time ends");
  drawTuningKey(svg, top + 6);
  svg.write(out, tunePageWidth, top + 26);
}

}  // namespace feelsim
