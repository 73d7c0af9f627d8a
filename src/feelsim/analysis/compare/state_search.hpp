// A breadth-first search over the states of two configs that get the same input, for a frame on which they differ.
#pragma once

#include <array>

#include "feelsim/analysis/compare/choices.hpp"
#include "feelsim/sim/config.hpp"

namespace feelsim::compare {

/// The most presses that a search can let wait at once.
inline constexpr std::size_t mostWaitingPresses = 64;

struct SearchPlan {
  std::array<SimConfig, 2> sides;  ///< Both configs must have the same key names, and no world.
  std::vector<Choice> choices;
  std::size_t mostWaiting = 1;  ///< The most presses in the queue or on their way, counting those of the frame itself.
  std::size_t mostFrames = SIZE_MAX;
  std::size_t budget = 0;       ///< The most transitions between small states. Larger states cost more.
  bool dependsOnFrame = false;  ///< The same state may have another future on another frame.
  bool comparesKinds = false;   ///< Two jumps differ if their kinds do.
  bool needsRelease = false;    ///< A key that is down cannot be pressed.
  bool keepsGraph = false;

  /// Returns text such as "at most 2 presses waiting at once".
  std::string describeWaiting() const;
};

/// A step from one state to another. States are numbered in the order found, from the start's 0.
struct Transition {
  std::uint32_t from = 0;
  std::uint32_t choice = 0;
  std::uint32_t to = 0;
};

struct SearchResult {
  /// The plainest of the shortest inputs that show a difference. Empty if none was found.
  std::vector<FrameEntry> difference;
  bool isBounded = false;  ///< `mostWaiting` kept some input from being tried.
  bool ranOut = false;     ///< The budget ran out before the search was done.
  std::size_t frames = 0;  ///< Every script up to this length was tried.
  std::size_t transitions = 0;
  std::size_t spent = 0;          ///< How much of the budget was used.
  std::vector<Transition> tree;   ///< By state, the transition that first reached it.
  std::vector<Transition> graph;  ///< Every transition, sorted by `from`. Filled only with `keepsGraph`.

  /// The transitions of the shortest way to a state.
  std::vector<Transition> pathTo(std::uint32_t state) const;
};

SearchResult searchStates(const SearchPlan& plan);

}  // namespace feelsim::compare
