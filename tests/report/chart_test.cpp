#include <algorithm>

#include "feelsim/base/text.hpp"
#include "feelsim/report/drawing/labels.hpp"
#include "feelsim/report/sweep/chart_scale.hpp"
#include "feelsim/report/sweep/chart_writer.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

ChartAxis countingAxis(const std::string& name, int count, int first = 0, const std::string& unit = "") {
  ChartAxis axis{name, {}, static_cast<std::uint64_t>(count)};
  for (int i = 0; i < count; ++i) axis.labels.push_back(std::to_string(first + i) + unit);
  return axis;
}

Chart curveOf(const std::vector<std::optional<double>>& values) {
  return {"eaten", {countingAxis("latency", static_cast<int>(values.size()))}, {{"play", values}}};
}

std::string chartAsSvg(const Chart& chart) {
  StringSink out;
  writeChartSvg(out, chart);
  return out.text;
}

std::string chartAsText(const Chart& chart, std::size_t width = 80, bool colour = false) {
  StringSink out;
  writeChartText(out, chart, width, colour);
  return out.text;
}

TEST_CASE("ticks are round, and cover the values", "[report][chart]") {
  CHECK(ChartScale(curveOf({-7, 23})).ticks(6) == std::vector<double>{-10, -5, 0, 5, 10, 15, 20, 25});
  CHECK(ChartScale(curveOf({0, 1})).ticks(6) == std::vector<double>{0, 1});
  CHECK(ChartScale(curveOf({3, 3})).ticks(6) == std::vector<double>{3});
  CHECK(labelsToShow(countingAxis("shift", 301, -107).labels, 40) ==
        std::vector<std::size_t>{7, 57, 107, 157, 207, 257});
}

TEST_CASE("each colour band is darker than the one before", "[report][chart]") {
  const auto lightness = [](const std::array<int, 3>& c) { return 2 * c[0] + 7 * c[1] + c[2]; };
  for (std::size_t band = 1; band < 32; ++band) {
    CHECK(lightness(bandColour(band, 32)) < lightness(bandColour(band - 1, 32)));
  }
}

TEST_CASE("a long label is cut between characters", "[report][chart]") {
  CHECK(fitLabel("abcdefgh", 8) == "abcdefgh");
  CHECK(fitLabel("abcdefgh", 5) == "ab…gh");
  CHECK(fitLabel("日本語の名前", 6) == "日…前");
}

TEST_CASE("a curve breaks off where there is no value", "[report][chart]") {
  const Chart chart = curveOf({-1, -1, std::nullopt, 0});
  CHECK_THAT(chartAsText(chart, 20), contains(" 0 ┤              o\n   │\n   │\n-1 ┤  o...o\n"));
  CHECK_THAT(chartAsSvg(chart), contains(R"(d="M132.6 338L272.6 338M552.6 58")"));
}

TEST_CASE("every name on an axis is shown, since names cannot be guessed from their neighbours", "[report][chart]") {
  Chart chart = curveOf(std::vector<std::optional<double>>(10, 1.0));
  for (std::string& label : chart.axes[0].labels) label.insert(0, "a-long-preset-");
  for (const std::string& label : chart.axes[0].labels) {
    CHECK_THAT(chartAsText(chart), contains(label));
    CHECK_THAT(chartAsSvg(chart), contains(label));
  }
}

TEST_CASE("a large map of few regions is a small file", "[report][chart]") {
  Chart chart{"eaten", {countingAxis("buffer", 301), countingAxis("coyote", 301)}, {{"play", {}}}};
  for (int i = 0; i < 301 * 301; ++i) chart.series[0].values.emplace_back(i / 301 / 100 + i % 301 / 100);
  const std::string svg = chartAsSvg(chart);
  CHECK_THAT(svg, contains(R"(d="M0 0H100V100H0z")") && contains(R"(d="M300 300H301V301H300z")"));
  CHECK(svg.size() < 10'000);
}

TEST_CASE("names stay text in a chart", "[report][chart]") {
  Chart chart = curveOf({1, 2});
  chart.series[0].name = "<b>&\x1b[2J";
  CHECK_THAT(chartAsSvg(chart), contains(">&lt;b&gt;&amp;\\x1") && !contains("<b>"));
  CHECK_THAT(chartAsText(chart), contains("<b>&\\x1") && !contains("\x1b"));
  CHECK_THAT(chartAsText(chart, 80, true), contains("mo\x1b[0m") && !contains("\x1b[2J"));
}

Chart randomChart(Random& random) {
  Chart chart{"eaten", {}, {}};
  std::size_t points = 1;
  for (int axis = random.between(1, 2); axis > 0; --axis) {
    chart.axes.push_back(countingAxis(std::string(random.pick<std::size_t>({1, 90}), 'a'), random.pick({1, 2, 9, 45}),
                                      -3, random.pick({"", "ms", "という長い長い長い長い名前"})));
    points *= chart.axes.back().labels.size();
  }
  const double unit = random.pick({0.0, 0.001, 1.0, 1e6});
  const int gaps = random.pick({0, 30, 100});
  chart.series.resize(random.pick<std::size_t>({1, 3}), {std::string(100, 's'), {}});
  for (ChartSeries& series : chart.series) {
    series.values.resize(points);
    for (std::optional<double>& value : series.values) {
      if (!random.chance(gaps)) value = unit * random.between(-20, 20);
    }
  }
  return chart;
}

TEST_CASE("any chart fits the terminal, and has only finite coordinates", "[report][chart]") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Chart chart = randomChart(random);
    const auto width = random.pick<std::size_t>({20, 41, 80});
    const std::string text = chartAsText(chart, width);
    std::size_t widest = 0;
    for (const std::string_view line : split(text, "\n")) widest = std::max(widest, displayWidth(line));
    CHECK(widest <= width);
    CHECK_THAT(chartAsSvg(chart), !contains("nan") && !contains("inf"));
  }
}

}  // namespace
}  // namespace feelsim::test
