#include <algorithm>

#include "feelsim/base/number.hpp"
#include "feelsim/report/audit/twin_writer.hpp"

namespace feelsim {
namespace {

constexpr double twinPanelHeight = 110;

/// Returns the points to draw for a path. A movement along one axis would be a bare line, so it is drawn `overTime`.
twin::Path drawnPoints(const twin::Validation& check, twin::Path path, bool overTime) {
  for (std::size_t i = 0; overTime && i < path.size(); ++i) {
    path[i] = {static_cast<double>(i + 1), check.move.movement == Movement::run ? path[i].x : path[i].y};
  }
  path.insert(path.begin(), Point{});
  return path;
}

void strokeTwinPath(Svg& svg, const std::string& path, bool isTwin) {
  svg.element("path", {{"d", path},
                       {"fill", "none"},
                       {"stroke", Svg::seriesColours[isTwin ? 6 : 5]},
                       {"stroke-width", isTwin ? 1.5 : 5},
                       {"stroke-linejoin", "round"}});
}

void drawCheck(Svg& svg, Point corner, double width, const twin::Validation& check, bool hasLength) {
  const Movement movement = check.move.movement;
  const bool overTime =
      !hasLength || movement == Movement::jump || movement == Movement::fall || movement == Movement::run;
  const std::array paths{drawnPoints(check, check.inGame, overTime), drawnPoints(check, check.inTwin, overTime)};
  Box bounds{0, 0, 1e-9, 1e-9};
  for (const twin::Path& path : paths) {
    for (const Point at : path) bounds = around(bounds, {at.x, at.y, at.x, at.y});
  }
  svg.text(corner.x, corner.y, check.move.name + ": " + formatFixed(check.error * 100, 1) + '%', Svg::Anchor::start,
           {{"fill", check.error > twin::tolerance ? Svg::seriesColours[1] : Svg::ink}});
  svg.rect(corner.x, corner.y + 10, width, twinPanelHeight, {{"fill", "none"}, {"stroke", Svg::gridInk}});
  const char* axes = !overTime                   ? "seen from the side"
                     : movement == Movement::run ? "distance over time"
                                                 : "height over time";
  svg.text(corner.x + width, corner.y + twinPanelHeight + 20, axes, Svg::Anchor::end, {{"fill", Svg::faintInk}});
  for (const twin::Path& path : paths) {
    std::string data;
    for (const Point at : path) {
      data += (data.empty() ? 'M' : 'L') +
              svgPoint(corner.x + 8 + (width - 16) * (at.x - bounds.left) / (bounds.right - bounds.left),
                       corner.y + 18 + (twinPanelHeight - 16) * (bounds.top - at.y) / (bounds.top - bounds.bottom));
    }
    strokeTwinPath(svg, data, &path == &paths.back());
  }
}

}  // namespace

double drawTwin(Svg& svg, double top, double width, const twin::Twin& twin) {
  constexpr std::size_t columns = 3;
  constexpr double rowHeight = twinPanelHeight + 52;
  const std::string error = formatNumber(twin.settings.twin.error) + "% of a jump";
  svg.text(16, top + 16, (twin.error() > twin::tolerance ? "No twin: off by up to " : "The twin stays within ") + error,
           Svg::Anchor::start, {{"font-weight", "bold"}});
  for (const bool isTwin : {false, true}) {
    const double x = width - (isTwin ? 90 : 180);
    strokeTwinPath(svg, "M" + svgPoint(x, top + 16) + "h32", isTwin);
    svg.text(x + 40, top + 16, isTwin ? "twin" : "game");
  }
  const double pitch = (width - 16) / columns;
  double y = top + 44 - rowHeight;
  for (std::size_t i = 0; i < twin.checks.size(); ++i) {
    if (i % columns == 0) y += rowHeight;
    drawCheck(svg, {16 + static_cast<double>(i % columns) * pitch, y}, pitch - 16, twin.checks[i],
              twin.jumpLength.has_value());
  }
  return y + rowHeight - 16;
}

}  // namespace feelsim
