#include "feelsim/format/project/starter_files.hpp"

#include "feelsim/format/scenario/schema_writer.hpp"

namespace feelsim {
namespace {

StarterFile starterScenario(const std::string& name, const std::string& description, const std::string& rest) {
  return {"scenarios/" + name + ".json",
          "{\n  \"$schema\": \"../feelsim.schema.json\",\n  \"description\": \"" + description +
              "\",\n  \"extends\": \"game.config.json\"," + rest + "}\n",
          "golden/" + name + ".txt"};
}

}  // namespace

std::vector<StarterFile> starterFiles() {
  return {
      {".gitattributes",
       "# Golden files are compared byte for byte, so Git must not change their line ends.\n"
       "golden/** text eol=lf\n"},
      {"feelsim.schema.json", scenarioSchema()},
      {"scenarios/game.config.json", R"({
  "buffer": "120ms",
  "coyote": "100ms",
  "latency": 0
}
)"},
      starterScenario("early-press", "Jump is pressed four frames before landing, and the buffer keeps it.", R"(
  "timeline": {
    "grounded": "......####",
    "jump":     "..#......."
  },
  "expect": {"jumps": 1}
)"),
      starterScenario("late-press", "Jump is pressed three frames after the last on a ledge, in coyote time.", R"(
  "timeline": {
    "grounded": "####......",
    "jump":     "......#..."
  },
  "expect": {"jumps": 1}
)"),
      starterScenario("buffer-edge", "A press 7 frames before landing fires, and one 8 frames before is lost.", R"(
  "timeline": {
    "grounded": ".......##...............##",
    "jump":     "#...............#........."
  },
  "expect": {"jumps": 1}
)"),
      starterScenario("coyote-edge", "A press 6 frames after the last on the ground fires, and one 7 after is lost.",
                      R"(
  "timeline": {
    "grounded": "#..............#................",
    "jump":     "......#...............#........."
  },
  "expect": {"jumps": 1}
)"),
      starterScenario("no-second-jump", "A jump spends the coyote time, so a second press in the air is lost.", R"(
  "timeline": {
    "grounded": "##........",
    "jump":     ".#..#....."
  },
  "expect": {"jumps": 1}
)"),
  };
}

}  // namespace feelsim
