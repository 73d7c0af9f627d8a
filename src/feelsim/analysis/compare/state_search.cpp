#include "feelsim/analysis/compare/state_search.hpp"

#include <algorithm>
#include <map>

#include "feelsim/analysis/search/visited_table.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/sim/key.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim::compare {
namespace {

/// The sizes of a search's states. Each transition copies two states, so the search takes the smallest that will do.
template <std::size_t Waiting, std::size_t Frames, std::size_t Cooldowns>
struct CapacitiesFor {
  using Held = KeySet<64>;
  static constexpr std::size_t queuedPresses = Waiting;
  static constexpr std::size_t delayedPresses = 2 * Waiting;
  static constexpr std::size_t delayFrames = Frames;
  static constexpr std::size_t cooldowns = Cooldowns;
  static constexpr bool commands = false;
};

/// The breadth-first search itself. It stores only the choice that led to each state, and steps to the state again when
/// its turn comes. That costs little, as neighbours in the queue share most of their way.
template <class Capacities>
class StateSearch {
 public:
  explicit StateSearch(const SearchPlan& plan) : plan_(plan) {
    for (const Choice& choice : plan.choices) {
      FrameInput<Held>& input = inputs_.emplace_back();
      input.flags = choice.flags;
      input.presses = choice.presses;
      for (Key key = 0; key < 64; ++key) input.held.set(key, (choice.held >> key & 1U) != 0);
    }
    way_.push_back({0, {SimState<Capacities>(plan.sides[0]), SimState<Capacities>(plan.sides[1])}});
    result_.tree.emplace_back();
    seen_.triedFrom(keyOf(way_.front(), 0)) = 1;
  }

  static bool hasRoomFor(const SearchPlan& plan) {
    return plan.mostWaiting <= Capacities::queuedPresses && SimState<Capacities>::hasRoomFor(plan.sides[0]) &&
           SimState<Capacities>::hasRoomFor(plan.sides[1]);
  }

  SearchResult run() && {
    std::uint32_t state = 0;
    for (; state < result_.tree.size() && result_.frames < plan_.mostFrames; ++result_.frames) {
      for (const std::size_t end = result_.tree.size(); state < end; ++state) {
        result_.ranOut = result_.spent >= plan_.budget;
        if (result_.ranOut || findsDifference(stopAt(state, result_.frames))) return std::move(result_);
      }
    }
    return std::move(result_);
  }

 private:
  using Held = typename Capacities::Held;

  /// A state of the search.
  struct Stop {
    std::uint32_t number = 0;
    std::array<SimState<Capacities>, 2> sides;
    std::uint64_t held = 0;
    bool hasJumpInHitStop = false;
  };

  const Stop& stopAt(std::uint32_t number, std::size_t depth) {
    if (way_.size() <= depth) way_.push_back(way_.back());
    std::size_t shared = depth;
    for (; way_[shared].number != number; number = result_.tree[number].from) way_[shared--].number = number;
    for (; shared < depth; ++shared) {
      Stop& next = way_[shared + 1];
      const std::uint32_t own = next.number;
      next = way_[shared];
      next.number = own;
      advance(next, result_.tree[own].choice, shared);
    }
    return way_[depth];
  }

  /// Steps both sides by one frame, and returns whether they jumped or acted differently.
  bool advance(Stop& stop, std::uint32_t choice, std::size_t frame) {
    FrameInput<Held>& input = inputs_[choice];
    input.time = static_cast<double>(frame) * plan_.sides[0].frameTime;
    const Decision a = step(plan_.sides[0], stop.sides[0], scratch_, input).decision;
    const Decision b = step(plan_.sides[1], stop.sides[1], scratch_, input).decision;
    const Choice& chosen = plan_.choices[choice];
    stop.held = chosen.held;
    stop.hasJumpInHitStop = (chosen.flags & flag::stopped) == flag::frozen &&
                            (chosen.pressesJump() || (stop.hasJumpInHitStop && (chosen.flags & flag::reset) == 0));
    const bool jumpsAlike =
        plan_.comparesKinds ? a.jump == b.jump : (a.jump == JumpKind::none) == (b.jump == JumpKind::none);
    return !jumpsAlike || a.action != b.action;
  }

  static std::size_t waitingAt(const Stop& stop) {
    std::size_t most = 0;
    for (const SimState<Capacities>& side : stop.sides) {
      std::size_t count = side.controller.rules.queue.size;
      side.controller.delay.presses.forEach(
          [&](const Press& press, std::uint32_t /*due*/) { count += press.key < holdSignal ? 1 : 0; });
      most = std::max(most, count);
    }
    return most;
  }

  /// Counts the presses that would still be waiting on the next running frame, before any of them fires.
  std::size_t survivorsAt(Stop stop) {
    const FrameInput<Held> busy{static_cast<double>(result_.frames) * plan_.sides[0].frameTime, flag::busy, {}, {}, {}};
    for (std::size_t side = 0; side < 2; ++side) step(plan_.sides[side], stop.sides[side], scratch_, busy);
    return waitingAt(stop);
  }

