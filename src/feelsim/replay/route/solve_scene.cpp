#include "feelsim/replay/route/solve_scene.hpp"

#include "feelsim/base/text.hpp"
#include "feelsim/replay/route/explorer.hpp"
#include "feelsim/replay/route/polish.hpp"

namespace feelsim::route {
namespace {

constexpr Budget forRepair{400'000, 200'000};
constexpr Budget forSearch{1'500'000, 300'000};

std::string describeStaleness(const SceneEvents& events) {
  if (events.deaths.empty()) return "it ends at " + editorPlace(events.seen.back(), 0) + " without reaching the goal";
  const Frame frame = events.deaths.front().frame;
  return "it dies on frame " + std::to_string(frame) + ", at " + editorPlace(events.seen[frame], 0);
}

class SceneSolver {
 public:
  SceneSolver(Runner& game, const SceneRequest& request)
      : game_(game), request_(request), level_(game, request.room.scene, request.settings, request.fps) {}

  SceneSolution solve() {
    if (request_.kept && replayKept() && !request_.measures) return std::move(solution_);
    report("trying the level's things", nullptr);
    solution_.layout = std::make_shared<const Layout>(scoutLevel(level_, request_.room.keys));
    solution_.bodySize = level_.bodySize();
    const Layout& layout = *solution_.layout;
    std::optional<Play> route = findRoute(layout);
    if (route && solution_.how != How::replayed && request_.polishes) {
      report("polishing the route", nullptr);
      route = polishRoute(level_, layout, *route);
    }
    if (route) keep(*route, layout);
    solution_.ticks += level_.ticks();
    return std::move(solution_);
  }

 private:
  void report(std::string_view stage, const Spot* furthest) const {
    if (request_.progress) request_.progress(stage, furthest, level_.ticks());
  }

  bool replayKept() {
    const Trial trial = level_.trialOf(*request_.kept);
    const Outcome outcome = game_.run(trial);
    solution_.ticks = trial.script->frameCount();
    const std::optional<Frame> win = frameOfWin(*outcome.scene);
    if (!win) {
      solution_.staleness = describeStaleness(*outcome.scene);
      return false;
    }
    solution_.route = *trial.script;
    solution_.how = How::replayed;
    solution_.goalAt = *win;
    return true;
  }

  std::optional<Play> findRoute(const Layout& layout) {
    Explorer explorer(level_, layout, 1);
    const auto search = [&](std::string_view stage, const Budget& budget) {
      explorer.onProgress = [&](const Spot& furthest) { report(stage, &furthest); };
      const auto scaled = [&](std::size_t ticks) {
        return static_cast<std::size_t>(static_cast<double>(ticks) * request_.effort * level_.fps() / 60);
      };
      return explorer.search({scaled(budget.most), scaled(budget.withoutProgress)});
    };
    if (request_.kept) {
      const Tape tape =
          located([&] { return request_.room.whereGoal; }, [&] { return tapeOf(*request_.kept, level_.keys); });
      const Play old = level_.playCold(tape);
      // A replayed route with a tap shorter than a frame may not win as a tape. It is then left unmeasured.
      if (solution_.route) return old.ending == Ending::won ? std::optional(old) : std::nullopt;
      solution_.how = How::repaired;
      if (old.ending == Ending::won) return old;
      const Guide guide(tape, request_.kept->scene ? request_.kept->scene->trail : std::vector<TrailStep>{}, layout,
                        level_);
      explorer.follow(guide, 80);
      explorer.add(old.spots);
      if (std::optional<Play> mended = search("repairing", forRepair)) return mended;
      explorer.follow(guide, 15);
    }
    solution_.how = How::searched;
    if (layout.idle.ending == Ending::won) return layout.idle;
    explorer.add(layout.idle.spots);
    std::optional<Play> found = search("searching", forSearch);
    if (found || !explorer.furthest()) return found;
    solution_.miss = explorer.miss();
    const Tape tape = explorer.furthest()->tape();
    setPath(level_.play({level_.root(), cut(tape, 1, tape.size()), true, false}));
    return std::nullopt;
  }

  void setPath(const Play& play) {
    for (const std::optional<Point>& feet : play.path) {
      if (feet || !solution_.path.empty()) solution_.path.push_back(feet ? *feet : solution_.path.back());
    }
  }

  void keep(const Play& route, const Layout& layout) {
    // With half a second to spare, a small change in the game does not make the route stale.
    const Tape tape = cut(joined(route.from->tape(), route.inputs), 0, route.end + 1 + level_.framesIn(0.5));
    Scene scene = level_.scene();
    scene.trail = trailOf(route.lastSpot(), layout);
    if (!solution_.route) solution_.route = scriptOf(tape, level_.keys, level_.fps());
    solution_.route->scene = std::make_shared<const Scene>(std::move(scene));
    solution_.goalAt = route.end;
    setPath(route);
    if (!request_.measures) return;
    report("measuring the route", nullptr);
    solution_.timing = measureTiming(level_, layout, route);
  }

  Runner& game_;
  const SceneRequest& request_;
  LiveLevel level_;
  SceneSolution solution_;
};

}  // namespace

std::string_view nameOf(How how) {
  return how == How::replayed ? "replayed" : how == How::repaired ? "repaired" : "searched";
}

Script lastLifeOf(const Script& recorded, const SceneEvents& played) {
  KeyNames keys{"jump", "left", "right"};
  const Tape tape = located([] { return "record"; }, [&] { return tapeOf(recorded, keys); });
  Frame begin = 0;
  for (const Death& death : played.deaths) {
    if (death.frame < played.goals.front()) begin = death.frame + 1;
  }
  Tape life = cut(tape, begin, played.goals.front() + 1 + static_cast<Frame>(recorded.fps / 2));
  life.front() = 0;
  return scriptOf(life, keys, recorded.fps);
}

SceneSolution solveScene(Runner& game, const SceneRequest& request) { return SceneSolver(game, request).solve(); }

}  // namespace feelsim::route
