#include "feelsim/replay/route/live_level.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {
namespace {

constexpr double secondsBetweenSpots = 1.0 / 6;
constexpr Frame leastFlightFrames = 4;
constexpr std::size_t ticksOfStart = 2'000;  ///< What a budget is charged for starting an engine.

/// The nearest spot that the game can be put back to: one with a state, or else the root.
const Spot& baseOf(const Spot& spot) {
  const Spot* base = &spot;
  while (!base->state && base->parent) base = base->parent.get();
  return *base;
}

/// Returns the inputs from the frame of `base`, which is an ancestor of `spot`, to the frame of `spot`.
Tape tapeBetween(const Spot& base, const Spot& spot) {
  Tape reversed;
  for (const Spot* at = &spot; at != &base; at = at->parent.get())
    reversed.insert(reversed.end(), at->inputs.rbegin(), at->inputs.rend());
  reversed.push_back(base.held());
  return {reversed.rbegin(), reversed.rend()};
}

/// Makes moments at landings, at the end and every `apart` frames, for a game that reports none of its own.
std::vector<SceneMoment> plainMoments(const Play& play, Frame offset, Frame apart) {
  std::vector<SceneMoment> moments;
  Frame last = 0;
  for (Frame index = 1; index < play.path.size(); ++index) {
    const bool lands = play.isGrounded[index] && !play.isGrounded[index - 1];
    if (!lands && index - last < apart && index + 1 < play.path.size()) continue;
    moments.push_back({offset + index, nullptr, {}, 0, ""});
    last = index;
  }
  return moments;
}

void addTouch(Spot& spot, const std::string& node) {
  if (spot.hasTouched(node)) return;
  std::vector<std::string> touched = *spot.touched;
  touched.insert(std::lower_bound(touched.begin(), touched.end(), node), node);
  spot.touched = std::make_shared<const std::vector<std::string>>(std::move(touched));
}

}  // namespace

std::optional<Frame> frameOfWin(const SceneEvents& events) {
  if (events.goals.empty()) return std::nullopt;
  const auto isBefore = [&](const Death& death) { return death.frame <= events.goals.front(); };
  return std::any_of(events.deaths.begin(), events.deaths.end(), isBefore) ? std::nullopt
                                                                           : std::optional(events.goals.front());
}

bool Spot::hasTouched(const std::string& node) const {
  return std::binary_search(touched->begin(), touched->end(), node);
}

bool Spot::hasFact(int fact) const { return std::binary_search(facts.begin(), facts.end(), fact); }

Tape Spot::tape() const {
  const Spot* root = this;
  while (root->parent) root = root->parent.get();
  return tapeBetween(*root, *this);
}

std::vector<SpotPtr> lineageOf(const SpotPtr& spot) {
  std::vector<SpotPtr> lineage;
  for (SpotPtr at = spot; at; at = at->parent) lineage.push_back(at);
  std::reverse(lineage.begin(), lineage.end());
  return lineage;
}

LiveLevel::LiveLevel(Runner& game, Scene scene, Settings settings, double fps)
    : game_(game), scene_(std::move(scene)), settings_(std::move(settings)), fps_(fps) {
  scene_.recorded = nullptr;
  scene_.trail.clear();
}

Frame LiveLevel::framesIn(double seconds) const {
  return std::max<Frame>(1, static_cast<Frame>(std::lround(seconds * fps_)));
}

Trial LiveLevel::trialOf(Script script) const {
  script.scene = std::make_shared<const Scene>(scene_);
  script.fps = fps_;
  return {std::make_shared<const Script>(std::move(script)), settings_};
}

Trial LiveLevel::trialOf(const Attempt& attempt, const Spot& base) const {
  Script script = scriptOf(joined(tapeBetween(base, *attempt.from), attempt.inputs), keys, fps_);
  Scene scene = scene_;
  scene.clock += base.frame;
  script.scene = std::make_shared<const Scene>(std::move(scene));
  Trial trial{std::make_shared<const Script>(std::move(script)), settings_};
  SceneQuestions& questions = trial.questions;
  questions.isExperiment = true;
  questions.isRough = !attempt.isCold;
  questions.saveEvery = attempt.saves ? framesIn(secondsBetweenSpots) : trial.script->frameCount();
  questions.restore = base.state;
  questions.spare = spare;
  if (attempt.mayStop) questions.stopBelow = lowest;
  for (const TrailPoint& put : attempt.puts)
    questions.puts.push_back({attempt.from->frame - base.frame + 1 + put.frame, put.feet});
  return trial;
}

