// Scripts that between them take every transition of a search's graph.
#pragma once

#include "feelsim/analysis/compare/state_search.hpp"

namespace feelsim::compare {

class Tours {
 public:
  /// Both arguments must outlive this object, and `graph` must come from a search with `keepsGraph`.
  Tours(const std::vector<Choice>& choices, const SearchResult& graph);

  /// Returns a script that takes at least one transition that this round has not taken. Once all are taken, a new round
  /// begins.
  std::vector<FrameEntry> next();

  /// Returns how many different transitions the first round has taken.
  std::size_t taken() const { return taken_; }
  int roundsDone() const { return roundsDone_; }

 private:
  std::span<const Transition> transitionsFrom(std::uint32_t state) const;
  std::size_t indexOf(const Transition& transition) const;
  void take(const Transition& transition);
  void coast(int frames);

  const std::vector<Choice>& choices_;
  const SearchResult& graph_;
  std::vector<std::size_t> order_;  ///< The transitions, shuffled.
  std::size_t place_ = 0;           ///< Every transition before this place in `order_` has been taken.
  std::vector<bool> isTaken_;
  std::size_t taken_ = 0;
  int roundsDone_ = 0;
  Random random_{1};
  std::uint32_t state_ = 0;
  std::vector<FrameEntry> frames_;
};

}  // namespace feelsim::compare
