// What a state is, for a search: which states are the same, and whether waiting can change one.
#pragma once

#include <bit>
#include <initializer_list>

#include "feelsim/sim/timers.hpp"

namespace feelsim {

/// How coarsely a search in a world tells states apart. States that are within a cell of each other get the same key.
struct StateGrid {
  double cellsPerLength = 0;
  double cellsPerSpeed = 0;
  std::uint32_t framesPerCell = 1;  ///< The cell size for the age of a `steady` timer.
  /// The cells a second for the time that a lockout has left. Further from its end, each cell is twice as long as the
  /// cell before.
  double cellsPerLockoutSecond = 0;
  Point origin = {};  ///< The middle of a cell.
  int way = 1;        ///< -1 mirrors the grid.
};

namespace detail {

class KeyHash {
 public:
  void add(std::uint64_t part) {
    hash_ = (hash_ ^ part) * 0x9E3779B97F4A7C15ULL;
    hash_ ^= hash_ >> 29U;
  }
  /// Adding zero makes -0.0 hash like 0.0.
  void addNumber(double value) { add(std::bit_cast<std::uint64_t>(value + 0.0)); }
  void addInteger(int value) { add(static_cast<std::uint32_t>(value)); }

  template <class... Flags>
  void addFlags(Flags... flags) {
    std::uint64_t bits = 1;
    ((bits = bits << 1U | (flags ? 1U : 0U)), ...);
    add(bits);
  }

  template <std::size_t Count>
  void addKeys(const KeySet<Count>& keys) {
    for (const std::uint64_t word : keys.words()) add(word);
  }

  void addSocd(const SocdState& socd) { addInteger(3 * socd.horizontal.alone() + socd.vertical.alone()); }

