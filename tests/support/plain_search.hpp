// What the solver is held against: seeded rooms, and a breadth-first search that knows nothing of hops.
#pragma once

#include <cmath>
#include <deque>
#include <string>

#include "feelsim/analysis/search/visited_table.hpp"
#include "feelsim/base/text.hpp"
#include "feelsim/script/run/compile.hpp"
#include "feelsim/script/scenario.hpp"
#include "feelsim/sim/step.hpp"

namespace feelsim::test {

/// A scenario: ledges and pillars over a floor of hazards, from a start at the left to a goal at the right.
inline std::string seededRoom(std::uint64_t seed, std::size_t width = 40, std::size_t height = 22) {
  auto draw = [state = seed * 0x9E3779B97F4A7C15ULL + 1](std::size_t count) mutable {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>(state >> 33U) % count;
  };
  std::vector<std::string> rows(height, '#' + std::string(width - 2, '.') + '#');
  rows.front() = std::string(width, '#');
  rows.back().replace(1, width - 2, width - 2, 'X');
  for (std::size_t count = width * height / 90 + draw(5); count > 0; --count) {
    const std::size_t x = 6 + draw(width - 13);
    const std::size_t y = 4 + draw(height - 6);
    const char tile = "#####=X"[draw(7)];
    const bool isPillar = draw(5) == 0;
    const std::size_t length = 1 + draw(isPillar ? 6 : 3);
    for (std::size_t i = 0; i < length; ++i)
      rows[isPillar ? std::min(y + i, height - 2) : y][isPillar ? x : x + i] = tile;
  }
  const std::size_t ledge = 6 + draw(height - 9);
  rows[height - 3].replace(1, 4, "####");
  rows[height - 4][2] = 'P';
  rows[ledge].replace(width - 4, 3, "###");
  rows[ledge - 1][width - 3] = 'G';
  return std::string(R"({"config": {"wallJumps": )") + (draw(3) == 0 ? R"("unlimited")" : "0") +
         R"(}, "world": {"tiles": [")" + join(rows, R"(",")") + R"("]}})";
}

/// Tries left, right or neither, with jump up or down, on every frame. States are merged within 1/8 of a tile and 1 of
/// speed. It knows no timer: a body that stands still counts as new for `patience` frames after its last jump.
inline bool plainSearchFinishes(const Scenario& room, const Settings& settings, int patience = 0) {
  const SimConfig config = compile(settings, {"jump", "left", "right"}, room.script->level.get(), 60);
  struct Node {
    SimState<SearchCapacities> state;
    int frame = 0;
    bool held = false;
  };
  const auto cellOf = [&](const Node& node) {
    const BodyState& body = node.state.body;
    const JumpState& jump = node.state.controller.rules.jump;
    const bool inCoyote = jump.hasGround && node.frame / 60.0 - jump.groundAt.seconds < 0.101;
    const bool waits = body.grounded && body.velocity.x == 0 && jump.hasJumped;
    auto hash =
        static_cast<std::uint64_t>(waits ? std::min(node.frame - static_cast<int>(jump.jumpedAt.frame), patience) : 0)
        << 40U;
    for (const double part : {body.position.x * 8, body.position.y * 8, body.velocity.x, body.velocity.y,
                              16.0 * jump.airJumpsUsed + (body.grounded ? 8 : 0) + (inCoyote ? 4 : 0) +
                                  (node.held ? 2 : 0) + (body.jumpStillHeld ? 1 : 0)}) {
      hash = (hash ^ static_cast<std::uint64_t>(std::llround(part + 1e6))) * 0x9E3779B97F4A7C15ULL;
      hash ^= hash >> 29U;
    }
    return hash;
  };
  VisitedTable seen;
  Scratch scratch = config.scratch();
  const Press press{jumpKey, 0};
  for (std::deque<Node> open{{SimState<SearchCapacities>(config)}}; !open.empty(); open.pop_front()) {
    for (Key choice = 0; choice < 6; ++choice) {
      Node next = open.front();
      FrameInput<KeySet<64>> input{next.frame++ * (1 / 60.0), 0, {}, {}, {}};
      input.held.set(choice % 3, choice % 3 != 0);
      input.held.set(jumpKey, choice >= 3);
      if (!std::exchange(next.held, choice >= 3) && next.held) input.presses = {&press, 1};
      const FrameResult result = step(config, next.state, scratch, input);
      if (result.body.hazard) continue;
      if (result.body.goal) return true;
      if (std::exchange(seen.triedFrom(cellOf(next)), 1) == 0) open.push_back(next);
    }
  }
  return false;
}

}  // namespace feelsim::test
