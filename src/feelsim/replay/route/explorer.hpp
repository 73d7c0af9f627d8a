// Searches a live level for a way to its goal, after Go-Explore: go back to a promising spot, and play on from there.
// With a guide, most of that play is the old route's, which makes the search a repair.
#pragma once

#include <functional>

#include "feelsim/replay/route/archive.hpp"
#include "feelsim/replay/route/guide.hpp"
#include "feelsim/replay/route/near_tries.hpp"
#include "feelsim/replay/route/nearest_miss.hpp"
#include "feelsim/replay/route/rollouts.hpp"

namespace feelsim::route {

/// The limits of a search, in the game's ticks.
struct Budget {
  std::size_t most = 0;
  std::size_t withoutProgress = 0;
};

/// If the play touched an exit or took the last thing, returns an attempt that repeats it up to that touch and then
/// waits for the level to end. Returns nothing otherwise, or if the play has already won.
std::optional<Attempt> finishOf(const Play& play, const Layout& layout, const LiveLevel& level);

class Explorer {
 public:
  Explorer(LiveLevel& level, const Layout& layout, std::uint64_t seed);

  /// Sets the guide, which `percent` of the attempts will follow.
  void follow(Guide guide, int percent);

  /// Adds spots that the search can go back to. Each must be the child of the one before.
  void add(const std::vector<SpotPtr>& spots);

  /// Returns a winning replay from the start in a fresh engine, or nothing if the search gives up.
  std::optional<Play> search(const Budget& budget);

  /// Returns an unconfirmed play that either wins or has a spot beyond this stay of the guide, if the search finds one.
  std::optional<Play> searchPast(int stay, const Budget& budget);

  Miss miss();
  const SpotPtr& furthest() const { return furthest_.spot; }

  std::function<void(const Spot& furthest)> onProgress;

 private:
  /// An attempt, with the entry that its spots inherit from. If `checked` is set, the attempt replays that spot's
  /// inputs from the start.
  struct Try {
    Attempt attempt;
    Entry origin;
    Frame guideEnd = 0;
    SpotPtr checked = {};
  };

  std::optional<Play> explore(const Budget& budget, const std::function<std::optional<Play>(const Play&)>& judge);
  std::vector<Try> chooseTries();
  Cell& pickNearest(std::size_t measure);
  Cell& pickLeastTried();
  Try inventFrom(const Entry& entry, std::size_t measure, double seconds);
  Try fromStart(const Try& restored) const;
  void addNearTries(std::vector<Try>& tries);
  Try followFrom(const Entry& entry);
  void absorb(const Try& tried, const Play& play);
  void addSpots(const std::vector<SpotPtr>& spots, Entry entry, std::int64_t guideShift);
  void compare(const SpotPtr& believed, const Play& replay);
  std::optional<Play> confirm(const Play& win);

  LiveLevel& level_;
  const Layout& layout_;
  std::vector<Plan> plans_;
  std::optional<Guide> guide_;
  int guidedPercent_ = 0;
  Archive archive_;
  Rollouts rollouts_;
  Footprints footprints_;
  NearTries nearTries_;
  std::vector<Try> finishes_;
  /// How many plays have reached the level's end with each set of facts.
  std::map<std::vector<int>, int> finishCounts_;
  Entry furthest_;
  SpotPtr lastChecked_;
  std::array<double, mostMeasures> nearest_;
  std::size_t groundCells_ = 0;
  std::size_t progressAt_ = 0;  ///< The tick count at the last progress. The next two are tick counts too.
  std::size_t checkedAt_ = 0;
  std::size_t aimedAt_ = 0;
  int checks_ = 0;
  int failedChecks_ = 0;
  bool checksLead_ = true;
  bool needsFreshEngine_ = false;
};

}  // namespace feelsim::route
