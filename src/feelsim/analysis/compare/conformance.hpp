// Does a game do what a settings file says? It is tried on scripts made from the settings' own states.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

struct ConformanceOptions {
  double fps = 60;
  double effort = 1;      ///< A factor on the budget.
  bool isEngine = false;  ///< Each script is dear, and a jump is known only from the body's motion.
  std::function<void(double done)> progress = {};
};

/// One script as the game played it, and as the rules do on the ground that the game sensed.
struct Disagreement {
  Input input;
  Trial trial;  ///< With that ground.
  Outcome ofGame;
  Outcome ofRules;
  Frame frame = 0;
};

struct Conformance {
  std::optional<Disagreement> disagreement;  ///< The first, shrunk.
  std::vector<std::string> ignored;  ///< Fields of a frame that would matter, and made no difference to the game.
  KeyNames keys;                     ///< Those that were pressed.
  bool tellsActions = false;
  bool isOnStage = false;  ///< The game is an engine's player on a bare floor, which gets none of those fields.
  std::size_t scripts = 0;
  std::size_t states = 0;
  std::size_t transitions = 0;
  std::size_t taken = 0;  ///< Of those transitions.
  std::string bound;      ///< Which states these are, if not all.
};

/// Throws `Error` if the game fails.
Conformance checkConformance(const Settings& settings, Runner& game, const ConformanceOptions& options);

}  // namespace feelsim::compare
