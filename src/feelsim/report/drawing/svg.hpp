// Builds one self-contained SVG document. It paints its own background, so it reads the same on light and dark pages.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>

#include "feelsim/base/text_sink.hpp"

namespace feelsim {

class Svg {
 public:
  /// Okabe and Ito's colours, which the colour-blind can tell apart, less the yellow that is faint on white.
  static constexpr std::array<std::string_view, 7> seriesColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                                 "#e69f00", "#56b4e9", "#000000"};
  static std::string_view colourOf(std::size_t series) { return seriesColours[series % seriesColours.size()]; }
  static constexpr std::string_view paper = "#ffffff";
  static constexpr std::string_view ink = "#222222";
  static constexpr std::string_view faintInk = "#666666";
  static constexpr std::string_view gridInk = "#dddddd";

  /// Text is monospaced, so that its width is known without the font.
  static constexpr double characterWidth = 7.3;
  static double textWidth(std::string_view text);

  struct Attribute {
    Attribute(std::string_view name, std::string_view text);
    Attribute(std::string_view name, double number);

    std::string written;
  };
  using Attributes = std::initializer_list<Attribute>;

  enum class Anchor { start, middle, end };

  /// `title` is what a screen reader says.
  explicit Svg(std::string_view title) : title_(title) {}

  void element(std::string_view name, Attributes attributes);
  void rect(double x, double y, double width, double height, Attributes more);
  void line(double x1, double y1, double x2, double y2, std::string_view colour);

  /// `y` is the middle of the line of text.
  void text(double x, double y, std::string_view content, Anchor anchor = Anchor::start, Attributes more = {});

  void open(std::string_view name, Attributes attributes);
  void close(std::string_view name);
  void openGroup(Attributes attributes) { open("g", attributes); }
  void closeGroup() { close("g"); }

  /// The size comes last, so that a drawing can grow as it is made.
  void write(TextSink& out, double width, double height) const;

 private:
  void startTag(std::string_view name, Attributes attributes, Attributes more = {});

  std::string title_;
  std::string body_;
};

/// "x y" for a path or a transform.
std::string svgPoint(double x, double y);

}  // namespace feelsim