  std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0x243F6A8885A308D3ULL;
};

/// Adds `describe(timer)` of each timer that runs, with its place in the list.
template <class Capacities, class Describe>
void addTimers(KeyHash& hash, const SimConfig& config, const SimState<Capacities>& state, const NextFrame& next,
               const Describe& describe) {
  std::uint64_t place = 0;
  forEachTimer(config, state, next, [&](const Timer& timer) {
    place += std::uint64_t{1} << 32U;
    if (!next.runs(timer)) return;
    if (const std::optional<std::uint32_t> part = describe(timer)) hash.add(place | *part);
  });
}

/// Adds what the rules have spent and what waits in the queue, which every key needs.
template <class Capacities>
void addRules(KeyHash& hash, const SimConfig& config, const SimState<Capacities>& state, const NextFrame& next) {
  const JumpState& jump = next.jump;
  const auto& rules = state.controller.rules;
  hash.add(jump.airJumpsUsed | std::uint64_t{jump.wallJumpsUsed} << 8U | std::uint64_t{jump.dashesUsed} << 16U |
           std::uint64_t{jump.awaitsLanding} << 24U | std::uint64_t{rules.queue.size} << 32U);
  for (std::size_t i = 0; i < rules.queue.size; ++i)
    hash.add(std::uint64_t{rules.queue.waiting[i].press.key} << 16U | rules.queue.waiting[i].listedAs);
  for (std::size_t i = 0; i < rules.moves.coolingCount; ++i) hash.add(rules.moves.cooling[i].action);
  const ActionConfig* last = findAction(config.controller.rules.queue, rules.moves.lastAction);
  const bool isBusy = busyWithAction(rules.queue, next.now, next.clock);
  if (last != nullptr && (isBusy || last->cancelCount > 0)) hash.add(last->key);
}

/// Adds the held keys, and all that is on its way through the latency line.
template <class Capacities>
void addDelivery(KeyHash& hash, const SimConfig& config, const SimState<Capacities>& state) {
  const auto& delay = state.controller.delay;
  const auto addDue = [&](std::uint32_t due) { hash.add(due - delay.frame); };
  hash.addKeys(delay.held);
  delay.presses.forEach([&](const Press& press, std::uint32_t due) {
    // A real press's id only names it in reports. A signal's id is its content.
    hash.add(std::uint64_t{press.key} << 32U | (press.key >= holdSignal ? press.id : 0));
    addDue(due);
  });
  hash.addKeys(delay.lastSent);
  delay.heldChanges.forEach([&](const auto& held, std::uint32_t due) {
    hash.addKeys(held);
    addDue(due);
  });
  // Jitter is drawn from the frame's number, so under it no two frames have the same future.
  if (config.jitter.frames <= config.controller.latency) return;
  hash.add(delay.frame);
  hash.add(std::max(delay.lastDue, delay.frame));
}

inline void addCommands(KeyHash& hash, const CommandConfig& config, const Commands& commands) {
  const auto& matching = commands.matching;
  hash.addSocd(commands.socd);
  for (const std::uint64_t part : {std::uint64_t{commands.lastSent}, std::uint64_t{matching.direction},
                                   commands.buttonHeld, commands.holdsSent, matching.holdsMet}) {
    hash.add(part);
  }
  for (std::size_t i = 0; i < config.commands.count; ++i) {
    const auto& progress = matching.progress[i];
    hash.add(progress.reached);
    hash.addFlags(progress.charging, matching.buttons[i].isDown, progress.later[0].charging, progress.later[1].charging,
                  progress.later[2].charging);
  }
  for (std::size_t i = 0; i < config.repeats.count; ++i) {
    const RepeatTimer& timer = commands.repeats.timers[i];
    hash.addFlags(timer.isDown, timer.isDown && timer.hasRepeated);
  }
  for (std::size_t place = 0; place < matching.openCount; ++place) {
    const OpenInput& input = matching.open[place];
    hash.add(std::uint64_t{input.press.key} << 8U | static_cast<std::uint8_t>(input.trigger));
    hash.add(input.candidates);
  }
}

/// Whether a key that stays down will yet end a hold or repeat. The timers alone cannot tell, since such a timer has
/// stopped on the frame when it fires.
template <class Capacities>
bool hasHoldUnderWay(const SimConfig& config, const SimState<Capacities>& state) {
  if constexpr (Capacities::commands) {
    for (std::size_t i = 0; i < config.keys->commands.size(); ++i) {
      if (config.keys->commands[i].trigger == Trigger::hold && state.commands.matching.buttons[i].isDown) return true;
    }
    for (const RepeatTimer& timer : state.commands.repeats.timers) {
      if (timer.isDown) return true;
    }
  }
  return false;
}

template <class Capacities>
void addBody(KeyHash& hash, const SimState<Capacities>& state) {
  const BodyState& body = state.body;
  for (const double number : {body.position.x, body.position.y, body.velocity.x, body.velocity.y, body.groundSlope})
    hash.addNumber(number);
  for (const Stopwatch* watch : {&body.jump, &body.wallJump, &body.dash})
    hash.addNumber(watch->running ? watch->elapsed : -1);
  hash.addInteger(3 * body.lastWall + body.facing);
  hash.addFlags(body.justSpawned, body.grounded, body.walls.left, body.walls.right, body.jumpStillHeld, body.boosted,
                body.inAirJump, body.dashing, body.climbing, body.onSpring, state.hitHazard, state.hitSpring);
  hash.addSocd(state.socd);
  const auto addStrength = [&](SteeringStrength strength, std::uint32_t due) {
    hash.addNumber(strength.left);
    hash.addNumber(strength.right);
    hash.add(due - state.controller.delay.frame);
  };
  addStrength(state.stick.arrived, state.controller.delay.frame);
  state.stick.line.forEach(addStrength);
}

/// Rounds to the nearest cell, plus a fixed offset. It is faster than `llround`: the offset keeps the sum positive, so
/// the cast rounds down.
inline std::uint64_t nearestCell(double cells) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(cells + 1'000'000'000'000.5));
}

inline bool canEverDash(const RulesConfig& rules) {
  return (rules.dash.dashes == fromAirJumps ? rules.jump.airJumps : rules.dash.dashes) != 0;
}

}  // namespace detail

