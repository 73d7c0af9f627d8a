// Does a game do what a settings file says? It is tried on scripts made from the settings' own states.
#pragma once

#include "feelsim/analysis/compare/input.hpp"

namespace feelsim::compare {

struct ConformanceOptions {
  double fps = 60;
  double effort = 1;  ///< A factor by which the budget is multiplied.
  /// The game runs in an engine: scripts are slow, and a jump is known only from the body's motion.
  bool isEngine = false;
  std::function<void(double done)> progress = {};
};

/// One script as the game played it, and as the rules do on the ground that the game sensed.
struct Disagreement {
  Input input;
  Trial trial;  ///< The input with the ground that the game sensed.
  Outcome ofGame;
  Outcome ofRules;
  Frame frame = 0;
};

struct Conformance {
  std::optional<Disagreement> disagreement;  ///< The first disagreement that was found, shrunk.
  std::vector<std::string> ignored;  ///< Fields of a frame that would matter, and made no difference to the game.
  KeyNames keys;                     ///< The keys that were pressed.
  bool tellsActions = false;
  bool isOnStage = false;  ///< The game is an engine's player on a bare floor, which gets none of the `ignored` fields.
  std::size_t scripts = 0;
  std::size_t states = 0;
  std::size_t transitions = 0;
  std::size_t taken = 0;  ///< How many of the transitions the scripts took.
  std::string bound;      ///< The limit on the scripts whose states were searched, or empty if there was none.
};

/// Throws `Error` if the game fails.
Conformance checkConformance(const Settings& settings, Runner& game, const ConformanceOptions& options);

}  // namespace feelsim::compare