std::vector<Play> LiveLevel::play(const std::vector<Attempt>& attempts) {
  std::vector<Trial> trials;
  trials.reserve(attempts.size());
  for (const Attempt& attempt : attempts) trials.push_back(trialOf(attempt, baseOf(*attempt.from)));
  const std::vector<Outcome> outcomes = game_.runAll(trials);
  std::vector<Play> plays;
  plays.reserve(attempts.size());
  for (std::size_t i = 0; i < attempts.size(); ++i)
    plays.push_back(playOf(attempts[i], baseOf(*attempts[i].from), outcomes[i]));
  return plays;
}

Play LiveLevel::playCold(const Tape& tape) {
  return play({root_, cut(tape, 1, tape.size() + framesIn(0.5)), false, true, true});
}

Play LiveLevel::survey(Frame frames) {
  const Attempt attempt{root_, Tape(frames), false, true, true};
  Trial trial = trialOf(attempt, *root_);
  // This run reports a room's own mistakes, such as a goal that is not there. A scene with no goal is not checked.
  trial.questions.isExperiment = scene_.goal.empty();
  trial.questions.survey = 1;
  const Outcome outcome = game_.run(trial);
  bodySize_ = outcome.about.size.value_or(bodySize_);
  fps_ = outcome.about.tickRate.value_or(fps_);
  return playOf(attempt, *root_, outcome);
}

std::vector<SceneShape> LiveLevel::shapesAt(const SpotPtr& spot) {
  Trial trial = trialOf({spot, Tape(2), false, false}, baseOf(*spot));
  trial.questions.survey = trial.script->frameCount() - 1;
  return game_.run(trial).scene->shapes;
}

Play LiveLevel::playOf(const Attempt& attempt, const Spot& base, const Outcome& outcome) {
  Play play{attempt.from, attempt.inputs, Ending::none, 0, {}, {}, {}, {}, outcome.scene};
  const SceneEvents& events = *outcome.scene;
  ticks_ += events.stoppedOn.value_or(events.seen.size()) + (attempt.isCold ? ticksOfStart : 0);
  findEnding(play, attempt, attempt.from->frame - base.frame + 1, outcome);
  for (const SceneTouch& touch : events.touches) {
    const Frame frame = base.frame + touch.frame;
    if (frame > attempt.from->frame && frame <= play.end + 1) play.touches.push_back({frame, touch.node});
  }
  addSpots(play, base);
  return play;
}

/// Fills in the play's path and ending. `offset` is the game's frame for the attempt's first input.
void LiveLevel::findEnding(Play& play, const Attempt& attempt, Frame offset, const Outcome& outcome) const {
  const SceneEvents& events = *outcome.scene;
  const std::optional<Frame> win = frameOfWin(events);
  const Frame last = win.value_or(events.stoppedOn.value_or(static_cast<Frame>(events.seen.size() - 1)));
  const auto diesOn = [&](Frame frame) {
    // Only deaths by a hazard condition are taken from the outcome. Its guesses know nothing before a restored spot.
    const auto isNow = [&](const Death& death) { return death.sign == DeathSign::hazard && death.frame <= frame; };
    return std::any_of(events.deaths.begin(), events.deaths.end(), isNow);
  };
  bool hasAppeared = attempt.from->parent != nullptr;
  for (Frame frame = offset; frame <= last && play.ending == Ending::none; ++frame) {
    // After a change of scene, the reported place is that of another player in another level.
    const std::optional<Point> feet = events.visitAt(frame).frame > 0 ? std::nullopt : events.seen[frame];
    play.path.push_back(feet);
    play.isGrounded.push_back(feet && (outcome.flags[frame] & flag::grounded) != 0);
    const auto isNow = [&](const TrailPoint& put) { return put.frame == frame - offset; };
    const auto put = std::find_if(attempt.puts.begin(), attempt.puts.end(), isNow);
    const bool isMoved = feet && put != attempt.puts.end() && distanceBetween(*feet, put->feet) > 2 * bodySize_.y;
    const bool isGuessed =
        scene_.hazard.empty() && feet && (put == attempt.puts.end() ? isPutBack(play, play.path.size() - 1) : isMoved);
    if (diesOn(frame) || isGuessed || (!win && feet && feet->y < lowest)) {
      play.ending = Ending::died;
    } else if (!win && hasAppeared && !feet) {
      const SceneVisit& next = events.visitAt(frame + 2);
      play.ending = next.path == events.visits.front().path ? Ending::died : Ending::left;
    }
    hasAppeared = hasAppeared || feet;
  }
  if (play.ending == Ending::none && win && !play.path.empty()) play.ending = Ending::won;
  if (play.ending == Ending::none && (events.stoppedOn || play.path.empty())) play.ending = Ending::died;
  play.end = attempt.from->frame + static_cast<Frame>(play.path.size());
}

