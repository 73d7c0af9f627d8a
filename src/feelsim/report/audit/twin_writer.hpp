// How good a twin is, in words, as JSON and as a picture.
#pragma once

#include "feelsim/analysis/twin/twin.hpp"
#include "feelsim/report/drawing/svg.hpp"

namespace feelsim {

void writeTwinText(TextSink& out, const twin::Twin& twin);
std::string twinJson(const twin::Twin& twin);

/// A `*.config.json` file.
std::string twinConfigFile(const twin::Twin& twin);

/// Draws both paths of each check from `top` down, and returns where it ends.
double drawTwin(Svg& svg, double top, double width, const twin::Twin& twin);

}  // namespace feelsim
