// No output costs the user a file that the command reads, or a file of another kind.
#include <map>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

std::map<std::string, std::string> filesThatReachOneAnother() {
  return {{"room.json", R"({"extends": "hero.config.json", "world": {"file": "map.json"}})"},
          {"hero.config.json", R"({"coyote": "5f"})"},
          {"map.json", R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16,
             "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "tiles.json"}],
             "layers": [{"type": "tilelayer", "name": "solid", "width": 3, "height": 2, "data": [0, 0, 0, 1, 1, 1]},
               {"type": "objectgroup", "name": "things", "objects": [{"name": "player", "x": 8, "y": 16, "point": true},
                 {"name": "goal", "x": 32, "y": 0, "width": 16, "height": 16}]}]})"},
          {"tiles.json", R"({"type": "tileset", "tilewidth": 16, "tileheight": 16, "tilecount": 1})"},
          {"other-room.json", R"({"title": "Route: by hand", "world": {"tiles": ["PG", "##"]}})"},
          {"broken.json", R"({"frames": [{"jump": true},]})"},
          {"play.json", R"({"extends": "hero.config.json", "frames": "play.csv"})"},
          {"play.csv", "t,grounded,jump\n0,0,1\n0.016,1,0\n"}};
}

TEST_CASE("an output never replaces an input or a file of another kind", "[cli]") {
  const auto [line, says] = GENERATE(table<std::string, std::string>(
      {{"feelsim solve room.json -o map.json", "being read"},
       {"feelsim solve room.json -o tiles.json", "being read"},
       {"feelsim solve room.json -o hero.config.json", "being read"},
       {"ln -s map.json link.svg; feelsim solve room.json --plot link.svg", "being read"},
       {"ln -s tiles.json link.svg; feelsim plot room.json -o link.svg", "being read"},
       {"ln -s play.csv link.html; feelsim play play.json -o link.html", "being read"},
       {"ln -s hero.config.json link.svg; feelsim audit --effort quick --config hero.config.json --plot link.svg",
        "being read"},
       {"ln -s play.csv link.xml; feelsim check play.json --junit link.xml", "being read"},
       {"feelsim sweep play.json --vary buffer=0f,1f -o play.csv", "being read"},
       {"mkdir a; feelsim sweep play.json --vary buffer=0f,1f -o a/../hero.config.json", "being read"},
       {"feelsim sweep - --vary buffer=0f,1f -o play.csv < play.csv", "being read"},
       {"feelsim tune play.json -o hero.config.json", "being read"},
       {"feelsim solve other-room.json -o map.json", "not a route"},
       {"feelsim solve room.json -o other-room.json", "not a route"},
       {"feelsim solve room.json -o broken.json", "not a route"},
       {"ln -s play.json room-route.json; feelsim solve room.json -o .", "not a route"},
       {"feelsim tune play.csv -o map.json", "cannot be read as settings"},
       {"feelsim tune play.csv -o room.json", "cannot be read as settings"},
       {"feelsim tune play.csv -o broken.json", "cannot be read as settings"}}));
  CAPTURE(line);
  const TempDir dir;
  for (const auto& [name, text] : filesThatReachOneAnother()) dir.write(name, text);
  const ProgramResult result = dir.shell(line);
  CHECK(result.exitCode == 2);
  CHECK_THAT(result.err, contains(says));
  for (const auto& [name, text] : filesThatReachOneAnother()) CHECK(dir.read(name) == text);
}

TEST_CASE("an output replaces an empty file, and its own earlier self", "[cli]") {
  const std::string line = GENERATE("solve room.json", "tune play.csv", "sweep play.json --vary buffer=0f,1f");
  CAPTURE(line);
  const TempDir dir;
  for (const auto& [name, text] : filesThatReachOneAnother()) dir.write(name, text);
  dir.write("out.json", "");
  REQUIRE(dir.shell("feelsim " + line + " -o out.json --set latency=1").exitCode == 0);
  const std::string first = dir.read("out.json");
  REQUIRE(dir.shell("feelsim " + line + " -o out.json --set latency=2").exitCode == 0);
  CHECK(dir.read("out.json") != first);
}

}  // namespace
}  // namespace feelsim::test
