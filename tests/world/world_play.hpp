// A run in a level, from the words of `scriptFrom` and the JSON of a scenario's `world`.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

inline Script scriptIn(const std::string& world, Script script) {
  Warnings warnings;
  script.level = parseScenario("test.json", R"({"frames": [{}], "world": )" + world + "}", warnings).script->level;
  return script;
}

inline Approx about(double value, double margin = 1e-6) { return Approx(value).epsilon(0).margin(margin); }

struct WorldPlay : Play {
  WorldPlay(const std::string& world, const std::string& frames, const std::string& settings = "", double fps = 60)
      : Play(scriptIn(world, scriptFrom(frames, fps)), resolveSettings(assignmentsFrom(settings))) {}

  BodyMetrics body() const { return outcome.metrics.body.value_or(BodyMetrics{}); }
  const BodySample& at(Frame frame) const { return outcome.bodies.at(frame); }
  const BodySample& last() const { return outcome.bodies.back(); }

  /// As the rules saw it on that frame, which is what the frame before left.
  bool grounded(Frame frame) const { return (outcome.flags.at(frame) & flag::grounded) != 0; }

  /// The first such event. Fails the test if there is none.
  PathEvent first(PathEventKind kind) const {
    const auto found =
        std::find_if(outcome.path.begin(), outcome.path.end(), [&](const PathEvent& e) { return e.kind == kind; });
    REQUIRE(found != outcome.path.end());
    return *found;
  }

  /// "takeoff apex land end"
  std::string events() const {
    std::vector<std::string> words;
    for (const PathEvent& event : outcome.path) words.emplace_back(nameOf(event.kind));
    return join(words, " ");
  }

  /// "idle run jump"
  std::string states() const {
    std::vector<std::string> words;
    for (const BodySample& sample : outcome.bodies) {
      if (words.empty() || words.back() != nameOf(sample.state)) words.emplace_back(nameOf(sample.state));
    }
    return join(words, " ");
  }
};

inline const std::string flatWorld = "{}";
inline const std::string skyWorld = R"({"start": [0, 1000]})";

/// A fixed jump, with neither hold nor cut.
inline const std::string plainJump = "body.holdGravity=1 body.releaseCut=1 ";
inline const std::string exactArc = "body.integrator=exact ";

/// A word of `scriptFrom` that lasts this long.
inline std::string lasting(const std::string& word, double seconds, double fps) {
  return word + '*' + std::to_string(std::lround(seconds * fps));
}

}  // namespace feelsim::test
