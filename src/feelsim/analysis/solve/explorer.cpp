#include "feelsim/analysis/solve/explorer.hpp"

#include <cmath>

namespace feelsim::solve {
namespace {

constexpr int longestRun = 60'000;
constexpr std::size_t waysOfOneDepth = 3;

}  // namespace

Explorer::Explorer(const Course& course, Resolution resolution, bool wide, const std::vector<Steerings>& reached)
    : stage_(course),
      choices_(stage_, resolution),
      stride_(course.framesIn(resolution.seconds)),
      wide_(wide),
      reached_(&reached) {}

void Explorer::addSource(const Moment& from) {
  sources_.push_back(from);
  follow({static_cast<std::uint32_t>(sources_.size() - 1), 0, 0, 0, from.pad}, from, choices_.cellOf(from), !wide_);
}

void Explorer::explore(std::size_t moreCells) {
  const std::size_t enough = table_.size() + moreCells;
  for (std::size_t depth = 0; waitingCount_ > 0 && table_.size() < enough;) {
    if (waiting_[depth].empty()) {
      ++depth;
      continue;
    }
    const std::uint32_t id = waiting_[depth].front();
    waiting_[depth].pop_front();
    --waitingCount_;
    branch(id);
  }
}

Pad Explorer::padOn(const Run& run, const Moment& moment, int age) const {
  return age == 0 && run.depth > 0 ? run.pad : choices_.goOn(moment, age);
}

const Moment& Explorer::replay(std::uint32_t id, int age) {
  const Run run = runs_[id];
  while (cursors_.size() <= run.depth) cursors_.push_back({~0U, 0, sources_.front()});
  Cursor& cursor = cursors_[run.depth];
  if (cursor.run != id || cursor.age > age) {
    cursor.moment = run.depth == 0 ? sources_[run.parent] : replay(run.parent, run.branchesAt);
    cursor.run = id;
    cursor.age = 0;
  }
  for (; cursor.age < age; ++cursor.age) stage_.advance(cursor.moment, padOn(run, cursor.moment, cursor.age));
  return cursor.moment;
}

void Explorer::branch(std::uint32_t id) {
  const Run run = runs_[id];
  const bool triesJumps = !wide_ && run.depth <= 1;
  for (int age = run.depth == 0 ? 0 : 1; age <= run.length; ++age) {
    if (age % stride_ != 0 && !triesJumps) continue;
    const Moment& moment = replay(id, age);
    const Run child{id, static_cast<std::uint16_t>(age), 0, static_cast<std::uint16_t>(run.depth + 1), {}};
    const auto with = [&](Pad pad) { return Run{child.parent, child.branchesAt, 0, child.depth, pad}; };
    // Merged on a coarse grid, the arcs of plain jumps would lose the few that just make it.
    if (triesJumps && !moment.pad.jump && choices_.mayJumpFromGround(moment) &&
        (age % std::max(1, stride_ / 2) == 0 || moment.place == nowhere)) {
      follow(with({moment.pad.steer, 0, true}), moment, 0, true);
    }
    if (age % stride_ != 0) continue;
    const std::uint64_t cell = choices_.cellOf(moment);
    const ChoiceList list = choices_.in(moment);
    std::uint32_t all = 0;
    for (std::size_t i = 0; i < list.count; ++i) all |= list.items[i].bit;
    std::uint32_t& tried = table_.triedFrom(cell);
    const std::uint32_t fresh = all & ~tried & ~Choices::bitOfGoingOn(moment.pad);
    tried |= fresh;
    for (std::size_t i = 0; i < list.count; ++i) {
      if ((fresh & list.items[i].bit) != 0) follow(with(list.items[i].pad), moment, cell, false);
    }
  }
}

void Explorer::follow(Run run, Moment moment, std::uint64_t lastCell, bool toTheEnd) {
  const Course& course = stage_.course();
  const auto isWanted = [&](int target) {
    const Steerings known = (*reached_)[static_cast<std::size_t>(target)];
    return wide_ ? known == 0 : (known & steeringOf(moment.pad.steer)) == 0 && target != sources_.front().place;
  };
  int place = moment.place;
  int goal = nowhere;
  int framesInCell = 0;
  for (int age = 0; age < longestRun;) {
    const Pad pad = padOn(run, moment, age);
    const bool presses = pad.jump && !moment.pad.jump;
    const Happening happening = stage_.advance(moment, pad);
    const Run soFar{run.parent, run.branchesAt, static_cast<std::uint16_t>(++age), run.depth, run.pad};
    if (happening.died || (presses && !happening.jumped) || (pad.dash && !happening.dashed)) break;
    if (happening.goal != nowhere) {
      if (std::exchange(goal, happening.goal) != goal && isWanted(goal)) noteLanding(soFar, goal, 0);
      if (course.endsPlay(goal) && (isWanted(goal) || course.goals.size() > 1)) break;
    }
    if (std::exchange(place, moment.place) != place && place != nowhere) {
      const bool stops = isWanted(place) || (!wide_ && place != sources_.front().place);
      if (stops && stage_.canStay(moment)) {
        if (isWanted(place)) noteLanding(soFar, place, moment.pad.steer);
        break;
      }
      toTheEnd = false;
    }
    if (age % stride_ != 0) continue;
    const std::uint64_t cell = choices_.cellOf(moment);
    if (std::exchange(lastCell, cell) == cell) {
      framesInCell += stride_;
      if (Stage::isIdle(moment) || framesInCell > course.framesIn(5)) break;
      continue;
    }
    framesInCell = 0;
    std::uint32_t& tried = table_.triedFrom(cell);
    const std::uint32_t bit = Choices::bitOfGoingOn(moment.pad);
    if (tried == 0 || (toTheEnd && run.depth == 0)) run.length = soFar.length;
    if (tried == 0 && wide_) noteFootprint(moment.body().position);
    if ((std::exchange(tried, tried | bit) & bit) != 0 && !toTheEnd) break;
  }
  if (run.length > 0 || run.depth == 0) wait(run);
}

void Explorer::wait(const Run& run) {
  if (waiting_.size() <= run.depth) waiting_.resize(run.depth + 1U);
  waiting_[run.depth].push_back(static_cast<std::uint32_t>(runs_.size()));
  runs_.push_back(run);
  ++waitingCount_;
}

void Explorer::noteFootprint(Point feet) {
  const double unit = stage_.course().terrain->unit();
  const auto patch = [](double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(value)));
  };
  const std::uint64_t key = static_cast<std::uint64_t>(patch(feet.x * 16 / unit)) << 32U | patch(feet.y * 2 / unit);
  Point& highest = footprints_.try_emplace(key, feet).first->second;
  if (feet.y > highest.y) highest = feet;
}

