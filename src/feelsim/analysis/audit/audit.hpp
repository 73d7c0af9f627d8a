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
  /// The frame rates to try. A game with a fixed tick is drawn at these rates.
  std::vector<double> rates{30, 60, 144};
  int groundLag = 0;
  Effort effort = Effort::normal;
  std::uint64_t seed = 1;
  /// The findings that are to be reported as notes, by names from `findingNames`.
  std::vector<std::string> accepted = {};

  /// The controller runs in a whole engine, which draws at the script's rate, sees no start time, and takes many frames
  /// to set each script up.
  bool isEngine = false;

  bool isGame = false;                   ///< The rules are a game's, so the settings are claims about it.
  std::vector<std::string> keys = {};    ///< Further actions to press, besides those that the game names.
  std::vector<double> motionRates{360};  ///< Further frame rates, at which only heights and distances are tried.
  bool onlyMeasures = false;             ///< Windows and heights are all that is wanted, as for a twin.
  PhaseListener progress = {};
};

/// What was measured at one frame rate.
struct RateReport {
  ControllerProfile profile;
  Windows windows = {};
  Coverage coverage = {};
  std::vector<Arc> arcs = {};

  /// Returns null if that kind of jump was not measured.
  const Arc* arc(ArcKind kind) const;

  /// Returns the frames that a held jump takes to peak, or a guess if the controller tells no heights.
  int riseFrames() const;
};

/// The result of an audit: the measurements at each frame rate, and the faults that they show.
struct Report {
  Options options;
  /// What the game says of itself. Its tick rate is measured if the game has one but does not tell it.
  GameAbout about;
  std::vector<double> drawnRates;  ///< The other frame rates at which a game with a fixed tick was drawn.
  std::vector<RateReport> rates;
  std::vector<RateReport> motionRates;  ///< The measurements at `Options::motionRates`, without windows.
  std::vector<Distances> distances;     ///< Sorted by frame rate.
  std::optional<int> airJumps;    ///< The counted air jumps. Empty if a number was stated, or if they never run out.
  std::vector<Finding> findings;  ///< Sorted by property, then by cause.
  std::vector<Finding> notes;
  std::vector<std::string> unmeasured;  ///< Sentences on what failed or was left out.
  std::vector<std::string> keys;        ///< The other keys that were pressed during jumps.
  int startTimes = 0;
  std::int64_t scripts = 0;
  std::int64_t frames = 0;

  /// Returns the findings and then the notes, each with a name. The first of each property is named after the property
  /// alone, and the others have their full names.
  std::vector<std::pair<const Finding*, std::string>> named() const;

  /// The exhaustive length that holds at every rate, and the random scripts of all rates.
  Coverage coverage() const;

  /// Returns the reports of `rates`, followed by those of `motionRates`.
  std::vector<const RateReport*> allRates() const;

  /// The actions besides jump, left and right that the game or the user named.
  std::vector<std::string> otherActions() const;
};

/// Runs a whole audit. `settings` go to the runner, and the values that the user gave in them are checked against the
/// measured ones.
Report auditController(Runner& runner, const Settings& settings, const Options& options);

}  // namespace feelsim::audit
