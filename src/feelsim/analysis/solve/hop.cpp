#include "feelsim/analysis/solve/hop.hpp"

#include <array>

namespace feelsim::solve {
namespace {

bool isButton(const Input& input) { return input.kind == Input::Kind::press || input.kind == Input::Kind::dash; }

bool areSame(Pad a, Pad b) { return a.aimsLike(b) && a.jump == b.jump && a.dash == b.dash; }

}  // namespace

HopTrial::HopTrial(const Stage& stage, Hop hop) : stage_(&stage), hop_(std::move(hop)), moments_{hop_.from} { read(); }

/// Goes on from the moments that are kept.
void HopTrial::read() {
  moments_.reserve(hop_.pads.size() + 1);
  while (moments_.size() <= hop_.pads.size()) {
    moments_.push_back(moments_.back());
    stage_->advance(moments_.back(), hop_.pads[moments_.size() - 2]);
  }
  inputs_.clear();
  timed_.clear();
  passed_.clear();
  for (int frame = 0; frame < length(); ++frame) {
    const Pad was = before(frame).pad;
    const Pad pad = hop_.pads[static_cast<std::size_t>(frame)];
    const auto add = [&](Input::Kind kind, bool isTimed) {
      if (isTimed && frame >= hop_.begin) timed_.push_back(inputs_.size());
      inputs_.push_back({kind, frame, pad});
    };
    const bool dashes = pad.dash && !was.dash;
    if (pad.jump != was.jump) add(pad.jump ? Input::Kind::press : Input::Kind::release, true);
    if (dashes) add(Input::Kind::dash, true);
    if (!pad.aimsLike(was)) add(Input::Kind::turn, !dashes && !(pad.jump && !was.jump));
    const int place = before(frame).place;
    if (frame >= hop_.begin && place != nowhere && (passed_.empty() || passed_.back() != place))
      passed_.push_back(place);
  }
}

void HopTrial::move(Inputs& inputs, std::size_t which, int by) const {
  const Input& input = inputs_[which];
  inputs[which].frame += by;
  bool awaitsRelease = input.kind == Input::Kind::press;
  for (std::size_t later = which + 1; isButton(input) && later < inputs_.size(); ++later) {
    const Input& other = inputs_[later];
    const bool isItsRelease = other.kind == Input::Kind::release && std::exchange(awaitsRelease, false);
    if (isItsRelease || (other.kind == Input::Kind::turn && other.frame == input.frame)) inputs[later].frame += by;
  }
}

/// False if inputs of one hand have passed each other, or come before they can.
bool HopTrial::layOut(const Inputs& inputs) {
  const int first = std::max(0, stage_->course().latency - hop_.from.frame);
  std::array<int, 3> last{first - 1, first - 1, first - 2};
  int delay = 0;
  lastInput_ = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs.size() == inputs_.size()) delay = std::max(delay, inputs[i].frame - inputs_[i].frame);
    lastInput_ = std::max(lastInput_, inputs[i].frame);
  }
  const int frames = std::max(length() + delay, lastInput_) + stage_->course().framesIn(0.75);
  laidOut_.assign(static_cast<std::size_t>(frames), {hop_.from.pad.steer, hop_.from.pad.vertical, hop_.from.pad.jump});
  for (const Input& input : inputs) {
    const bool isTurn = input.kind == Input::Kind::turn;
    const bool isDash = input.kind == Input::Kind::dash;
    // A direction can be held from before the room begins.
    const int frame = isTurn && hop_.from.frame == 0 ? std::max(input.frame, first) : input.frame;
    if (frame <= std::exchange(last[isTurn ? 0 : isDash ? 2 : 1], frame) + (isDash ? 1 : 0)) return false;
    for (auto pad = laidOut_.begin() + frame; pad != laidOut_.end(); ++pad) {
      if (isDash) {
        pad->dash = true;
        break;
      }
      *pad = isTurn ? Pad{input.pad.steer, input.pad.vertical, pad->jump, pad->dash}
                    : Pad{pad->steer, pad->vertical, input.kind == Input::Kind::press, pad->dash};
    }
  }
  return true;
}

