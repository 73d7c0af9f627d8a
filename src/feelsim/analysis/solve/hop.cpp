#include "feelsim/analysis/solve/hop.hpp"

#include <array>

namespace feelsim::solve {
namespace {

bool isButton(const InputEdge& input) {
  return input.kind == InputEdge::Kind::press || input.kind == InputEdge::Kind::dash;
}

template <class WorksMoved>
TimingWindow growWindow(int most, const WorksMoved& worksMoved) {
  TimingWindow found;
  for (bool goesEarlier = true, goesLater = true; (goesEarlier || goesLater) && found.width() < most;) {
    if (goesLater && (!goesEarlier || found.late <= found.early)) {
      goesLater = worksMoved(found.late + 1);
      found.late += goesLater ? 1 : 0;
    } else {
      goesEarlier = worksMoved(-found.early - 1);
      found.early += goesEarlier ? 1 : 0;
    }
  }
  return found;
}

}  // namespace

PadSequence padsOf(const Hops& hops) {
  PadSequence pads(hops.front()->pads.begin(), hops.front()->pads.begin() + hops.front()->begin);
  for (const auto& hop : hops) pads.insert(pads.end(), hop->pads.begin() + hop->begin, hop->pads.end());
  return pads;
}

std::optional<Hop> playToTarget(Simulator& simulator, Hop hop, SearchNode node, int end,
                                const std::function<PadState(int)>& padOn) {
  while (node.frame < end) {
    const int place = node.place;
    const Point was = node.body().position;
    const StepResult result = simulator.advance(node, hop.pads.emplace_back(padOn(node.frame)));
    hop.end = node.body().position;
    hop.length += distanceBetween(was, hop.end);
    if (result.goal == hop.target || (node.place != place && node.place == hop.target && simulator.canStay(node)))
      return hop;
    if (result.died || (result.goal != nowhere && simulator.problem().endsPlay(result.goal))) break;
  }
  return std::nullopt;
}

HopReplay::HopReplay(Simulator& simulator, Hop hop) : simulator_(&simulator), hop_(std::move(hop)), nodes_{hop_.from} {
  read();
}

/// Simulates the frames that `nodes_` does not hold yet, and rebuilds the list of inputs from the pads.
void HopReplay::read() {
  nodes_.reserve(hop_.pads.size() + 1);
  while (nodes_.size() <= hop_.pads.size()) {
    nodes_.push_back(nodes_.back());
    simulator_->advance(nodes_.back(), hop_.pads[nodes_.size() - 2]);
  }
  hop_.end = nodes_.back().body().position;
  inputs_.clear();
  timed_.clear();
  const std::vector<int> passedBefore = std::exchange(passed_, {});
  for (int frame = 0; frame < length(); ++frame) {
    const PadState was = before(frame).pad;
    const PadState pad = hop_.pads[static_cast<std::size_t>(frame)];
    const auto add = [&](InputEdge::Kind kind, bool isTimed) {
      if (isTimed && frame >= hop_.begin) timed_.push_back(inputs_.size());
      inputs_.push_back({kind, frame, pad});
    };
    const bool dashes = pad.dash && !was.dash;
    if (pad.jump != was.jump) add(pad.jump ? InputEdge::Kind::press : InputEdge::Kind::release, true);
    if (dashes) add(InputEdge::Kind::dash, true);
    if (!pad.aimsLike(was)) add(InputEdge::Kind::turn, !dashes && !(pad.jump && !was.jump));
    const int place = before(frame).place;
    if (frame >= hop_.begin && place != nowhere && (passed_.empty() || passed_.back() != place))
      passed_.push_back(place);
  }
  if (passed_ != passedBefore) tried_.clear();
}

void HopReplay::move(InputEdges& inputs, std::size_t which, int by) const {
  const InputEdge& input = inputs_[which];
  inputs[which].frame += by;
  bool awaitsRelease = input.kind == InputEdge::Kind::press;
  for (std::size_t later = which + 1; isButton(input) && later < inputs_.size(); ++later) {
    const InputEdge& other = inputs_[later];
    const bool isItsRelease = other.kind == InputEdge::Kind::release && std::exchange(awaitsRelease, false);
    if (isItsRelease || (other.kind == InputEdge::Kind::turn && other.frame == input.frame)) inputs[later].frame += by;
  }
}

/// Turns `inputs` into a pad for each frame, in `laidOut_`. Returns false if two inputs of the same control (steering,
/// jump or dash) are out of order, or if an input comes before the first possible frame.
bool HopReplay::layOut(const InputEdges& inputs) {
  const int first = std::max(0, simulator_->problem().latency - hop_.from.frame);
  std::array<int, 3> last{first - 1, first - 1, first - 2};
  int delay = 0;
  lastInput_ = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs.size() == inputs_.size()) delay = std::max(delay, inputs[i].frame - inputs_[i].frame);
    lastInput_ = std::max(lastInput_, inputs[i].frame);
  }
  const int frames = std::max(length() + delay, lastInput_) + simulator_->problem().framesIn(0.75);
  laidOut_.assign(static_cast<std::size_t>(frames), {});
  // Each control's value is written up to its next input, so that each frame is written once for each control.
  PadState held = hop_.from.pad;
  int aimedUpTo = 0;
  int heldUpTo = 0;
  const auto aimUpTo = [&](int end) {
    for (; aimedUpTo < end; ++aimedUpTo) {
      PadState& pad = laidOut_[static_cast<std::size_t>(aimedUpTo)];
      pad.steer = held.steer;
      pad.vertical = held.vertical;
    }
  };
  const auto holdUpTo = [&](int end) {
    for (; heldUpTo < end; ++heldUpTo) laidOut_[static_cast<std::size_t>(heldUpTo)].jump = held.jump;
  };
  for (const InputEdge& input : inputs) {
    const bool isTurn = input.kind == InputEdge::Kind::turn;
    const bool isDash = input.kind == InputEdge::Kind::dash;
    // A direction can be held from before the room begins.
    const int frame = isTurn && hop_.from.frame == 0 ? std::max(input.frame, first) : input.frame;
    if (frame <= std::exchange(last[isTurn ? 0 : isDash ? 2 : 1], frame) + (isDash ? 1 : 0)) return false;
    if (isDash) {
      laidOut_[static_cast<std::size_t>(frame)].dash = true;
    } else if (isTurn) {
      aimUpTo(frame);
      held = {input.pad.steer, input.pad.vertical, held.jump};
    } else {
      holdUpTo(frame);
      held.jump = input.kind == InputEdge::Kind::press;
    }
  }
  aimUpTo(frames);
  holdUpTo(frames);
  return true;
}

