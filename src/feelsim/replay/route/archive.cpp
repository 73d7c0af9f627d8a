#include "feelsim/replay/route/archive.hpp"

#include <algorithm>
#include <cmath>

namespace feelsim::route {
namespace {

constexpr int mostReversals = 3;
constexpr std::size_t mostFactsOfKind = 3;
constexpr std::size_t mostEntries = 5;
constexpr int framesPerInput = 6;

std::string kindOf(const SceneValue& fact) {
  std::string kind = fact.node + ':' + fact.property;
  std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
  return kind;
}

/// Returns the spot's frame plus a few frames for each input, so that simpler routes are preferred.
std::int64_t costOf(const Spot& spot) { return spot.frame + std::int64_t{framesPerInput} * spot.inputCount; }

}  // namespace

std::uint64_t Archive::keyOf(const Spot& spot) const {
  std::uint64_t key = spot.isGrounded ? 0 : spot.isRising ? 1 : 2;
  const auto mix = [&](double value) {
    key = (key ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(value)))) * 0x9E3779B97F4A7C15U;
    key ^= key >> 29U;
  };
  mix(0);
  mix(spot.feet.x / layout_.terrain.cellSize());
  mix(spot.feet.y / layout_.terrain.cellSize() + 0.3);
  for (const int fact : spot.facts) {
    if (!ignored_.contains(fact)) mix(fact);
  }
  const auto isHeld = [&](const Thing& thing) { return (thing.isNeeded || thing.opensWay) && thing.isHeldBy(spot); };
  mix(static_cast<double>(std::count_if(layout_.things.begin(), layout_.things.end(), isHeld)));
  return key;
}

bool Archive::isBetter(const Entry& entry, const Entry& than) const {
  const Spot& spot = *entry.spot;
  const Spot& other = *than.spot;
  if (spot.health != other.health) return spot.health > other.health;
  if (entry.stay != than.stay) return entry.stay > than.stay;
  if (std::fabs(entry.distances[0] - than.distances[0]) > 6 * layout_.terrain.cellSize())
    return entry.distances[0] < than.distances[0];
  const std::int64_t allowance = spot.isExact == other.isExact ? -4
                                 : spot.isExact                ? level_.framesIn(1)
                                                               : -std::int64_t{level_.framesIn(1)};
  return costOf(spot) < costOf(other) + allowance;
}

bool Archive::offer(const Entry& entry, std::size_t luck) {
  const auto [place, isNew] = places_.try_emplace(keyOf(*entry.spot), cells_.size());
  Cell& cell = isNew ? cells_.emplace_back() : cells_[place->second];
  std::vector<Entry>& entries = cell.entries;
  if (entries.empty() || isBetter(entry, entries.front())) {
    const bool isNewChance =
        entries.empty() || entry.spot->health > entries.front().spot->health || entry.stay > entries.front().stay;
    if (isNewChance) cell.tries = 0;
    if (entries.size() == mostEntries) entries.pop_back();
    entries.insert(entries.begin(), entry);
    return isNew;
  }
  const Spot& best = *entries.front().spot;
  const bool isInTime = entry.spot->frame < best.frame + level_.framesIn(layout_.terrain.hasMovers() ? 15 : 2);
  if (!isInTime || entry.spot->health < best.health || luck % 4 != 0) return false;
  if (entries.size() < mostEntries) {
    entries.push_back(entry);
  } else {
    entries[1 + luck / 4 % (mostEntries - 1)] = entry;
  }
  return false;
}

void Archive::learnFrom(const Spot& spot) {
  const std::size_t before = ignored_.size();
  for (const int fact : spot.parent->facts) {
    if (!spot.hasFact(fact) && ++reversals_[fact] >= mostReversals) ignored_.insert(fact);
  }
  for (const int fact : spot.facts) {
    if (spot.parent->hasFact(fact)) continue;
    std::set<int>& alike = factsByKind_[kindOf(level_.fact(fact))];
    alike.insert(fact);
    const Thing* thing = layout_.thingAt(level_.fact(fact).node);
    const auto isOfKind = [&](const Thing& other) { return other.kind == thing->kind; };
    const auto copies = thing != nullptr ? std::count_if(layout_.things.begin(), layout_.things.end(), isOfKind) : 0;
    if (std::max(alike.size(), static_cast<std::size_t>(copies)) > mostFactsOfKind)
      ignored_.insert(alike.begin(), alike.end());
  }
  if (ignored_.size() > before) sortAgain();
}

void Archive::sortAgain() {
  places_.clear();
  for (const Cell& old : std::exchange(cells_, {})) {
    for (const Entry& entry : old.entries) {
      offer(entry, 0);
      Cell& cell = cells_[places_[keyOf(*entry.spot)]];
      cell.tries = std::max(cell.tries, old.tries);
      cell.picks = std::max(cell.picks, old.picks);
    }
  }
}

bool Archive::isDiscredited(const Spot& spot) const {
  const Spot* at = discredited_.empty() ? nullptr : &spot;
  while (at != nullptr && !discredited_.contains(at)) at = at->parent.get();
  return at != nullptr;
}

void Archive::discredit(const SpotPtr& spot) {
  discredited_.emplace(spot.get(), spot);
  const auto descends = [&](const Entry& entry) {
    const Spot* at = entry.spot.get();
    while (at->frame > spot->frame) at = at->parent.get();
    return at == spot.get();
  };
  for (Cell& cell : cells_) std::erase_if(cell.entries, descends);
}

}  // namespace feelsim::route