/// A hash of all that decides the future. From two states with the same key, the same inputs at an even rate give the
/// same decisions, fates and motion, whenever the states were reached. The one exception is the rounding of the frame
/// times themselves, which shows in the last bits of a position and under `Clock::rawDouble`.
template <class Capacities>
std::uint64_t stateKey(const SimConfig& config, const SimState<Capacities>& state) {
  const NextFrame next(config, state);
  detail::KeyHash hash;
  detail::addRules(hash, config, state, next);
  hash.addFlags(next.jump.waiting);
  detail::addTimers(hash, config, state, next,
                    [&](const Timer& timer) { return std::optional(next.now.frame - timer.since.frame); });
  detail::addDelivery(hash, config, state);
  if constexpr (Capacities::commands) {
    if (config.commands) detail::addCommands(hash, *config.commands, state.commands);
  }
  if (config.body) detail::addBody(hash, state);
  return hash.value();
}

/// The key of a state's cell, for a search in a world without latency or commands. It leaves out what the body's place
/// and speed nearly tell, so states that share it have similar futures and not equal ones.
template <class Capacities>
std::uint64_t stateKey(const SimConfig& config, const SimState<Capacities>& state, const StateGrid& grid) {
  using detail::nearestCell;
  const NextFrame next(config, state);
  const RulesConfig& rules = config.controller.rules;
  const BodyState& body = state.body;
  detail::KeyHash hash;
  hash.add(nearestCell((body.position.x - grid.origin.x) * grid.way * grid.cellsPerLength));
  hash.add(nearestCell((body.position.y - grid.origin.y) * grid.cellsPerLength));
  hash.add(nearestCell(body.velocity.x * grid.way * grid.cellsPerSpeed) << 24U ^
           nearestCell(body.velocity.y * grid.cellsPerSpeed));
  hash.addFlags(body.grounded, body.climbing, body.dashing, state.hitSpring, state.controller.delay.held.has(jumpKey),
                body.wall() != 0 && hasJumpLeft(rules.jump.wallJumps, next.jump.wallJumpsUsed),
                body.facing == grid.way && detail::canEverDash(rules));
  detail::addRules(hash, config, state, next);
  detail::addTimers(hash, config, state, next, [&](const Timer& timer) -> std::optional<std::uint32_t> {
    const std::uint32_t age = next.now.frame - timer.since.frame;
    if (timer.kind == TimerKind::gravity) return std::nullopt;
    if (timer.kind == TimerKind::steady) return age / grid.framesPerCell;
    if (timer.kind == TimerKind::window) return 0;
    const double left = inSeconds(timer.limit, 1 / config.frameTime) - age * config.frameTime;
    const auto cells = static_cast<std::uint32_t>(std::max(left, 0.0) * grid.cellsPerLockoutSecond);
    return static_cast<std::uint32_t>(std::bit_width(cells));
  });
  return hash.value();
}

/// Whether a timer is still counting. A timer that contact with the ground or a wall keeps at zero does not count.
template <class Capacities>
bool hasTimerCounting(const SimConfig& config, const SimState<Capacities>& state) {
  const NextFrame next(config, state);
  bool counts = false;
  forEachTimer(config, state, next, [&](const Timer& timer) {
    counts = counts || (next.runs(timer) && timer.since.frame != next.now.frame);
  });
  return counts;
}

/// Whether waiting gains nothing: the body is at rest, no press waits and no timer counts. Without a new press or a
/// held direction, nothing will then happen however long that goes on.
template <class Capacities>
bool isSettled(const SimConfig& config, const SimState<Capacities>& state) {
  const BodyState& body = state.body;
  const bool rests = body.isSupported() && body.velocity.x == 0 && body.velocity.y == 0 && !body.dashing;
  if (config.body && (!rests || state.hitHazard)) return false;
  return hasNothingPending(state.controller) && !state.controller.rules.jump.awaitsLanding &&
         state.stick.line.empty() && !detail::hasHoldUnderWay(config, state) && !hasTimerCounting(config, state);
}

}  // namespace feelsim
