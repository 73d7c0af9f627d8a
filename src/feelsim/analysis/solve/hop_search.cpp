#include "feelsim/analysis/solve/hop_search.hpp"

#include <cmath>

namespace feelsim::solve {
namespace {

constexpr int longestRun = 60'000;
constexpr std::size_t candidatesOfOneDepth = 3;

bool goesOnward(PadState was, PadState pad) { return pad.steer == was.steer && ((pad.jump && !was.jump) || pad.dash); }

PadRuns runsOf(const PadSequence& pads) {
  PadRuns runs;
  for (const PadState pad : pads) {
    if (runs.empty() || runs.back().first != pad) runs.emplace_back(pad, 0);
    ++runs.back().second;
  }
  return runs;
}

}  // namespace

std::vector<Hop> hopsOf(const Hop& opening, const HopCandidates& candidates) {
  std::vector<Hop> hops;
  for (const PadRuns& runs : candidates.pads) {
    Hop& hop = hops.emplace_back(opening);
    for (const auto& [pad, frames] : runs) hop.pads.insert(hop.pads.end(), static_cast<std::size_t>(frames), pad);
    hop.target = candidates.target;
  }
  return hops;
}

HopSearch::HopSearch(const SearchProblem& problem, Resolution resolution, bool wide,
                     const std::vector<SteerMask>& reached)
    : simulator_(problem),
      moves_(simulator_, resolution),
      stride_(problem.framesIn(resolution.seconds)),
      wide_(wide),
      triesOnwardFirst_(!wide && problem.hasAirMoves()),
      reached_(&reached) {}

void HopSearch::addSource(const SearchNode& from) {
  sources_.push_back(from);
  follow({static_cast<std::uint32_t>(sources_.size() - 1), 0, 0, 0, from.pad}, from, moves_.cellOf(from), !wide_);
}

void HopSearch::explore(std::size_t moreCells) {
  const std::size_t enough = table_.size() + moreCells;
  while (!isExhausted() && table_.size() < enough) {
    const auto first = waiting_.begin();
    const bool onlyOnward = first->first.second;
    const std::uint32_t id = first->second.front();
    first->second.pop_front();
    if (first->second.empty()) waiting_.erase(first);
    branch(id, onlyOnward);
  }
}

PadState HopSearch::padOn(const Run& run, const SearchNode& node, int age) const {
  return age == 0 && run.depth > 0 ? run.pad : moves_.goOn(node, age);
}

const SearchNode& HopSearch::replay(std::uint32_t id, int age) {
  const Run run = runs_[id];
  while (cursors_.size() <= run.depth) cursors_.push_back({~0U, 0, sources_.front()});
  Cursor& cursor = cursors_[run.depth];
  if (cursor.run != id || cursor.age > age) {
    cursor.node = run.depth == 0 ? sources_[run.parent] : replay(run.parent, run.branchesAt);
    cursor.run = id;
    cursor.age = 0;
  }
  for (; cursor.age < age; ++cursor.age) simulator_.advance(cursor.node, padOn(run, cursor.node, cursor.age));
  return cursor.node;
}

/// With `onlyOnward`, tries only the jumps and dashes that keep the direction.
void HopSearch::branch(std::uint32_t id, bool onlyOnward) {
  const Run run = runs_[id];
  const bool triesJumps = !wide_ && !onlyOnward && run.depth <= 1;
  for (int age = run.depth == 0 ? 0 : 1; age <= run.length; ++age) {
    if (age % stride_ != 0 && !triesJumps) continue;
    const SearchNode& node = replay(id, age);
    const Run child{id, static_cast<std::uint16_t>(age), 0, static_cast<std::uint16_t>(run.depth + 1), {}};
    const auto with = [&](PadState pad) { return Run{child.parent, child.branchesAt, 0, child.depth, pad}; };
    // Follow plain jumps to their landing: merging their arcs on a coarse grid would lose the few that just make it.
    if (triesJumps && !node.pad.jump && moves_.mayJumpFromGround(node) &&
        (age % std::max(1, stride_ / 2) == 0 || node.place == nowhere)) {
      follow(with({node.pad.steer, 0, true}), node, 0, true);
      // Letting go at the take-off is the way onto a near and narrow platform.
      if (node.pad.steer != 0 && age % stride_ == 0) follow(with({0, 0, true}), node, 0, true);
    }
    if (age % stride_ != 0) continue;
    const std::uint64_t cell = moves_.cellOf(node);
    const MoveList list = moves_.in(node);
    std::uint32_t all = 0;
    for (std::size_t i = 0; i < list.count; ++i) {
      if (!onlyOnward || goesOnward(node.pad, list.items[i].pad)) all |= list.items[i].bit;
    }
    std::uint32_t& tried = table_.triedFrom(cell);
    const std::uint32_t fresh = all & ~tried & ~MoveGenerator::bitOfGoingOn(node.pad);
    tried |= fresh;
    for (std::size_t i = 0; i < list.count; ++i) {
      if ((fresh & list.items[i].bit) != 0) follow(with(list.items[i].pad), node, cell, false);
    }
  }
}

bool HopSearch::isWanted(int target, int steer) const {
  const SteerMask known = (*reached_)[static_cast<std::size_t>(target)];
  return wide_ ? known == 0 : (known & steeringOf(steer)) == 0 && target != sources_.front().place;
}

/// Returns whether the run ends at this goal.
bool HopSearch::meetGoal(const Run& run, const SearchNode& node, int goal, bool isNew) {
  const SearchProblem& problem = simulator_.problem();
  const bool wanted = isWanted(goal, node.pad.steer);
  if (isNew && wanted) noteLanding(run, goal, 0, node.frame);
  return problem.isDoorway(goal) || (wanted && problem.isOnlyGoal(goal));
}

/// Returns whether the run ends on the platform that it has just landed on.
bool HopSearch::meetPlatform(const Run& run, const SearchNode& node) {
  const bool wanted = isWanted(node.place, node.pad.steer);
  const bool stops = wanted || (!wide_ && node.place != sources_.front().place);
  if (!stops || !simulator_.canStay(node)) return false;
  if (wanted) noteLanding(run, node.place, node.pad.steer, node.frame);
  return true;
}

/// A body that stays in one cell may be waiting for a timer, or creeping towards the next cell.
bool HopSearch::isWorthWaiting(const SearchNode& node, int framesInCell) const {
  if (simulator_.isSettled(node)) return false;
  return framesInCell <= simulator_.problem().framesIn(5) || hasTimerCounting(simulator_.config(), node.sim);
}

/// Plays a run until it dies, arrives or meets a cell from which the same keys were held before. With `toTheEnd`, such
/// a cell does not stop it before its first landing. The run is queued for branching as far as it found new cells.
void HopSearch::follow(Run run, SearchNode node, std::uint64_t lastCell, bool toTheEnd) {
  int place = node.place;
  int goal = nowhere;
  int framesInCell = 0;
  int age = 0;
  while (age < longestRun) {
    const PadState pad = padOn(run, node, age);
    const bool presses = pad.jump && !node.pad.jump;
    const StepResult result = simulator_.advance(node, pad);
    const Run soFar{run.parent, run.branchesAt, static_cast<std::uint16_t>(++age), run.depth, run.pad};
    sawDeath_ = sawDeath_ || (result.died && (node.sim.hitHazard || !simulator_.problem().map->hasEndlessFloor()));
    if (result.died || (presses && !result.jumped) || (pad.dash && !result.dashed)) break;
    if (result.goal != nowhere && meetGoal(soFar, node, result.goal, std::exchange(goal, result.goal) != result.goal))
      break;
    if (std::exchange(place, node.place) != place && place != nowhere) {
      if (meetPlatform(soFar, node)) break;
      toTheEnd = false;
    }
    if (age % stride_ != 0) continue;
    const std::uint64_t cell = moves_.cellOf(node);
    if (std::exchange(lastCell, cell) == cell) {
      if (!isWorthWaiting(node, framesInCell += stride_)) break;
      continue;
    }
    framesInCell = 0;
    std::uint32_t& tried = table_.triedFrom(cell);
    const std::uint32_t bit = MoveGenerator::bitOfGoingOn(node.pad);
    if (tried == 0 || (toTheEnd && run.depth == 0)) run.length = soFar.length;
    if (tried == 0 && wide_) noteFootprint(node.body().position);
    if ((std::exchange(tried, tried | bit) & bit) != 0 && !toTheEnd) break;
  }
  gaveUpWaiting_ = gaveUpWaiting_ || (age == longestRun && hasTimerCounting(simulator_.config(), node.sim));
  if (run.length > 0 || run.depth == 0) wait(run);
}

void HopSearch::wait(const Run& run) {
  const auto id = static_cast<std::uint32_t>(runs_.size());
  runs_.push_back(run);
  waiting_[{2 * run.depth, false}].push_back(id);
  if (triesOnwardFirst_ && run.depth > 0 && run.pad.steer != 0) waiting_[{run.depth + 1, true}].push_back(id);
}

void HopSearch::noteFootprint(Point feet) {
  const double unit = simulator_.problem().map->unit();
  const auto patch = [](double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(value)));
  };
  const std::uint64_t key = static_cast<std::uint64_t>(patch(feet.x * 16 / unit)) << 32U | patch(feet.y * 2 / unit);
  Point& highest = footprints_.try_emplace(key, feet).first->second;
  if (feet.y > highest.y) highest = feet;
}