/// Whether the player respawned on this frame. A respawn leads to where the player has been, and a door somewhere new.
bool LiveLevel::isPutBack(const Play& play, std::size_t index) const {
  const std::optional<Point> start = play.from->parent ? std::optional(play.from->feet) : std::nullopt;
  const std::optional<Point> before = index > 0 ? play.path[index - 1] : start;
  const std::optional<Point> earlier = index > 1 ? play.path[index - 2] : start;
  const Point feet = play.path[index].value_or(Point{});
  if (!before || !isTeleport(*before, feet, earlier ? distanceBetween(*earlier, *before) : 0, bodySize_.y))
    return false;
  const auto isNear = [&](const std::optional<Point>& at) {
    return at && distanceBetween(*at, feet) < 2 * bodySize_.y;
  };
  for (const Spot* spot = play.from.get(); spot->parent; spot = spot->parent.get()) {
    if (isNear(spot->feet)) return true;
  }
  return std::any_of(play.path.begin(), play.path.begin() + static_cast<std::ptrdiff_t>(index), isNear);
}

void LiveLevel::addSpots(Play& play, const Spot& base) {
  const Frame first = play.from->frame + 1;
  const std::vector<SceneMoment>& given = play.events->moments;
  const std::vector<SceneMoment> plain = given.empty()
                                             ? plainMoments(play, first - base.frame, framesIn(secondsBetweenSpots))
                                             : std::vector<SceneMoment>{};
  auto touch = play.touches.begin();
  for (const SceneMoment& moment : given.empty() ? plain : given) {
    const SpotPtr& parent = play.lastSpot();
    const Frame frame = base.frame + moment.frame;
    if (frame <= parent->frame || frame + (play.ending == Ending::none ? 0 : 1) > play.end) continue;
    const std::size_t index = frame - first;
    if (!play.path[index]) continue;
    Spot spot;
    spot.parent = parent;
    spot.inputs = cut(play.inputs, parent->frame + 1 - first, index + 1);
    spot.frame = frame;
    spot.feet = play.path[index].value_or(Point{});
    const Point before = (index > 0 ? play.path[index - 1] : parent->feet).value_or(spot.feet);
    spot.stepX = spot.feet.x - before.x;
    spot.isRising = spot.feet.y > before.y;
    spot.isGrounded = play.isGrounded[index] && (!spot.isRising || !moment.ground.empty() || given.empty());
    const auto grounded = play.isGrounded.begin() + static_cast<std::ptrdiff_t>(index + 1);
    const auto inAir = std::count(grounded - static_cast<std::ptrdiff_t>(spot.inputs.size()), grounded, false);
    const bool hasFlown = parent->isInFlight || inAir >= leastFlightFrames;
    spot.isLanding = hasFlown && spot.isGrounded;
    spot.isInFlight = hasFlown && !spot.isGrounded;
    spot.isExact = !base.parent;
    spot.inputCount = parent->inputCount + static_cast<int>(inputsOf(joined({parent->held()}, spot.inputs)).size());
    spot.health = moment.health;
    spot.ground = spot.isGrounded ? moment.ground : parent->ground;
    for (const SceneValue& fact : moment.facts) spot.facts.push_back(numberOf(fact));
    std::sort(spot.facts.begin(), spot.facts.end());
    spot.touched = parent->touched;
    for (; touch != play.touches.end() && touch->frame <= frame; ++touch) addTouch(spot, touch->node);
    spot.state = moment.state;
    play.spots.push_back(std::make_shared<const Spot>(std::move(spot)));
  }
}

int LiveLevel::numberOf(const SceneValue& fact) {
  const auto [entry, isNew] =
      factNumbers_.try_emplace({fact.node, fact.property, fact.value}, static_cast<int>(facts_.size()));
  if (isNew) facts_.push_back(fact);
  return entry->second;
}

}  // namespace feelsim::route
