// The panels of a plot's SVG, which are drawn from the top down, and what they share.
#pragma once

#include <vector>

#include "feelsim/analysis/plot/plot.hpp"
#include "feelsim/report/drawing/svg.hpp"

namespace feelsim {

enum class Mark { ring, dot, triangle, diamond, cross, star, hollowTriangle, chevrons };

struct PlotPage {
  static constexpr double margin = 16;
  static constexpr double lineHeight = 18;

  const Plot& plot;
  bool animate = false;
  Svg svg;
  double width = 880;
  double y = margin;  ///< The top of what is drawn next.
  double keyX = margin;
  int levelRows = 1;  ///< The number of rows into which a long level is folded.

  void mark(Mark shape, Point at, std::string_view colour);

  /// Writes the next entry of a key, and returns where its symbol goes.
  Point keyEntry(std::string_view text);
  void endKey();

  struct Move {
    double seconds = 0;
    Point to;
  };

  /// Replays `moves`, of which there is at least one, on the group that is open.
  void replay(const std::vector<Move>& moves);
};

/// The page width that keeps the timeline's frames apart.
double timelinePageWidth(const Plot& plot);
void drawTimelinePanel(PlotPage& page);
void drawLevelPanel(PlotPage& page);

}  // namespace feelsim
