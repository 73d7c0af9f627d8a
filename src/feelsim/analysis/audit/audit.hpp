// Measures a controller from the outside, and searches for inputs that break it.
#pragma once

#include <string>

#include "feelsim/analysis/audit/arcs.hpp"
#include "feelsim/analysis/audit/distances.hpp"
#include "feelsim/analysis/audit/properties.hpp"

namespace feelsim::audit {

enum class Effort { quick, normal, thorough };

/// What the user asked of an audit.
struct Options {
  std::vector<double> rates{30, 60, 144};  ///< For a game with a fixed tick, those at which it is drawn.
  int groundLag = 0;
  Effort effort = Effort::normal;
  std::uint64_t seed = 1;
  std::vector<std::string> accepted = {};  ///< Among `findingNames`: what is to be a note.

  /// A whole engine, which draws at the script's rate, sees no start time, and takes many frames to set each script up.
  bool isEngine = false;

  bool isGame = false;                   ///< The rules are a game's, so the settings are claims about it.
  std::vector<std::string> keys = {};    ///< Further actions to press, besides those that the game names.
  std::vector<double> motionRates{360};  ///< Only heights and distances are tried at these.
  bool onlyMeasures = false;             ///< Windows and heights are all that is wanted, as for a twin.
  PhaseListener progress = {};
};

/// What was measured at one frame rate.
struct RateReport {
  ControllerProfile profile;
  Windows windows = {};
  Coverage coverage = {};
  std::vector<Arc> arcs = {};

  /// Null if it was not measured.
  const Arc* arc(ArcKind kind) const;

  /// Of a held jump, or a guess where the controller tells no heights.
  int riseFrames() const;
};

/// The result of an audit: the measurements at each frame rate, and the faults that they show.
struct Report {
  Options options;
  GameAbout about;                 ///< With the tick rate, if the game has one, told or not.
  std::vector<double> drawnRates;  ///< Where a game with a tick was also tried.
  std::vector<RateReport> rates;
  std::vector<RateReport> motionRates;  ///< These have no windows.
  std::vector<Distances> distances;     ///< By rate.
  std::optional<int> airJumps;          ///< As counted, where none were stated and they end.
  std::vector<Finding> findings;        ///< By property, then by cause.
  std::vector<Finding> notes;
  std::vector<std::string> unmeasured;  ///< Sentences on what failed or was left out.
  std::vector<std::string> keys;        ///< Those that were pressed during jumps.
  int startTimes = 0;
  std::int64_t scripts = 0;
  std::int64_t frames = 0;

  /// The findings and then the notes. The first of a property has its name, and the others have their full names.
  std::vector<std::pair<const Finding*, std::string>> named() const;

  /// The exhaustive length that holds at every rate, and the random scripts of all rates.
  Coverage coverage() const;

  /// `rates`, and then `motionRates`.
  std::vector<const RateReport*> allRates() const;

  /// The actions besides jump, left and right that the game or the user named.
  std::vector<std::string> otherActions() const;
};

/// `settings` go to the runner, and the values given among them are held against those measured.
Report auditController(Runner& runner, const Settings& settings, const Options& options);

}  // namespace feelsim::audit
