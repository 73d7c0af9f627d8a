#include "feelsim/analysis/solve/journey.hpp"

#include <deque>
#include <map>
#include <set>

namespace feelsim::solve {
namespace {

/// A level, and the name of the entrance that the body came in by.
struct Stay {
  const SolvedRoom* room = nullptr;
  std::string entrance;
  std::vector<std::string> levels;  ///< The levels on the way here, including this level.
};

const Level& levelOf(const SolvedRoom& room) { return *room.scenario->script->level; }

/// Returns the results for the pairs that begin at the stay's entrance. The level is solved again where its own rows
/// lack them: doorways are not entrances in a level with a start, nor exits if it also has a goal.
std::vector<GoalResult> pairsFrom(const Stay& stay, const SearchOptions& options) {
  const Level& level = levelOf(*stay.room);
  const bool isAtStart = stay.entrance == "start";
  std::vector<GoalResult> pairs = stay.room->now.pairs;
  if (level.hasOwnStart() && (!isAtStart || level.doorways().empty())) {
    std::vector<Doorway> doorways;
    for (const Neighbour& neighbour : level.neighbours()) {
      doorways.push_back(neighbour.doorway);
      if (neighbour.doorway.name != stay.entrance) doorways.back().start.reset();
    }
    Level linked = level;
    linked.setDoorways(std::move(doorways), isAtStart);
    Script script = *stay.room->scenario->script;
    script.level = std::make_shared<const Level>(std::move(linked));
    script.fps = stay.room->now.fps;
    pairs = solveRooms({{&script, resolveSettings(stay.room->now.config)}}, options).front().pairs;
  }
  std::erase_if(pairs, [&](const GoalResult& pair) { return pair.from != stay.entrance; });
  return pairs;
}

template <class Items, class Matches>
const auto* findIn(const Items& items, const Matches& matches) {
  const auto found = std::find_if(items.begin(), items.end(), matches);
  return found == items.end() ? nullptr : &*found;
}

/// Returns the stay in the neighbouring level, or nothing if that level was left out or has no place to come in.
std::optional<Stay> stayBeyond(const std::vector<const SolvedRoom*>& rooms, const Stay& stay, const Neighbour& beyond) {
  const auto* room = findIn(rooms, [&](const SolvedRoom* one) { return one->scenario->levelName == beyond.level; });
  if (room == nullptr) return std::nullopt;
  const Neighbour* back =
      findIn(levelOf(**room).neighbours(), [&](const Neighbour& one) { return one.doorway.name == beyond.back; });
  if (back == nullptr || !back->doorway.start) return std::nullopt;
  Stay next{*room, beyond.back, stay.levels};
  next.levels.push_back(beyond.level);
  return next;
}

std::optional<Journey> findJourney(const std::vector<const SolvedRoom*>& rooms, const SolvedRoom& start,
                                   const SearchOptions& options) {
  Journey journey;
  for (const SolvedRoom* room : rooms) {
    if (levelOf(*room).has(Role::goal)) journey.goalsIn.push_back(room->scenario->levelName);
  }
  if (journey.goalsIn.empty() || levelOf(start).neighbours().empty()) return std::nullopt;
  std::set<std::pair<const SolvedRoom*, std::string>> seen;
  for (std::deque<Stay> open{{&start, "start", {start.scenario->levelName}}}; !open.empty(); open.pop_front()) {
    const Stay& stay = open.front();
    if (std::count(journey.levels.begin(), journey.levels.end(), stay.levels.back()) == 0)
      journey.levels.push_back(stay.levels.back());
    for (const GoalResult& pair : pairsFrom(stay, options)) {
      if (pair.verdict == Verdict::gaveUp) journey.verdict = Verdict::gaveUp;
      if (pair.verdict != Verdict::solved) continue;
      const Neighbour* beyond =
          findIn(levelOf(*stay.room).neighbours(), [&](const Neighbour& one) { return one.doorway.name == pair.to; });
      if (beyond == nullptr) return Journey{Verdict::solved, stay.levels, journey.goalsIn};
      std::optional<Stay> next = stayBeyond(rooms, stay, *beyond);
      if (!next) journey.verdict = Verdict::gaveUp;
      if (next && seen.emplace(next->room, next->entrance).second) open.push_back(std::move(*next));
    }
  }
  return journey;
}

}  // namespace

void addJourneys(std::vector<SolvedRoom>& rooms, const SearchOptions& options) {
  std::map<std::pair<std::string, std::optional<std::string>>, std::vector<const SolvedRoom*>> worlds;
  const auto worldOf = [&](const SolvedRoom& room) -> auto& { return worlds[{room.scenario->name, room.run->label}]; };
  for (const SolvedRoom& room : rooms) worldOf(room).push_back(&room);
  for (SolvedRoom& room : rooms) {
    if (levelOf(room).hasOwnStart() && worldOf(room).size() > 1)
      room.journey = findJourney(worldOf(room), room, options);
  }
}

}  // namespace feelsim::solve