std::optional<HopReplay::Ending> HopReplay::play(const InputEdges& inputs) {
  if (!layOut(inputs)) return std::nullopt;
  const SearchProblem& problem = simulator_->problem();
  const auto differs = std::mismatch(hop_.pads.begin(), hop_.pads.end(), laidOut_.begin()).first;
  if (differs == hop_.pads.end()) return Ending{length(), true};
  int frame = static_cast<int>(differs - hop_.pads.begin());
  SearchNode node = before(frame);
  const int source = before(hop_.begin).place;
  bool hasBegun = frame >= hop_.begin || source == nowhere || node.place == source;
  for (int place = node.place; frame < static_cast<int>(laidOut_.size()); ++frame) {
    const PadState pad = laidOut_[static_cast<std::size_t>(frame)];
    // Skip the frames on which a settled body gets no input, since they change nothing.
    if (frame <= lastInput_ && pad == PadState{} && node.pad == pad && simulator_->isSettled(node)) continue;
    const StepResult result = simulator_->advance(node, pad);
    if (result.goal == hop_.target) return Ending{frame + 1, true};
    if (problem.isOnlyGoal(result.goal)) return Ending{frame + 1, false};
    if (result.died || (result.goal != nowhere && problem.endsPlay(result.goal))) break;
    hasBegun = hasBegun || node.place == source;
    if (frame > lastInput_ && simulator_->isSettled(node) && node.place != hop_.target) break;
    if (std::exchange(place, node.place) == place || place == nowhere || !hasBegun) continue;
    if (place == hop_.target && simulator_->canStay(node)) return Ending{frame + 1, true};
    const bool isPlanned = std::find(passed_.begin(), passed_.end(), place) != passed_.end();
    if (!isPlanned && hop_.target < problem.firstGoal()) break;
  }
  return std::nullopt;
}

/// Returns whether the move in `moved_` only changes when the body sets off. A body at rest does the same whenever it
/// sets off, so no replay is needed if all its further inputs move together.
bool HopReplay::onlySetsOff(std::size_t which, int by) const {
  std::size_t first = inputs_.size();
  while (first > 0 && moved_[first - 1].frame != inputs_[first - 1].frame) --first;
  if (first > which) return false;
  const int frame = inputs_[first].frame;
  const int earliest = frame + std::min(by, 0);
  const int bound =
      std::max(first > 0 ? inputs_[first - 1].frame + 1 : 0, simulator_->problem().latency - hop_.from.frame);
  return earliest >= bound && before(frame).pad == PadState{} && isSettledBefore(earliest);
}