int Explorer::sourceOf(Run run) const {
  while (run.depth > 0) run = runs_[run.parent];
  return static_cast<int>(run.parent);
}

void Explorer::noteLanding(Run run, int target, int steer) {
  Landings& landings = landings_.try_emplace({sourceOf(run), target, steer}, Landings{run.depth, {}}).first->second;
  landings.leastDepth = std::min<int>(landings.leastDepth, run.depth);
  if (run.depth > landings.leastDepth + 1) return;
  std::uint64_t sequence = 0;
  for (Run part = run; part.depth > 0; part = runs_[part.parent]) {
    const Pad pad = part.pad;
    sequence = sequence * 37 + static_cast<std::uint64_t>(pad.steer + 1 + 3 * (pad.vertical + 1) + 9 * int{pad.jump} +
                                                          18 * int{pad.dash});
  }
  landings.alike[{run.depth, sequence}].push_back(run);
}

Pads Explorer::padsOf(const Run& last) {
  std::vector<Run> chain{last};
  while (chain.back().depth > 0) {
    Run parent = runs_[chain.back().parent];
    parent.length = chain.back().branchesAt;
    chain.push_back(parent);
  }
  Moment moment = sources_[chain.back().parent];
  Pads pads;
  std::reverse(chain.begin(), chain.end());
  for (const Run& run : chain) {
    for (int age = 0; age < run.length; ++age) stage_.advance(moment, pads.emplace_back(padOn(run, moment, age)));
  }
  return pads;
}

/// Of ways that differ only in timing, the middle one is taken; and the more there are, the likelier it forgives.
std::vector<Ways> Explorer::takeWays() {
  std::vector<Ways> all;
  for (const auto& [ends, landings] : std::exchange(landings_, {})) {
    Ways& ways = all.emplace_back(Ways{std::get<0>(ends), std::get<1>(ends), std::get<2>(ends), {}});
    for (int depth = landings.leastDepth; depth <= landings.leastDepth + 1; ++depth) {
      std::vector<const std::vector<Run>*> groups;
      for (const auto& [kind, runs] : landings.alike) {
        if (kind.first == depth) groups.push_back(&runs);
      }
      std::stable_sort(groups.begin(), groups.end(),
                       [](const auto* a, const auto* b) { return a->size() > b->size(); });
      groups.resize(std::min(groups.size(), waysOfOneDepth));
      for (const std::vector<Run>* runs : groups) ways.pads.push_back(padsOf((*runs)[runs->size() / 2]));
    }
  }
  return all;
}

}  // namespace feelsim::solve
