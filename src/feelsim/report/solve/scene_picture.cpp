#include "feelsim/base/text.hpp"
#include "feelsim/report/solve/scene_writer.hpp"

namespace feelsim {
namespace {

/// Builds the level to draw. A thing gets the role that it was found to have, and not the role that its name suggests.
std::shared_ptr<const Level> levelAsTried(const route::Layout& layout) {
  Level level;
  for (const SceneShape& shape : layout.idle.events->shapes) {
    const route::Thing* thing = layout.thingAt(shape.node);
    if (isGround(shape.role)) {
      for (const Shape& piece : shape.pieces) level.add(piece);
    } else if (thing != nullptr && thing->role() != Role::empty) {
      level.add(shapeOf(thing->role(), shape.box));
    }
  }
  return std::make_shared<const Level>(std::move(level));
}

void addPresses(Plot& plot, const route::Timing& timing, double fps) {
  for (const solve::TimedInput& press : timing.presses)
    plot.strokes.push_back(
        {toneOfWindow(press.window.width() / fps), {press.at}, std::to_string(press.window.width())});
}

}  // namespace

Plot plotScene(const std::string& title, const route::SceneSolution& solution) {
  const route::Layout& layout = *solution.layout;
  Script script;
  script.level = levelAsTried(layout);
  Plot plot{title, {}, std::make_shared<const Script>(std::move(script)), {}, {{"", {}, {}, {}, solution.bodySize}}};
  plot.room = layout.terrain.frame();
  plot.addSurvey(*layout.idle.events);
  std::vector<PlotSample>& samples = plot.runs.front().samples;
  for (const Point feet : solution.path) {
    const Point before = samples.empty() ? feet : samples.back().body.position;
    samples.push_back({{feet, {}}, before, isTeleport(before, feet, 0, solution.bodySize.y), 0});
  }
  if (solution.route && !samples.empty()) {
    plot.runs.front().events.push_back({solution.goalAt, PathEventKind::goal, samples.back().body.position});
    plot.notes.push_back("solved in the game, on frame " + std::to_string(solution.goalAt));
    if (solution.timing) {
      addPresses(plot, *solution.timing, solution.route->fps);
      plot.notes.back() += ", with a leeway of " + counted(static_cast<std::size_t>(solution.timing->leeway), "frame") +
                           "; each jump shows its window";
    }
  } else {
    const route::Miss& miss = solution.miss;
    plot.notes.push_back("gaveUp: " + describeMiss(miss));
    const Point gap = miss.killer.empty() ? miss.gap : Point{};
    plot.strokes.push_back({Tone::miss, {miss.nearest, {miss.nearest.x + gap.x, miss.nearest.y + gap.y}}, ""});
  }
  return plot;
}

}  // namespace feelsim
