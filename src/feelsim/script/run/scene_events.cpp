#include "feelsim/script/run/scene_events.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"
#include "feelsim/script/run/observed.hpp"

namespace feelsim {
namespace {

double stepBetween(Point a, Point b) { return std::max(std::fabs(a.x - b.x), std::fabs(a.y - b.y)); }

/// Reads a player's path for the breaks in it, and for those of them that look like deaths.
class PathBreaks {
 public:
  PathBreaks(const SceneEvents& events, const Scene& scene, double bodyHeight)
      : events_(events), scene_(scene), seen_(events.seen), height_(bodyHeight) {}

  /// Whether the player got to this frame's place by anything but moving.
  bool isBreak(Frame frame) const {
    if (frame == 0 || !seen_[frame] || !seen_[frame - 1] || events_.visitAt(frame).frame == frame) return true;
    const double before = frame > 1 && seen_[frame - 2] ? stepBetween(*seen_[frame - 1], *seen_[frame - 2]) : 0;
    return isTeleport(*seen_[frame - 1], *seen_[frame], before, height_);
  }

  std::vector<Death> guessDeaths() const {
    std::vector<Death> deaths;
    const Frame end =
        events_.stoppedOn ? *events_.stoppedOn + 1 : events_.quitOn.value_or(static_cast<Frame>(seen_.size()));
    for (Frame frame = 1; frame < end; ++frame) {
      if (!seen_[frame - 1] || !isBreak(frame)) continue;
      if (const std::optional<DeathSign> sign = signAt(frame)) deaths.push_back({frame - 1, *sign});
    }
    if (!events_.bottom) return deaths;
    auto frame = static_cast<Frame>(seen_.size());
    while (frame > 1 && !isBreak(frame - 1) && seen_[frame - 1]->y + height_ < *events_.bottom) --frame;
    if (frame < seen_.size()) deaths.push_back({frame, DeathSign::fellOut});
    return deaths;
  }

 private:
  std::optional<DeathSign> signAt(Frame frame) const {
    const SceneVisit& left = events_.visitAt(frame - 1);
    // A change of scene takes a frame or two, during which there is no player.
    const SceneVisit& next = events_.visitAt(frame + 2);
    if (&next != &left) return next.path == left.path ? std::optional(DeathSign::reloaded) : std::nullopt;
    if (!seen_[frame]) return DeathSign::freed;
    const auto isNow = [&](const SceneValue& change) { return change.frame == frame; };
    if (std::any_of(scene_.changes.begin(), scene_.changes.end(), isNow)) return std::nullopt;
    // A door leads somewhere new, and a respawn to where the player has been.
    const auto isNear = [&](const std::optional<Point>& at) {
      return at && stepBetween(*at, *seen_[frame]) < 2 * height_;
    };
    const bool wasHere = std::any_of(seen_.begin() + left.frame, seen_.begin() + frame, isNear);
    return wasHere ? std::optional(DeathSign::putBack) : std::nullopt;
  }

  const SceneEvents& events_;
  const Scene& scene_;
  const std::vector<std::optional<Point>>& seen_;
  double height_;
};

}  // namespace

std::optional<Frame> firstParting(const std::vector<std::optional<Point>>& a,
                                  const std::vector<std::optional<Point>>& b) {
  for (Frame frame = 0; frame < std::min(a.size(), b.size()); ++frame) {
    const std::optional<Point>& one = a[frame];
    const std::optional<Point>& other = b[frame];
    // Places are given to four decimals.
    if (one && other ? stepBetween(*one, *other) > 5e-5 : one || other) return frame;
  }
  return std::nullopt;
}

bool isTeleport(Point from, Point to, double before, double bodyHeight) {
  const double step = stepBetween(from, to);
  return step > 2 * bodyHeight && step > 4 * before;
}

std::string editorPlace(const std::optional<Point>& feet, int decimals) {
  return feet ? '(' + formatRounded(feet->x, decimals) + ", " + formatRounded(-feet->y, decimals) + ')' : "nowhere";
}

void addSceneEvents(Outcome& outcome, const Trial& trial, SceneEvents events) {
  const Scene& scene = *trial.script->scene;
  for (const ScriptPress& press : trial.script->presses) {
    if (press.key == jumpKey && !events.isInPlay[press.frame]) --outcome.metrics.jump.presses;
  }
  // Other values for the game, or other timing, are meant to give another path.
  if (scene.recorded && !trial.questions.isExperiment && !trial.settings.game && trial.settings.shift == 0)
    events.partsOn = firstParting(scene.recorded->seen, events.seen);
  if (outcome.metrics.body) {
    const PathBreaks breaks(events, scene, outcome.about.size ? outcome.about.size->y : 16);
    for (Frame frame = 1; frame < outcome.bodies.size(); ++frame) {
      if (!breaks.isBreak(frame)) continue;
      outcome.flags[frame] |= flag::reset;
      outcome.bodies[frame].velocity = {};
    }
    if (scene.hazard.empty()) events.deaths = breaks.guessDeaths();
    for (const TrailPoint& put : trial.questions.puts)
      std::erase_if(events.deaths, [&](const Death& death) {
        return death.sign == DeathSign::putBack && death.frame + 1 == put.frame;
      });
    for (const Frame frame : events.hazards) events.deaths.push_back({frame, DeathSign::hazard});
    if (scene.hazard.empty() && !events.goals.empty()) {
      // A game may well free or reload the player that has won.
      const auto isAfterGoal = [&](const Death& death) {
        const Frame goal = events.goals.front();
        const bool isLaterFall = death.sign >= DeathSign::putBack && death.frame > goal + trial.script->fps;
        return !isLaterFall && death.frame + 2 >= goal && events.visitAt(death.frame).frame <= goal;
      };
      std::erase_if(events.deaths, isAfterGoal);
    }
    for (const Death& death : events.deaths) addToPath(outcome, death.frame, PathEventKind::hazard);
    outcome.metrics.body->hazards = static_cast<std::int64_t>(events.deaths.size());
    if (!events.goals.empty()) {
      outcome.metrics.body->goalAt = events.goals.front();
      addToPath(outcome, events.goals.front(), PathEventKind::goal);
    }
  }
  outcome.scene = std::make_shared<const SceneEvents>(std::move(events));
}

}  // namespace feelsim
