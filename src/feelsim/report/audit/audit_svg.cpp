#include <algorithm>

#include "feelsim/analysis/audit/messages.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/audit/audit_writer.hpp"
#include "feelsim/report/audit/twin_writer.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/drawing/svg.hpp"

namespace feelsim {
namespace {

class AuditPage {
 public:
  explicit AuditPage(const audit::Report& report) : report_(report), svg_("Audit") {}

  void write(TextSink& out, const std::optional<twin::Twin>& twin) {
    const std::string& player = report_.about.player;
    heading(player.empty() ? "Audit" : "Audit of " + fitLabel(player, 90));
    drawWindows();
    for (const audit::RateReport& rate : report_.rates) {
      const auto rises = [](const audit::Arc& arc) { return arc.height > 0; };
      if (std::any_of(rate.arcs.begin(), rate.arcs.end(), rises)) drawArcs(rate);
    }
    if (!report_.options.onlyMeasures)
      heading(report_.findings.empty() ? "No findings" : counted(report_.findings.size(), "finding"));
    for (const auto& [finding, name] : report_.named()) {
      svg_.text(16, y_, finding->isNote ? "note: " + finding->fullName() : finding->fullName(), Svg::Anchor::start,
                {{"fill", finding->isNote ? Svg::faintInk : Svg::seriesColours[1]}});
      y_ += 18;
    }
    if (twin) y_ = drawTwin(svg_, y_, width, *twin);
    svg_.write(out, width, y_ + 4);
  }

 private:
  static constexpr double width = 820;
  static constexpr double left = 150;
  static constexpr double right = width - 250;

  void heading(const std::string& text) {
    svg_.text(16, y_ + 8, text, Svg::Anchor::start, {{"font-weight", "bold"}});
    y_ += 30;
  }

  /// Draws grid lines from `top` down to the current y, with their labels.
  void drawTimeAxis(double top, double longest) {
    const double step = roundStep(longest / 6);
    for (int i = 0; i * step <= longest; ++i) {
      const double x = left + (right - left) * i * step / longest;
      svg_.line(x, top, x, y_, Svg::gridInk);
      svg_.text(x, y_ + 10, formatRounded(i * step * 1000, 0) + (i == 0 ? " ms" : ""), Svg::Anchor::middle,
                {{"fill", Svg::faintInk}});
    }
    y_ += 28;
  }

  void drawWindows() {
    double longest = 0.05;
    for (const audit::RateReport& rate : report_.rates) {
      for (const audit::Window* window : {&rate.windows.buffer, &rate.windows.coyote}) {
        longest = std::max(longest, window->frames().max / rate.profile.fps);
      }
    }
    const double top = y_ - 10;
    y_ += 40 * static_cast<double>(report_.rates.size()) - 10;
    drawTimeAxis(top, longest);
    double y = top + 10;
    for (const auto which : {&audit::Windows::buffer, &audit::Windows::coyote}) {
      for (const audit::RateReport& rate : report_.rates) {
        drawWindow(rate.windows.*which, rate.profile.fps, longest, y);
        y += 20;
      }
    }
  }

  /// Draws a window as a bar. The part that only sometimes holds is paler.
  void drawWindow(const audit::Window& window, double fps, double longest, double y) {
    const bool isBuffer = window.kind == audit::WindowKind::buffer;
    svg_.text(left - 10, y, (isBuffer ? "buffer, " : "coyote, ") + formatRounded(fps, 2) + " fps", Svg::Anchor::end);
    const std::optional<audit::FrameRange> range = window.range();
    const std::string_view colour = Svg::seriesColours[isBuffer ? 0 : 4];
    const auto length = [&](int frames) { return (right - left) * frames / fps / longest; };
    if (range) {
      svg_.rect(left, y - 7, length(range->max), 14, {{"fill", colour}, {"fill-opacity", 0.35}});
      svg_.rect(left, y - 7, length(range->min), 14, {{"fill", colour}});
    }
    const std::string without = window.endless ? "never ends" : "not measured";
    svg_.text(right + 12, y, range ? audit::spanText(*range, fps) : without);
  }

  void drawArcs(const audit::RateReport& rate) {
    constexpr double height = 170;
    heading("Height above the take-off, at " + formatRounded(rate.profile.fps, 2) + " fps");
    double longest = 0;
    double highest = 0;
    for (const audit::RateReport& each : report_.rates) {
      for (const audit::Arc& arc : each.arcs) {
        longest = std::max(longest, static_cast<double>(arc.curve.size()) / each.profile.fps);
        highest = std::max(highest, arc.height);
      }
    }
    const double top = y_ - 4;
    const double base = y_ = top + height;
    const double step = roundStep(highest / 5);
    for (int i = 0; i * step <= highest; ++i) {
      const double y = base - height * i * step / highest;
      svg_.line(left, y, right, y, Svg::gridInk);
      svg_.text(left - 10, y, formatRounded(i * step, 4), Svg::Anchor::end, {{"fill", Svg::faintInk}});
    }
    drawTimeAxis(top, longest);
    double keyY = top + 8;
    for (const audit::Arc& arc : rate.arcs) {
      std::string path = "M" + svgPoint(left, base);
      for (std::size_t frame = 0; frame < arc.curve.size(); ++frame) {
        path += "L" + svgPoint(left + (right - left) * static_cast<double>(frame + 1) / rate.profile.fps / longest,
                               base - height * std::max(arc.curve[frame], 0.0) / highest);
      }
      drawStroke(arc.kind, path);
      drawStroke(arc.kind, "M" + svgPoint(right + 12, keyY) + "h32");
      svg_.text(right + 52, keyY,
                std::string(audit::nameOf(arc.kind)) + ": " + formatRounded(arc.height, highest < 10 ? 2 : 1));
      keyY += 20;
    }
  }

  /// Draws an arc's line. Arcs that coincide are the good case, so later kinds are thinner and dashed to keep all
  /// visible.
  void drawStroke(audit::ArcKind kind, const std::string& path) {
    constexpr std::array<std::string_view, 5> dashes{"none", "none", "8 5", "2 4", "5 3"};
    const auto index = static_cast<std::size_t>(kind);
    svg_.element("path", {{"d", path},
                          {"fill", "none"},
                          {"stroke", Svg::seriesColours[std::array<std::size_t, 5>{5, 2, 1, 6, 3}[index]]},
                          {"stroke-width", index < 2 ? 4.5 : 2},
                          {"stroke-dasharray", dashes[index]}});
  }

  const audit::Report& report_;
  Svg svg_;
  double y_ = 14;
};

}  // namespace

void writeAuditSvg(TextSink& out, const audit::Report& report, const std::optional<twin::Twin>& twin) {
  AuditPage(report).write(out, twin);
}

}  // namespace feelsim