int HopSearch::sourceOf(Run run) const {
  while (run.depth > 0) run = runs_[run.parent];
  return static_cast<int>(run.parent);
}

void HopSearch::noteLanding(Run run, int target, int steer, int frame) {
  auto& quickest = quickest_.try_emplace(target, frame, run).first->second;
  if (frame < quickest.first) quickest = {frame, run};
  Landings& landings = landings_.try_emplace({sourceOf(run), target, steer}, Landings{run.depth, {}}).first->second;
  landings.leastDepth = std::min<int>(landings.leastDepth, run.depth);
  if (run.depth > landings.leastDepth + 1) return;
  std::uint64_t sequence = 0;
  for (Run part = run; part.depth > 0; part = runs_[part.parent]) {
    const PadState pad = part.pad;
    sequence =
        sequence * 37 + static_cast<std::uint64_t>(pad.steer * simulator_.problem().way + 1 + 3 * (pad.vertical + 1) +
                                                   9 * int{pad.jump} + 18 * int{pad.dash});
  }
  landings.alike[{run.depth, sequence}].push_back(run);
}

std::pair<PadSequence, double> HopSearch::padsAndLengthOf(const Run& last) {
  std::vector<Run> chain{last};
  while (chain.back().depth > 0) {
    Run parent = runs_[chain.back().parent];
    parent.length = chain.back().branchesAt;
    chain.push_back(parent);
  }
  SearchNode node = sources_[chain.back().parent];
  PadSequence pads;
  double length = 0;
  std::reverse(chain.begin(), chain.end());
  for (const Run& run : chain) {
    for (int age = 0; age < run.length; ++age) {
      const Point was = node.body().position;
      simulator_.advance(node, pads.emplace_back(padOn(run, node, age)));
      length += distanceBetween(was, node.body().position);
    }
  }
  return {std::move(pads), length};
}