  bool canFollow(const Stop& stop, const Choice& choice) const {
    if ((choice.held & ~choice.pressed & ~stop.held) != 0) return false;
    if (plan_.needsRelease && (choice.pressed & stop.held) != 0) return false;
    // Presses of jump that reach the rules together count as one, since the last replaces the others.
    return !(stop.hasJumpInHitStop && choice.pressesJump() && (choice.flags & (flag::paused | flag::reset)) == 0);
  }

  [[gnu::flatten]] std::uint64_t keyOf(const Stop& stop, std::size_t depth) const {
    detail::KeyHash hash;
    for (std::size_t side = 0; side < 2; ++side) hash.add(stateKey(plan_.sides[side], stop.sides[side]));
    hash.add(stop.held);
    hash.add((plan_.dependsOnFrame ? 2 * depth : 0) + (stop.hasJumpInHitStop ? 1 : 0));
    // Jitter is drawn by running frames, and a raw clock rounds by all frames.
    if (plan_.dependsOnFrame) hash.add(stop.sides[0].controller.delay.frame);
    return hash.value();
  }

  /// The choices, simplest first, that add no more presses than there is room for on a running frame and in hit-stop.
  const std::vector<std::uint32_t>& choicesWithRoom(std::size_t running, std::size_t frozen) {
    const auto [entry, isNew] = choicesByRoom_.try_emplace({running, frozen});
    for (std::uint32_t i = 0; isNew && i < plan_.choices.size(); ++i) {
      const Choice& choice = plan_.choices[i];
      const std::size_t room = (choice.flags & (flag::paused | flag::reset)) != 0 ? plan_.mostWaiting
                               : (choice.flags & flag::frozen) != 0               ? frozen
                                                                                  : running;
      if (choice.presses.size() <= room) entry->second.push_back(i);
      result_.isBounded = result_.isBounded || choice.presses.size() > room;
    }
    return entry->second;
  }

  bool findsDifference(const Stop& from) {
    const std::size_t waiting = waitingAt(from);
    const auto roomBeside = [&](std::size_t presses) {
      return plan_.mostWaiting - std::min(plan_.mostWaiting, presses);
    };
    reached_.clear();
    for (const std::uint32_t i :
         choicesWithRoom(roomBeside(waiting > 0 ? survivorsAt(from) : 0), roomBeside(waiting))) {
      if (!canFollow(from, plan_.choices[i])) continue;
      ++result_.transitions;
      result_.spent += 1 + sizeof(Stop) / 4'000;
      Stop to = from;
      if (advance(to, i, result_.frames)) {
        for (const Transition& taken : result_.pathTo(from.number))
          result_.difference.push_back(frameOf(plan_.choices[taken.choice]));
        result_.difference.push_back(frameOf(plan_.choices[i]));
        return true;
      }
      if (result_.frames + 1 == plan_.mostFrames) continue;
      seen_.expect(reached_.emplace_back(i, keyOf(to, result_.frames + 1)).second);
    }
    for (const auto& [choice, key] : reached_) {
      std::uint32_t& numberPlusOne = seen_.triedFrom(key);
      if (numberPlusOne == 0) {
        result_.tree.push_back({from.number, choice, static_cast<std::uint32_t>(result_.tree.size())});
        numberPlusOne = static_cast<std::uint32_t>(result_.tree.size());
      }
      if (plan_.keepsGraph) result_.graph.push_back({from.number, choice, numberPlusOne - 1});
    }
    return false;
  }

  const SearchPlan& plan_;
  std::vector<FrameInput<Held>> inputs_;  ///< The input for each choice.
  std::vector<Stop> way_;                 ///< The states from the start to the one whose turn it is, by depth.
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::uint32_t>> choicesByRoom_;
  std::vector<std::pair<std::uint32_t, std::uint64_t>>
      reached_;        ///< The choices of one state, with the keys they lead to.
  VisitedTable seen_;  ///< Each state's number, plus one.
  Scratch scratch_;
  SearchResult result_;
};

}  // namespace

std::string SearchPlan::describeWaiting() const {
  return "at most " + counted(mostWaiting, "press", "presses") + " waiting at once";
}

std::vector<Transition> SearchResult::pathTo(std::uint32_t state) const {
  std::vector<Transition> path;
  for (; state != 0; state = tree[state].from) path.push_back(tree[state]);
  std::reverse(path.begin(), path.end());
  return path;
}

SearchResult searchStates(const SearchPlan& plan) {
  using Small = StateSearch<CapacitiesFor<4, 3, 2>>;
  using Medium = StateSearch<CapacitiesFor<16, 15, 8>>;
  if (Small::hasRoomFor(plan)) return Small(plan).run();
  if (Medium::hasRoomFor(plan)) return Medium(plan).run();
  return StateSearch<FullCapacities>(plan).run();
}

}  // namespace feelsim::compare