bool HopReplay::works(const InputEdges& inputs) {
  detail::KeyHash hash;
  for (const InputEdge& input : inputs) {
    hash.addInteger(4 * input.frame + static_cast<int>(input.kind));
    if (input.kind == InputEdge::Kind::turn) hash.addInteger(3 * input.pad.steer + input.pad.vertical);
  }
  const auto [known, isNew] = tried_.try_emplace(hash.value());
  if (isNew) known->second = play(inputs).has_value();
  return known->second;
}

bool HopReplay::worksMoved(std::size_t which, int by) {
  moved_ = inputs_;
  move(moved_, which, by);
  return onlySetsOff(which, by) || works(moved_);
}

bool HopReplay::adopt(const InputEdges& inputs) {
  const std::optional<Ending> ending = play(inputs);
  if (!ending || !ending->isOnTarget || ending->length <= hop_.begin ||
      !std::equal(hop_.pads.begin(), hop_.pads.begin() + hop_.begin, laidOut_.begin())) {
    return false;
  }
  const bool landsAlike = laidOut_[static_cast<std::size_t>(ending->length) - 1].steer == hop_.pads.back().steer;
  if (!landsAlike && hop_.target < simulator_->problem().firstGoal()) return false;
  // A window stays where it was when its input moves.
  if (inputs.size() != hop_.lastWindows.size()) hop_.lastWindows.clear();
  for (std::size_t i = 0; i < hop_.lastWindows.size() && i < inputs_.size(); ++i) {
    TimingWindow& window = hop_.lastWindows[i];
    const int by = inputs[i].frame - inputs_[i].frame;
    if (window.width() > 1 && inputs[i].kind != InputEdge::Kind::release)
      window = {window.early + by, window.late - by};
  }
  restore({laidOut_.begin(), laidOut_.begin() + ending->length});
  return true;
}

void HopReplay::restore(const PadSequence& pads) {
  const auto differs = std::mismatch(pads.begin(), pads.end(), hop_.pads.begin(), hop_.pads.end()).first;
  nodes_.erase(nodes_.begin() + (differs - pads.begin()) + 1, nodes_.end());
  hop_.pads = pads;
  read();
}

Hop HopReplay::finished() const {
  Hop hop = hop_;
  hop.length = 0;
  for (int frame = hop.begin; frame < length(); ++frame)
    hop.length += distanceBetween(before(frame).body().position, before(frame + 1).body().position);
  return hop;
}

Hop HopReplay::next() const {
  const int lead = std::min(length(), widestWindow);
  return {before(length() - lead), {hop_.pads.end() - lead, hop_.pads.end()}, lead, nowhere};
}

TimingWindow HopReplay::window(std::size_t which, int most) {
  return growWindow(most, [&](int by) { return worksMoved(which, by); });
}

TimingWindow HopReplay::windowAmong(const InputEdges& inputs, std::size_t which, int most) {
  return growWindow(most, [&](int by) {
    moved_ = inputs;
    move(moved_, which, by);
    return works(moved_);
  });
}

/// Returns how far an input can move in one direction. A right `guess` takes two trials, and 0 is no guess.
int HopReplay::reach(std::size_t which, int direction, int most, int guess) {
  int good = 0;
  int bad = most + 1;
  const auto tryMoved = [&](int by) {
    if (by > good && by < bad) (worksMoved(which, direction * by) ? good : bad) = by;
  };
  if (guess > 0) {
    tryMoved(std::min(guess, most));
    tryMoved(good > 0 ? good + 1 : bad - 1);
  }
  while (bad - good > 1) tryMoved(bad > most ? std::min(good + (good == 0 ? 5 : 13), most) : (good + bad) / 2);
  return good;
}

TimingWindow HopReplay::estimate(std::size_t which, int most) {
  hop_.lastWindows.resize(inputs_.size());
  TimingWindow& last = hop_.lastWindows[which];
  TimingWindow found{reach(which, -1, most / 2, last.early), 0};
  found.late = reach(which, 1, most - 1 - found.early, last.late);
  if (found.early == most / 2 && found.width() < most)
    found.early = reach(which, -1, most - 1 - found.late, std::max(found.early, last.early));
  return last = found;
}

}  // namespace feelsim::solve
