// The spots that a search can go back to. Spots share a cell if they are alike in place, motion and what has been taken
// or switched, and each cell keeps a few.
#pragma once

#include <array>
#include <unordered_map>

#include "feelsim/replay/route/plan.hpp"

namespace feelsim::route {

/// The number of distances in an entry: one for each plan, and a last one for the guide.
inline constexpr std::size_t mostMeasures = mostPlans + 1;

struct Entry {
  SpotPtr spot;
  std::array<double, mostMeasures> distances{};
  int stay = -1;         ///< The guide's last stay that the spot or an ancestor was on.
  Frame guideFrame = 0;  ///< The guide's frame that the spot stands for, or 0.
};

struct Cell {
  std::vector<Entry> entries;  ///< The cell's entries, best first. The others differ in timing or speed.
  int tries = 0;               ///< The tries since the cell last gained a best entry with more health or a later stay.
  int picks = 0;
};

class Archive {
 public:
  Archive(const LiveLevel& level, const Layout& layout)
      : level_(level), layout_(layout), ignored_(layout.passingFacts) {}

  /// Adds the entry to its cell if it is the best there, or else sometimes, as the random number `luck` decides.
  /// Returns whether the entry opened a new cell.
  bool offer(const Entry& entry, std::size_t luck);

  /// Learns from a new spot which facts to ignore: those that come and go, and those of which there are too many alike.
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
  /// The false spots, kept alive so that no new spot gets the address of one.
  std::map<const Spot*, SpotPtr> discredited_;
  std::set<int> ignored_;
  std::map<int, int> reversals_;
  std::map<std::string, std::set<int>> factsByKind_;
};

}  // namespace feelsim::route
