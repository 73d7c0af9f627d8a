#include "feelsim/analysis/compare/choices.hpp"

#include <algorithm>
#include <bit>

namespace feelsim::compare {
namespace {

constexpr std::size_t mostOrders = 2'000;

/// Returns every ordered list of up to `most` different keys, the short ones first. Returns none if there are too many.
std::vector<std::vector<Key>> ordersOf(const std::vector<Key>& keys, std::size_t most) {
  std::vector<std::vector<Key>> orders{{}};
  for (std::size_t i = 0; i < orders.size() && orders[i].size() < most; ++i) {
    for (const Key key : keys) {
      std::vector<Key> longer = orders[i];
      longer.push_back(key);
      if (std::count(longer.begin(), longer.end(), key) == 1) orders.push_back(std::move(longer));
    }
    if (orders.size() > mostOrders) return {};
  }
  return orders;
}

/// Whether the alphabet allows these flags, and none of them is redundant. A frame that does not run needs no contacts
/// or busy flag, and a pause outweighs hit-stop.
bool isPlain(unsigned flags, const Alphabet& alphabet) {
  if ((flags & ~unsigned{alphabet.flags}) != 0 || (flags & flag::stopped) == flag::stopped) return false;
  if (alphabet.resetsAlone && (flags & flag::reset) != 0) return flags == flag::reset;
  return (flags & flag::stopped) == 0 || (flags & (flag::contacts | flag::busy)) == 0;
}

Choice choiceOf(FrameFlags flags, bool pressesJump, bool holdsJump, const std::vector<Key>& actions,
                const Alphabet& alphabet) {
  Choice choice{static_cast<FrameFlags>(flags | alphabet.alwaysOn), {}};
  if (pressesJump) choice.presses.push_back({jumpKey, 0});
  if (pressesJump && alphabet.holdsJump) choice.pressed = 1;
  for (const Key key : actions) {
    choice.presses.push_back({key, 0});
    if (alphabet.holdsActions && key < 64) choice.pressed |= std::uint64_t{1} << key;
  }
  choice.held = choice.pressed | (holdsJump ? 1U : 0U);
  return choice;
}

}  // namespace

std::vector<Choice> choicesOf(const Alphabet& alphabet, std::size_t mostPresses) {
  const std::vector<std::vector<Key>> orders = ordersOf(alphabet.actions, alphabet.isOneAtATime ? 1 : mostPresses);
  std::vector<Choice> choices;
  for (FrameFlags flags = 0; flags <= ruleFlags; ++flags) {
    if (!isPlain(flags, alphabet)) continue;
    // A pause drops presses, but a button that goes down in one may still be down after it.
    const bool isIdle = (flags & flag::paused) != 0 || (alphabet.resetsAlone && flags == flag::reset);
    const bool hasNoAction = isIdle || (alphabet.isOneAtATime && (flags & flag::frozen) != 0);
    for (const std::vector<Key>& actions : orders) {
      if (hasNoAction && !actions.empty()) break;
      choices.push_back(choiceOf(flags, false, false, actions, alphabet));
      if (alphabet.holdsJump) choices.push_back(choiceOf(flags, false, true, actions, alphabet));
      if (alphabet.holdsJump || !isIdle) choices.push_back(choiceOf(flags, true, false, actions, alphabet));
    }
  }
  const auto weightOf = [](const Choice& choice) {
    const auto rare = static_cast<FrameFlags>(choice.flags & ~flag::grounded);
    return 8 * std::popcount(rare) + 4 * static_cast<int>(choice.presses.size()) + (choice.flags & flag::grounded) +
           2 * static_cast<int>(choice.held & ~choice.pressed);
  };
  std::stable_sort(choices.begin(), choices.end(),
                   [&](const Choice& a, const Choice& b) { return weightOf(a) < weightOf(b); });
  return choices;
}

FrameEntry frameOf(const Choice& choice) {
  FrameEntry frame;
  frame.flags = choice.flags;
  for (const Press& press : choice.presses) frame.presses.push_back(press.key);
  if ((choice.held & ~choice.pressed) != 0) frame.held.push_back(jumpKey);
  return frame;
}

}  // namespace feelsim::compare
