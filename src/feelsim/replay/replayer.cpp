#include "feelsim/replay/replayer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "feelsim/replay/frame_list.hpp"

namespace feelsim::replay {
namespace {

constexpr std::size_t retakesAtOnce = 32;

Script inScene(Script script, Scene scene) {
  script.scene = std::make_shared<const Scene>(std::move(scene));
  return script;
}

void addChanges(Scene& scene, const std::vector<SceneValue>& values, Frame frame) {
  for (SceneValue value : values) {
    value.frame = frame;
    scene.changes.push_back(std::move(value));
  }
}

}  // namespace

Frame Replayer::framesIn(double seconds) const {
  return static_cast<Frame>(std::ceil(seconds * outcome.about.tickRate.value_or(trial.script->fps) - 1e-9));
}

Script Replayer::scriptOf(const Retake& retake) const {
  const Scene& own = *trial.script->scene;
  const Frame unmoved = retake.press - retake.begin + retake.lead;
  FrameList frames(*trial.script, retake.begin, retake.begin + retake.length() - retake.lead);
  const Frame hold = FrameList(*trial.script, retake.press, retake.press + framesIn(2)).holdOf(0, jumpKey);
  frames.addLead(retake.lead);
  if (unmoved < retake.length()) frames.removePress(unmoved, jumpKey);
  if (!retake.keepsLaterPresses) frames.removePressesAfter(unmoved, jumpKey);
  if (retake.isPressed) frames.addPress(retake.pressAt(), jumpKey, hold);

  Scene scene = sceneAt(retake.begin);
  if (retake.begin == 0) {
    scene.path = own.path;
    scene.recorded = own.recorded;
  }
  if (retake.keepsClock) scene.clock = std::max<std::int64_t>(0, own.clock + retake.begin - retake.lead);
  addChanges(scene, retake.restored, retake.lead);
  for (const SceneValue& change : own.changes) {
    if (change.frame >= retake.begin && change.frame - retake.begin + retake.lead < retake.length())
      addChanges(scene, {change}, change.frame - retake.begin + retake.lead);
  }
  if (retake.change) addChanges(scene, {*retake.change}, retake.pressAt());
  return inScene(frames.script(), std::move(scene));
}

Trial Replayer::experiment(Script script, bool isRough) const {
  return {std::make_shared<const Script>(std::move(script)), trial.settings, 0, {{}, {}, true, isRough}};
}

RetakeResult Replayer::judge(const Retake& retake, const Trial& played, const Outcome& result) const {
  const Frame at = retake.pressAt();
  RetakeResult judged;
  judged.values = result.scene->values;
  for (PressId id = 0; id < played.script->presses.size(); ++id) {
    const auto [frame, key] = played.script->presses[id];
    if (frame == at && key == jumpKey && result.presses[id].report.fate == Fate::fired)
      judged.delay = result.presses[id].endedOn - at;
  }
  // A player that was only just put in place has no height before the press.
  const double before = at > retake.lead ? result.scene->seen[at - 1].value_or(Point{}).y
                                         : events.seen[retake.press - 1].value_or(Point{}).y;
  for (Frame frame = at; frame < retake.length(); ++frame)
    judged.rises.push_back(result.scene->seen[frame].value_or(Point{}).y - before);

  if (retake.begin == 0 && !retake.isRough) {
    const Frame changedFrom = std::min(at, retake.press);
    judged.isAsPlayed = firstParting(events.seen, result.scene->seen).value_or(changedFrom) >= changedFrom;
    return judged;
  }
  const std::optional<Point>& then = events.seen[retake.press];
  const std::optional<Point>& now = result.scene->seen[at];
  const double near = (outcome.about.size ? outcome.about.size->y : 16) / 16;
  judged.isAsPlayed = then && now && std::fabs(then->x - now->x) <= near && std::fabs(then->y - now->y) <= near &&
                      ((outcome.flags[retake.press] ^ result.flags[at]) & flag::grounded) == 0;
  return judged;
}

std::vector<RetakeResult> Replayer::play(const std::vector<Retake>& retakes) {
  std::vector<RetakeResult> results;
  while (results.size() < retakes.size()) {
    std::vector<Trial> trials;
    for (std::size_t i = results.size(); i < retakes.size() && trials.size() < retakesAtOnce; ++i) {
      trials.push_back(experiment(scriptOf(retakes[i]), retakes[i].isRough));
      if (retakes[i].isWatched) trials.back().questions.watch = {retakes[i].pressAt()};
      ticksSpent += costOf(retakes[i]);
    }
    const std::vector<Outcome> outcomes = runner_.runAll(trials);
    for (std::size_t i = 0; i < trials.size(); ++i)
      results.push_back(judge(retakes[results.size()], trials[i], outcomes[i]));
  }
  return results;
}

std::map<Frame, std::vector<SceneValue>> Replayer::watch(std::vector<Frame> frames) {
  std::map<Frame, std::vector<SceneValue>> byFrame;
  if (frames.empty()) return byFrame;
  const Retake whole{*std::max_element(frames.begin(), frames.end())};
  Scene scene = *trial.script->scene;
  scene.goal = scene.hazard = "";
  Trial watching = experiment(inScene(FrameList(*trial.script, 0, whole.length()).script(), std::move(scene)), false);
  watching.questions.watch = std::move(frames);
  ticksSpent += costOf(whole);
  const Outcome result = runner_.run(watching);
  for (const SceneValue& value : result.scene->values) byFrame[value.frame].push_back(value);
  return byFrame;
}

std::vector<SceneValue> Replayer::changesToReach(const std::vector<SceneValue>& values, Frame frame, Frame lead) {
  const auto [fresh, isNew] = fresh_.try_emplace({events.visitAt(frame).path, lead});
  if (isNew) {
    FrameList frames(*trial.script, 0, 1);
    frames.addLead(lead);
    Trial idle = experiment(inScene(frames.script(), sceneAt(frame)), true);
    idle.questions.watch = {lead};
    fresh->second = runner_.run(idle).scene->values;
  }
  std::map<std::pair<std::string, std::string>, std::string> atStart;
  std::set<std::string> nodesAtStart;
  for (const SceneValue& value : fresh->second) {
    atStart[{value.node, value.property}] = value.value;
    nodesAtStart.insert(value.node);
  }
  std::vector<SceneValue> changes;
  std::set<std::string> nodesThen;
  for (const SceneValue& value : values) {
    nodesThen.insert(value.node);
    // What was spawned in play cannot be made again.
    if (value.kind == ValueKind::place ||
        (nodesAtStart.contains(value.node) && atStart[{value.node, value.property}] != value.value))
      changes.push_back(value);
  }
  std::vector<SceneValue> removals;
  for (const SceneValue& value : fresh->second) {
    const bool goesWithParent = !removals.empty() && value.node.starts_with(removals.back().node + '/');
    if (value.property == "exists" && !nodesThen.contains(value.node) && !goesWithParent)
      removals.push_back({0, value.node, value.property, "false"});
  }
  changes.insert(changes.begin(), removals.begin(), removals.end());
  return changes;
}

std::vector<bool> Replayer::jumpsAfter(const std::vector<Frame>& leads, Frame frame,
                                       const std::vector<SceneValue>& place) {
  std::vector<Trial> trials;
  for (const Frame lead : leads) {
    FrameList frames(*trial.script, 0, 1);
    frames.addLead(lead + framesIn(0.15));
    frames.addPress(lead, jumpKey, framesIn(0.05));
    Scene scene = sceneAt(frame);
    addChanges(scene, place, lead);
    trials.push_back(experiment(inScene(frames.script(), std::move(scene)), true));
  }
  std::vector<bool> jumps;
  for (const Outcome& result : runner_.runAll(trials)) jumps.push_back(!result.jumps.empty());
  return jumps;
}

}  // namespace feelsim::replay
