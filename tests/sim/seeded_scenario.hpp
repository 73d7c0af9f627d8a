// Seeded scenarios that use every part of a frame. The pinned hashes are of these, so a seed's text must not change.
#pragma once

#include <string>

#include "feelsim/base/text.hpp"
#include "feelsim/format/scenario/scenario_reader.hpp"
#include "feelsim/script/run/runner.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {

struct Ingredients {
  bool world = false;
  bool sticks = false;
  bool commands = false;
  const char* integrator = "euler";
};

/// Writes a scenario as a user would, so that the hashes hold whatever the types behind the reader become.
class SeededScenario {
 public:
  SeededScenario(std::uint64_t seed, Ingredients with) : random_(seed), with_(with) {}

  std::string text() {
    std::string text = R"({"fps": )" + oneOf({"30", "60", "60", "144"});
    if (with_.world) text += R"(, "world": )" + world();
    text += R"(, "config": {)" + config();
    return text + R"(}, "frames": [)" + frames() + "]}";
  }

 private:
  std::string oneOf(std::initializer_list<const char*> texts) { return random_.pick(texts); }

  std::string world() {
    std::vector<std::string> rows{R"("################")", R"("#......P.......#")"};
    while (rows.size() < 9) {
      std::string row = "\"#";
      for (int x = 0; x < 14; ++x) row += random_.chance(84) ? "." : oneOf({"#", "#", "#", "=", "=", "/", "\\\\"});
      rows.push_back(row + "#\"");
    }
    rows.emplace_back(R"("#G../##\\....X..#")");
    rows.push_back(rows.front());
    return R"({"tiles": [)" + join(rows, ",") + R"(], "solids": [{"x": 10.2, "y": 2.1, "width": 2.5, "height": 0.7}]})";
  }

  std::string config() {
    std::string text = R"("bindings": "standard")";
    const auto set = [&](const char* name, std::initializer_list<const char*> values) {
      if (random_.chance(50)) text += ", \"" + std::string(name) + "\": \"" + oneOf(values) + '"';
    };
    set("buffer", {"0", "4f", "90ms"});
    set("coyote", {"0", "3f", "0.05"});
    set("latency", {"1", "3"});
    set("jitter", {"1", "4"});
    set("seed", {"7", "8"});
    set("airJumps", {"1", "unlimited"});
    set("wallJumps", {"1", "unlimited"});
    set("wallCoyote", {"3f"});
    set("takeoffGuard", {"0", "2f"});
    set("requireHold", {"true", "false"});
    set("boundary", {"exclusive"});
    set("clock", {"double", "exact"});
    set("socd", {"neutral", "last", "first", "forwardUp"});
    text += R"(, "queue": {"capacity": 3)";
    set("busy", {"0", "5f"});
    set("window", {"0f", "100ms"});
    text += "}";
    if (with_.commands) {
      text += R"(, "commands": [{"name": "both", "input": "punch+kick"}, {"name": "ball", "input": "2 6 punch"},
        {"name": "boom", "input": "[4]6f 6 kick"}, {"name": "dash", "input": "6 5 6"}, {"name": "let", "input": "]kick["}])";
    }
    if (!with_.world) return text;
    text += R"(, "body": {"integrator": ")" + std::string(with_.integrator) + '"';
    set("runAcceleration", {"40"});
    set("apexSpeed", {"2"});
    set("maxFallSpeed", {"9"});
    set("maxAirSpeed", {"6"});
    set("sustainTime", {"0", "5f"});
    set("releaseGravity", {"2.5"});
    set("normalLaunch", {"0", "0.5"});
    set("cornerCorrection", {"off", "0.3"});
    set("maxSlope", {"45", "50", "30"});
    return text + "}";
  }

  std::string frames() {
    std::vector<std::string> entries;
    while (entries.size() < 60) {
      std::vector<std::string> keys;
      for (const char* key : {"jump", "left", "right", "right", "down", "up", "dash", "punch", "kick"}) {
        if (random_.chance(22)) keys.push_back(inQuotes(key));
      }
      std::string entry = R"({"keys": [)" + join(keys, ",") + R"(], "repeat": )";
      entry += std::to_string(random_.between(1, 9));
      if (with_.sticks && random_.chance(60)) {
        entry += R"(, "axes": {"leftx": )" + oneOf({"-1", "-0.6", "0.17", "0.3", "0.85"}) + "}";
      }
      if (!with_.world && random_.chance(40)) entry += oneOf({R"(, "grounded": 1)", R"(, "wall": 1)"});
      if (random_.chance(20)) {
        entry += oneOf({R"(, "busy": 1)", R"(, "frozen": 1)", R"(, "paused": 1)", R"(, "facing": "left")"});
      }
      entries.push_back(entry + (random_.chance(2) ? R"(, "reset": 1})" : "}"));
    }
    return join(entries, ",");
  }

  Random random_;
  Ingredients with_;
};

inline Trial seededTrial(std::uint64_t seed, Ingredients with) {
  Warnings warnings;
  const Scenario scenario = parseScenario("seeded.json", SeededScenario(seed, with).text(), warnings);
  return makeTrial(scenario, resolveSettings(scenario.config));
}

}  // namespace feelsim::test
