#include "feelsim/analysis/solve/refiner.hpp"

#include "feelsim/analysis/search/in_parallel.hpp"

namespace feelsim::solve {

bool Refiner::refine(SearchResult& result) {
  const auto effort = static_cast<std::size_t>(options_.effort);
  while (searches_.size() < effort + 2)
    searches_.emplace_back(problem_, resolutions[searches_.size()], true, paths_.reached());
  std::vector<HopSearch*> working;
  for (HopSearch& search : searches_) {
    if (working.size() < 2 && (!search.isExhausted() || search.sourceCount() < paths_.arrivalCount()))
      working.push_back(&search);
  }
  const std::size_t spent = states();
  result.gaveUp = working.empty() ? searches_.back().gaveUpWaiting() : spent >= stateBudget(options_.effort);
  result.sawAll = working.empty() && !result.gaveUp;
  if (result.sawAll || result.gaveUp) return false;
  if (spent > 200'000 && !ticket_) ticket_.emplace();
  if (options_.progress)
    options_.progress(static_cast<double>(spent) / static_cast<double>(stateBudget(options_.effort)));
  std::vector<std::vector<HopCandidates>> found(working.size());
  inParallel(working.size(), options_.threads, [&](std::size_t i) {
    HopSearch& search = *working[i];
    while (search.sourceCount() < paths_.arrivalCount()) search.addSource(paths_.arrival(search.sourceCount()).node);
    search.explore(std::clamp<std::size_t>(spent / 16, 4'000, 100'000));
    found[i] = search.takeCandidates();
  });
  for (std::vector<HopCandidates>& some : found) {
    for (HopCandidates& candidates : some) paths_.addLink(std::move(candidates));
  }
  return true;
}

std::size_t Refiner::states() const {
  std::size_t count = 0;
  for (const HopSearch& search : searches_) count += search.cells();
  return count;
}

std::vector<Point> Refiner::footprints() const {
  std::vector<Point> all;
  for (const HopSearch& search : searches_) {
    for (const auto& [patch, feet] : search.footprints()) all.push_back(feet);
  }
  std::sort(all.begin(), all.end(), [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  return all;
}

}  // namespace feelsim::solve
