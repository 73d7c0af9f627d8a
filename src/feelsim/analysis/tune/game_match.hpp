// Finds the buffer, coyote time, latency and wall jumps with which the rules jump on the frames where the game did.
#pragma once

#include <optional>
#include <vector>

#include "feelsim/analysis/tune/playtest.hpp"

namespace feelsim {

/// Windows longer than this are not tried.
inline constexpr int longestMatchMilliseconds = 500;

/// The values that match equally well.
struct MatchRange {
  Duration least;
  std::optional<Duration> most;  ///< Empty if the longest value that was tried matches too.
  bool given = false;            ///< The user gave the value, so it was not searched for.
};

struct Disagreement {
  std::size_t take = 0;
  Frame frame = 0;
  bool gameJumped = false;  ///< If false, only the rules jumped.
};

struct WallMatch {
  int jumps = unlimited;
  MatchRange coyote;
};

struct GameMatch {
  MatchRange buffer;
  MatchRange coyote;
  MatchRange latency;
  std::size_t gameJumps = 0;
  std::size_t sharedJumps = 0;
  std::vector<Disagreement> disagreements;
  std::optional<WallMatch> wall = {};  ///< Set only if the user gave no `wallJumps`, and the game shows some.
};

/// Finds the settings that match the game best. At least one take must log jumps. A window that the user has set keeps
/// its value in `start`. Leaves `play` at the best latency and wall jumps.
GameMatch matchGame(Playtest& play, JumpWindows start);

}  // namespace feelsim
