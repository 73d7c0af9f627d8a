#include "feelsim/analysis/compare/tours.hpp"

#include <algorithm>
#include <numeric>

namespace feelsim::compare {
namespace {

constexpr std::size_t longestTour = 200;

}  // namespace

Tours::Tours(const std::vector<Choice>& choices, const SearchResult& graph)
    : choices_(choices), graph_(graph), order_(graph.graph.size()), isTaken_(graph.graph.size()) {
  std::iota(order_.begin(), order_.end(), std::size_t{0});
  for (std::size_t i = order_.size(); i > 1; --i)
    std::swap(order_[i - 1], order_[static_cast<std::size_t>(random_.below(static_cast<int>(i)))]);
}

std::span<const Transition> Tours::transitionsFrom(std::uint32_t state) const {
  const auto isBefore = [](const Transition& a, const Transition& b) { return a.from < b.from; };
  const auto [first, last] = std::equal_range(graph_.graph.begin(), graph_.graph.end(), Transition{state}, isBefore);
  return {first, last};
}

std::size_t Tours::indexOf(const Transition& transition) const {
  const std::span<const Transition> all = transitionsFrom(transition.from);
  const auto isIt = [&](const Transition& other) { return other.choice == transition.choice; };
  return static_cast<std::size_t>(&*std::find_if(all.begin(), all.end(), isIt) - graph_.graph.data());
}

void Tours::take(const Transition& transition) {
  const std::size_t index = indexOf(transition);
  if (!isTaken_[index] && roundsDone_ == 0) ++taken_;
  isTaken_[index] = true;
  state_ = transition.to;
  frames_.push_back(withPressesHeld(frameOf(choices_[transition.choice])));
}

/// Takes a few plain transitions at random. A game that has been put in a wrong state shows that only later, and only
/// if nothing wipes the state out first.
void Tours::coast(int frames) {
  for (; frames > 0; --frames) {
    std::vector<Transition> plain;
    for (const Transition& transition : transitionsFrom(state_)) {
      const Choice& choice = choices_[transition.choice];
      if ((choice.flags & ~flag::contacts) == 0 && choice.presses.size() <= 1) plain.push_back(transition);
    }
    if (plain.empty()) return;
    // The first plain transition is the one on which nothing happens.
    take(plain[random_.below(3) == 0 ? 0 : static_cast<std::size_t>(random_.below(static_cast<int>(plain.size())))]);
  }
}

std::vector<FrameEntry> Tours::next() {
  const Transition& first = graph_.graph[order_[place_]];
  for (const Transition& transition : graph_.pathTo(first.from)) take(transition);
  for (const Transition* target = &first; target != nullptr;) {
    take(*target);
    coast(1 + random_.below(3));
    const std::span<const Transition> onward = transitionsFrom(state_);
    const auto isNew = [&](const Transition& other) {
      return !isTaken_[static_cast<std::size_t>(&other - graph_.graph.data())];
    };
    const auto found = std::find_if(onward.begin(), onward.end(), isNew);
    target = found != onward.end() && frames_.size() < longestTour ? &*found : nullptr;
  }
  coast(6);
  while (place_ < order_.size() && isTaken_[order_[place_]]) ++place_;
  if (place_ == order_.size()) {
    ++roundsDone_;
    place_ = 0;
    isTaken_.assign(isTaken_.size(), false);
  }
  return std::exchange(frames_, {});
}

}  // namespace feelsim::compare
