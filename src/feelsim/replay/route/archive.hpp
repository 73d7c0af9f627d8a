// The spots that a search can go back to, a few for each cell of place, motion and what has been taken or switched.
#pragma once

#include <array>
#include <unordered_map>

#include "feelsim/replay/route/plan.hpp"

namespace feelsim::route {

/// The plans, and after them the guide.
inline constexpr std::size_t mostMeasures = mostPlans + 1;

struct Entry {
  SpotPtr spot;
  std::array<double, mostMeasures> distances{};
  int stay = -1;         ///< The guide's last stay that the spot or an ancestor was on.
  Frame guideFrame = 0;  ///< The guide's frame that the spot stands for, or 0.
};

struct Cell {
  std::vector<Entry> entries;  ///< The best first. The others differ in timing or speed.
  int tries = 0;               ///< Since it last gained a better entry.
  int picks = 0;
};

class Archive {
 public:
  Archive(const LiveLevel& level, const Layout& layout)
      : level_(level), layout_(layout), ignored_(layout.passingFacts) {}

  /// `luck` is a random number. Returns whether the entry opened a new cell.
  bool offer(const Entry& entry, std::size_t luck);

  /// Learns from each new spot which facts come and go, and which there are too many of to tell apart.
  void learnFrom(const Spot& spot);

  /// Drops the entries that descend from this spot, which a replay has shown to be false.
  void discredit(const SpotPtr& spot);

  bool isDiscredited(const Spot& spot) const;

  std::vector<Cell>& cells() { return cells_; }

 private:
  std::uint64_t keyOf(const Spot& spot) const;
  bool isBetter(const Entry& entry, const Entry& than) const;
  void sortAgain();

  const LiveLevel& level_;
  const Layout& layout_;
  std::vector<Cell> cells_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::map<const Spot*, SpotPtr> discredited_;  ///< Held, so that no new spot gets the address of one.
  std::set<int> ignored_;
  std::map<int, int> reversals_;
  std::map<std::string, std::set<int>> factsByKind_;
};

}  // namespace feelsim::route