/// Of the runs that differ only in timing, takes the middle one. Larger groups come first, since a hop that works with
/// many timings is likely to be forgiving.
std::vector<HopCandidates> HopSearch::takeCandidates() {
  std::vector<HopCandidates> all;
  const auto found = std::exchange(landings_, {});
  const auto isSimplerOtherwise = [&](int source, int target, int depth) {
    const auto isSimpler = [&](const auto& other) { return other.second.leastDepth < depth; };
    return std::any_of(found.lower_bound({source, target, -1}), found.upper_bound({source, target, 1}), isSimpler);
  };
  for (const auto& [ends, landings] : found) {
    const auto [source, target, steer] = ends;
    // An extra input is worth it to land standing, but hardly ever to land running. Each landing costs a search.
    if (steer != 0 && isSimplerOtherwise(source, target, landings.leastDepth)) continue;
    HopCandidates& candidates = all.emplace_back(HopCandidates{source, target, steer, {}});
    for (int depth = landings.leastDepth; depth <= landings.leastDepth + 1; ++depth) {
      std::vector<const std::vector<Run>*> groups;
      for (const auto& [kind, runs] : landings.alike) {
        if (kind.first == depth) groups.push_back(&runs);
      }
      std::stable_sort(groups.begin(), groups.end(),
                       [](const auto* a, const auto* b) { return a->size() > b->size(); });
      groups.resize(std::min(groups.size(), candidatesOfOneDepth));
      for (const std::vector<Run>* runs : groups) {
        const auto [pads, length] = padsAndLengthOf((*runs)[runs->size() / 2]);
        candidates.pads.push_back(runsOf(pads));
        candidates.length = std::min(candidates.length, length);
      }
    }
  }
  const SearchProblem& problem = simulator_.problem();
  const auto rank = [&](const HopCandidates& one) {
    return std::tuple(one.source, problem.bearingOf(one.target), one.steer * problem.way);
  };
  std::stable_sort(all.begin(), all.end(),
                   [&](const HopCandidates& a, const HopCandidates& b) { return rank(a) < rank(b); });
  return all;
}

std::map<int, PadSequence> HopSearch::quickestHops() {
  std::map<int, PadSequence> all;
  for (const auto& [target, arrival] : quickest_) all[target] = padsAndLengthOf(arrival.second).first;
  return all;
}

}  // namespace feelsim::solve
