#include "feelsim/report/drawing/svg.hpp"

#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/labels.hpp"

namespace feelsim {

double Svg::textWidth(std::string_view text) {
  return characterWidth * static_cast<double>(displayWidth(printable(text)));
}

Svg::Attribute::Attribute(std::string_view name, std::string_view text)
    : written(" " + std::string(name) + "=\"" + xmlText(text) + "\"") {}

Svg::Attribute::Attribute(std::string_view name, double number) : Attribute(name, formatRounded(number, 2)) {}

void Svg::startTag(std::string_view name, Attributes attributes, Attributes more) {
  body_ += '<';
  body_ += name;
  for (const Attribute& attribute : attributes) body_ += attribute.written;
  for (const Attribute& attribute : more) body_ += attribute.written;
}

void Svg::element(std::string_view name, Attributes attributes) {
  startTag(name, attributes);
  body_ += "/>\n";
}

void Svg::rect(double x, double y, double width, double height, Attributes more) {
  startTag("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}}, more);
  body_ += "/>\n";
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view colour) {
  element("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke", colour}});
}

void Svg::text(double x, double y, std::string_view content, Anchor anchor, Attributes more) {
  // Not every renderer knows dominant-baseline, so the baseline is moved here.
  startTag("text", {{"x", x}, {"y", y + 4}}, more);
  if (anchor != Anchor::start) body_ += Attribute("text-anchor", anchor == Anchor::end ? "end" : "middle").written;
  body_ += ">" + xmlText(content) + "</text>\n";
}

void Svg::open(std::string_view name, Attributes attributes) {
  startTag(name, attributes);
  body_ += ">\n";
}

void Svg::close(std::string_view name) { body_ += "</" + std::string(name) + ">\n"; }

void Svg::write(TextSink& out, double width, double height) const {
  Svg head(title_);
  head.startTag("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                        {"width", std::ceil(width)},
                        {"height", std::ceil(height)},
                        {"viewBox", "0 0 " + svgPoint(std::ceil(width), std::ceil(height))},
                        {"role", "img"},
                        {"font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace"},
                        {"font-size", 12},
                        {"fill", ink}});
  head.body_ += ">\n<title>" + xmlText(title_) + "</title>\n";
  head.rect(0, 0, std::ceil(width), std::ceil(height), {{"rx", 6}, {"fill", paper}});
  out << head.body_ << body_ << "</svg>\n";
}

std::string svgPoint(double x, double y) { return formatRounded(x, 2) + " " + formatRounded(y, 2); }

}  // namespace feelsim
