#include "feelsim/analysis/cues/cues.hpp"

#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/run/feed.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim {
namespace {

bool sameSituation(const Cue& a, const Cue& b) {
  return a.running == b.running && a.situation.grounded == b.situation.grounded &&
         a.situation.wall == b.situation.wall && a.situation.busy == b.situation.busy &&
         a.situation.jumpHeld == b.situation.jumpHeld;
}

/// The last frame on the ground or at a wall opens a window, and a press may expire just before a pause drops it.
bool mattersAsLastFrame(const Cue& previous, const Cue& next) {
  return previous.running && (!next.running || next.interruption != DropCause::none ||
                              (previous.situation.grounded && !next.situation.grounded) ||
                              (previous.situation.wall && !next.situation.wall));
}

/// With no press waiting, the rules need only the next arrival, and the last ground and wall before it.
void linkIdleCues(std::vector<Cue>& cues) {
  auto next = static_cast<std::uint32_t>(cues.size());
  bool needsGround = false;
  bool needsWall = false;
  for (std::uint32_t i = next; i-- > 0;) {
    Cue& cue = cues[i];
    cue.nextWhenIdle = next;
    const bool arrives = cue.arrivalsEnd > cue.arrivalsBegin;
    const bool grounded = cue.running && cue.situation.grounded;
    const bool wall = cue.running && cue.situation.wall;
    if (arrives || cue.interruption == DropCause::reset || (needsGround && grounded) || (needsWall && wall)) next = i;
    needsGround = (needsGround || arrives) && !grounded;
    needsWall = (needsWall || arrives) && !wall;
  }
}

}  // namespace

std::size_t Cues::bytes() const {
  return list.size() * (sizeof(Cue) + sizeof(RunningClock)) + arrivals.size() * sizeof(Press);
}

[[gnu::flatten]] Cues findCues(std::shared_ptr<const Script> script, const Settings& settings) {
  Cues cues;
  const SimConfig config = compile(settings, *script);
  ScriptFeed feed(*script, *config.keys);
  RunningClock clock;
  decltype(SimState<>::controller.delay) delay;
  const auto report = [&](const PressReport& lost) { cues.undelivered.count(lost, 0, 0, {}); };
  const auto keep = [&](const Cue& cue, const RunningClock& clockThen) {
    cues.list.push_back(cue);
    cues.clocks.push_back(clockThen);
  };
  const std::size_t likelyCues = std::min<std::size_t>(script->frameCount(), script->presses.size() * 8);
  cues.list.reserve(likelyCues);
  cues.clocks.reserve(likelyCues);
  Cue previous;
  for (Frame frame = 0; frame < script->frameCount(); ++frame) {
    const RunningClock previousClock = clock;
    const FrameInput<>& given = feed.at(frame);
    const Instant now = clock.advance(given.time, (given.flags & flag::stopped) == 0);
    const ControllerInput<Keys> input = controllerInput(config, delay, given, given.flags, now);
    Cue cue;
    cue.frame = frame;
    cue.interruption = dropCause(input.buttons);
    cue.running = admitButtons(settings.controller.latency, delay, input.buttons, report);
    cue.situation = {input.now, input.grounded, input.wall, input.busy, delay.held.has(jumpKey)};
    cue.arrivalsBegin = previous.arrivalsEnd;
    const auto arrive = [&](Press press) { cues.arrivals.push_back(press); };
    if (cue.running) deliverPresses(settings.controller.latency, delay, input.buttons, arrive, report);
    cue.arrivalsEnd = static_cast<std::uint32_t>(cues.arrivals.size());

    if (frame > 0 && cues.list.back().frame != previous.frame && mattersAsLastFrame(previous, cue)) {
      keep(previous, previousClock);
    }
    // A press kept through hit-stop can arrive with its button up, and requireHold ends it a frame later.
    const bool afterBareArrival = previous.arrivalsEnd > previous.arrivalsBegin && !previous.situation.jumpHeld;
    if (frame == 0 || frame + 1 == script->frameCount() || !sameSituation(previous, cue) || afterBareArrival ||
        cue.arrivalsEnd > cue.arrivalsBegin || cue.interruption != previous.interruption ||
        cue.interruption == DropCause::reset) {
      keep(cue, clock);
    }
    previous = cue;
    if (!cue.running || cue.interruption != DropCause::none || cue.arrivalsEnd > cue.arrivalsBegin) continue;
    // Most frames are like the one before, and only the time moves.
    const Frame end = std::min(feed.nextChange(), script->frameCount() - 1);
    while (frame + 1 < end && script->flags[frame + 1] == given.flags && !delay.presses.hasDue(delay.frame + 1) &&
           !delay.heldChanges.hasDue(delay.frame + 1)) {
      ++delay.frame;
      previous.frame = ++frame;
      previous.situation.now = clock.advance(script->times[frame]);
    }
  }
  endDelayedPresses(delay, Fate::pending, DropCause::none, report);
  cues.undelivered.latePresses = delay.latePresses;
  linkIdleCues(cues.list);
  cues.script = std::move(script);
  return cues;
}

}  // namespace feelsim