std::optional<HopTrial::Ending> HopTrial::play(const Inputs& inputs) {
  if (!layOut(inputs)) return std::nullopt;
  const Course& course = stage_->course();
  const auto differs = std::mismatch(hop_.pads.begin(), hop_.pads.end(), laidOut_.begin(), areSame).first;
  if (differs == hop_.pads.end()) return Ending{length(), true};
  int frame = static_cast<int>(differs - hop_.pads.begin());
  Moment moment = before(frame);
  const int source = before(hop_.begin).place;
  bool hasBegun = frame >= hop_.begin || source == nowhere;
  for (int place = moment.place; frame < static_cast<int>(laidOut_.size()); ++frame) {
    const Happening happening = stage_->advance(moment, laidOut_[static_cast<std::size_t>(frame)]);
    if (happening.goal == hop_.target) return Ending{frame + 1, true};
    if (happening.goal != nowhere && course.goals.size() == 1) return Ending{frame + 1, false};
    if (happening.died || (happening.goal != nowhere && course.endsPlay(happening.goal))) break;
    hasBegun = hasBegun || moment.place == source;
    if (frame > lastInput_ && Stage::isIdle(moment) && moment.place != hop_.target) break;
    if (std::exchange(place, moment.place) == place || place == nowhere || !hasBegun) continue;
    if (place == hop_.target && stage_->canStay(moment)) return Ending{frame + 1, true};
    const bool isPlanned = std::find(passed_.begin(), passed_.end(), place) != passed_.end();
    if (!isPlanned && hop_.target < course.firstGoal()) break;
  }
  return std::nullopt;
}

bool HopTrial::worksMoved(std::size_t which, int by) {
  moved_ = inputs_;
  move(moved_, which, by);
  return works(moved_);
}

bool HopTrial::adopt(const Inputs& inputs) {
  const std::optional<Ending> ending = play(inputs);
  if (!ending || !ending->isOnTarget || ending->length <= hop_.begin ||
      !std::equal(hop_.pads.begin(), hop_.pads.begin() + hop_.begin, laidOut_.begin(), areSame)) {
    return false;
  }
  const bool landsAlike = laidOut_[static_cast<std::size_t>(ending->length) - 1].steer == hop_.pads.back().steer;
  if (!landsAlike && hop_.target < stage_->course().firstGoal()) return false;
  restore({laidOut_.begin(), laidOut_.begin() + ending->length});
  return true;
}

void HopTrial::restore(const Pads& pads) {
  const auto differs = std::mismatch(pads.begin(), pads.end(), hop_.pads.begin(), hop_.pads.end(), areSame).first;
  moments_.erase(moments_.begin() + (differs - pads.begin()) + 1, moments_.end());
  hop_.pads = pads;
  read();
}

Window HopTrial::window(std::size_t which, int most) {
  Window found;
  for (bool goesEarlier = true, goesLater = true; (goesEarlier || goesLater) && found.width() < most;) {
    if (goesLater && (!goesEarlier || found.late <= found.early)) {
      goesLater = worksMoved(which, found.late + 1);
      found.late += goesLater ? 1 : 0;
    } else {
      goesEarlier = worksMoved(which, -found.early - 1);
      found.early += goesEarlier ? 1 : 0;
    }
  }
  return found;
}

int HopTrial::reach(std::size_t which, int direction, int most) {
  int good = 0;
  int bad = most + 1;
  for (int stride = 5; bad - good > 1; stride = 13) {
    const int tried = bad > most ? std::min(good + stride, most) : (good + bad) / 2;
    (worksMoved(which, direction * tried) ? good : bad) = tried;
  }
  return good;
}

Window HopTrial::estimate(std::size_t which, int most) {
  Window found{reach(which, -1, most / 2), 0};
  found.late = reach(which, 1, most - 1 - found.early);
  if (found.early == most / 2 && found.width() < most) found.early = reach(which, -1, most - 1 - found.late);
  return found;
}

}  // namespace feelsim::solve
