// What a `world` can say beside its level, and how the commands take a game's many maps.
#include "format/level_text.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

/// Eight tiles by four, with a floor, a player on the left, and these objects.
std::string flatMap(const std::string& objects, const std::string& playerHeight = "10") {
  return R"(<map width="8" height="4" tilewidth="10" tileheight="10">
    <objectgroup name="Ground"><object y="30" width="80" height="10"/></objectgroup>
    <objectgroup name="Things"><object name="Player" y="0" width="10" height=")" +
         playerHeight + "\"/>" + objects + "</objectgroup></map>";
}

const std::string mineObject = R"(<object name="Mine" x="40" y="20" width="10" height="10"/>)";
const std::string flagObject = R"(<object name="Flag" x="70" y="20" width="10" height="10"/>)";

ReadRooms readInlineWorld(const std::string& world, const std::vector<std::string>& sets = {}) {
  const TempDir dir;
  return ReadRooms(dir.write("room.json", R"({"world": )" + world + "}"), sets);
}

TEST_CASE("solve names what got no role, and check warns of a goal without a route", "[cli][levels]") {
  const TempDir dir;
  dir.write("map.tmx", flatMap(mineObject + flagObject));
  CHECK_THAT(dir.shell("feelsim solve map.tmx --set world.goal=Flag --format json").out,
             contains(R"("ignored":["Mine"])"));
  const std::string world = R"("world": {"edges": "walls", "tiles": ["G.P#G", "#####"]})";
  dir.write("room.json", '{' + world + '}');
  const ProgramResult warned = dir.run({"check", "room.json"});
  CHECK(warned.exitCode == 0);
  CHECK_THAT(warned.err, contains("there is no route to goal at 4.5, 1"));
  dir.write("room.json", '{' + world + R"(, "expect": {"goalsMissed": 0}})");
  CHECK(dir.run({"check", "room.json"}).exitCode == 1);
}

TEST_CASE("a goal may be a place or an edge", "[cli][levels]") {
  const std::string tiles = R"({"tiles": ["P.G", "###"], "tileSize": 16)";
  CHECK(readInlineWorld(R"({"goal": [5, 0]})").level().has(Role::goal));
  const ReadRooms own = readInlineWorld(tiles + R"(, "goal": ["edge:top", [24, 24]]})");
  CHECK(own.shapes() == "G0,31:48,32 G16,16:32,32");
  CHECK(own.tiles() == "..G ###");
  const ReadRooms set = readInlineWorld(tiles + R"(, "goal": "edge:top"})", {"world.goal=edge:right"});
  CHECK(set.shapes() == "G47,0:48,32");
  CHECK(set.tiles() == "... ###");
  CHECK(readInlineWorld(tiles + "}", {"world.goal=edge:left,edge:bottom"}).shapes() == "G0,0:1,32 G0,0:48,1");
  CHECK_THROWS_WITH(readInlineWorld(tiles + R"(, "goal": "edge:rihgt"})"), contains(R"(mean "edge:right")"));
  CHECK_THROWS_WITH(readInlineWorld(tiles + R"(, "goal": "Flag"})"),
                    contains("world.goal: only a level file has names"));
  CHECK_THROWS_WITH(readInlineWorld(R"({"goal": "edge:top"})"), contains("without tiles has no edges"));

  const TempDir dir;
  const std::string map = dir.write("map.tmx", flatMap(""));
  CHECK(ReadRooms(map, {"world.goal=edge:right"}).shapes() == "G7.9375,0:8,4");
  CHECK_THAT(ReadRooms(map, {"world.goal=[70, 20]"}).messages, contains("outside the level, which ends at 8, 4"));
  CHECK(dir.shell("feelsim solve map.tmx --set world.goal=edge:right").exitCode == 0);
}

TEST_CASE("walls keep the body on the map", "[cli][levels]") {
  const TempDir dir;
  dir.write("walk.json", R"({"world": {"tiles": ["P..", "###"]}, "frames": [{"keys": ["left"], "repeat": 60}]})");
  CHECK_THAT(dir.shell("feelsim run walk.json --show path --set world.edges=walls").out, contains("59=end(0.3,1)"));
  CHECK_THAT(dir.shell("feelsim run walk.json --show path").out, contains("59=end(-"));
  CHECK_THAT(dir.shell("feelsim run walk.json --set world.edges=wall").err, contains(R"(did you mean "walls")"));
  // Over the top is the only way past the pillar.
  dir.write("room.json", R"({"world": {"tiles": ["P.#.G", "#####"], "edges": "walls"}})");
  CHECK(dir.shell("feelsim solve room.json").exitCode == 1);
  CHECK(dir.shell("feelsim solve room.json --set world.edges=open").exitCode == 0);
  CHECK(ReadRooms(dir.write("map.tmx", flatMap("")), {"world.edges=walls"}).shapes() == "#-1,0:0,4 #-1,4:9,5 #8,0:9,4");
  CHECK_THROWS_WITH(readInlineWorld(R"({"tiles": ["#"], "start": [5, 1], "edges": "walls"})"),
                    contains("outside the walls"));
}

TEST_CASE("solids beside a file add to it", "[cli][levels]") {
  const TempDir dir;
  dir.write("map.tmx", flatMap(""));
  const ReadRooms read(dir.write("room.json", R"({"world": {"file": "map.tmx", "tileSize": 10,
    "solids": [{"x": 20, "y": 20, "width": 15, "height": 5, "type": "oneWay"}]}})"));
  CHECK(read.tiles() == "........ ........ ........ ########");
  CHECK(read.shapes() == "=20,20:35,25");
}

TEST_CASE("a settings file's world lies under a scenario's own, and --config over it", "[cli][levels]") {
  const TempDir dir;
  dir.write("map.tmx", flatMap(mineObject + flagObject));
  dir.write("game.config.json",
            R"({"world": {"hazard": ["Mine", "Saw"], "goal": "Flag", "tileSize": 2, "edges": "walls"}})");
  const auto extending = [&](const std::string& world) {
    return ReadRooms(dir.write("room.json", R"({"extends": "game.config.json", "world": )" + world + "}"));
  };
  const ReadRooms shared = extending(R"({"file": "map.tmx"})");
  CHECK(shared.tiles() == "........ ........ ....X..G ########");
  CHECK(shared.shapes() == "#-2,0:0,8 #-2,8:18,10 #16,0:18,8");
  CHECK(extending(R"({"tiles": ["P", "#"]})").shapes() == "#-2,0:0,4 #-2,4:4,6 #2,0:4,4");
  CHECK(extending("{}").messages.empty());
  const ReadRooms own = extending(R"({"file": "map.tmx", "hazard": [], "edges": "open"})");
  CHECK(own.rooms[0].ignored == std::vector<std::string>{"Mine"});
  CHECK(own.shapes().empty());
  CHECK_THAT(dir.shell("feelsim plot room.json").err, contains("no role"));
  CHECK_THAT(dir.shell("feelsim plot room.json --config game.config.json").err, !contains("no role"));
  dir.write("slip.config.json", R"({"world": {"hazard": "Mines"}})");
  CHECK_THAT(dir.shell("feelsim plot map.tmx --config slip.config.json").err, contains(R"(did you mean "Mine")"));
  dir.write("bad.config.json", R"({"world": {"file": "map.tmx"}})");
  CHECK_THAT(dir.shell("feelsim plot map.tmx --config bad.config.json").err,
             startsWith("bad.config.json:1:12: world.file: a settings file holds only"));
}

TEST_CASE("solve takes a folder of maps, and a name need only be in one", "[cli][levels]") {
  const TempDir dir;
  dir.write("maps/a.tmx", flatMap(flagObject));
  dir.write("maps/more/b.tmx", flatMap(mineObject + flagObject));
  dir.write("maps/menu.json", R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "layers": [{"type": "tilelayer", "name": "Ground", "width": 1, "height": 1, "data": [1]}]})");
  dir.write("maps/set.json", R"({"tileheight": 8, "type": "tileset"})");
  const ProgramResult result = dir.shell("feelsim solve maps --set world.goal=Flag --set world.hazard=Mine");
  CHECK(result.exitCode == 0);
  CHECK_THAT(result.out, contains("a.tmx") && contains("b.tmx"));
  CHECK_THAT(result.err, contains("menu.json: warning: left out") && !contains("set.json"));
  const ProgramResult slip = dir.shell("feelsim solve maps --set world.goal=Flog");
  CHECK(slip.exitCode == 2);
  CHECK_THAT(slip.err, startsWith("--set world.goal=Flog: ") && contains(R"(mean "Flag")"));
  CHECK(dir.shell("feelsim solve maps/a.tmx --set world.goal=Flag --set world.hazard=Mine").exitCode == 2);
  CHECK_THAT(dir.shell("feelsim check maps").err, contains("no scenario found"));

  dir.write("maps/room.json", R"({"world": {"file": "a.tmx", "goal": "Flag"}})");
  const ProgramResult mixed = dir.shell("feelsim solve maps");
  CHECK_THAT(mixed.out, contains("room.json") && !contains(".tmx"));
  CHECK_THAT(mixed.err, contains("none of them names maps/menu.json or maps/more/b.tmx"));
}

TEST_CASE("pictures show what got no role", "[cli][levels]") {
  const TempDir dir;
  dir.write("map.tmx", flatMap(mineObject + flagObject));
  dir.write("walk.json", R"({"world": {"file": "map.tmx"}, "frames": [{}]})");
  for (const std::string command : {"plot map.tmx -o", "plot walk.json -o", "solve map.tmx --plot"}) {
    const std::string svg =
        dir.shell("feelsim " + command + " a.svg --set world.goal=Flag && cat a.svg && rm a.svg").out;
    CHECK_THAT(svg, contains(">Mine<") && contains(">no role<") && !contains(">Flag<"));
  }
  CHECK_THAT(dir.shell("feelsim plot map.tmx").out, contains("???") && contains("? no role"));
}

TEST_CASE("a body in pixels is warned of defaults in tiles, which the preset plain turns off", "[cli][levels]") {
  const TempDir dir;
  dir.write("jump.json", R"({"world": {}, "show": ["path"],
    "config": {"body": {"gravity": 1200, "jumpSpeed": 600, "runSpeed": 180, "width": 10, "height": 16}},
    "frames": [{}, {"keys": ["jump"]}, {"keys": ["right"], "repeat": 30}]})");
  CHECK_THAT(dir.shell("feelsim run jump.json").err,
             contains("but body.airControl has a default") && contains("--preset plain"));
  const ProgramResult plain = dir.shell("feelsim run jump.json --preset plain");
  CHECK(plain.err.empty());
  CHECK_THAT(plain.out, contains("31=end(90,"));  // Half a second at full speed.
  dir.write("room.json", R"({"world": {"tiles": ["P", "S"], "tileSize": 16},
    "config": {"preset": "plain", "dashes": 1, "body": {"gravity": 1200, "jumpSpeed": 600, "runSpeed": 180}}})");
  CHECK_THAT(dir.shell("feelsim plot room.json").err,
             contains("but body.width, body.height, body.dashSpeed and body.springSpeed have") && !contains("plain"));
  dir.write("tiles.json", R"({"world": {}, "frames": [{}]})");
  CHECK(dir.shell("feelsim run tiles.json --preset celeste-movement").err.empty());
  CHECK(dir.shell("feelsim run tiles.json --set body.runSpeed=500").err.empty());
}

TEST_CASE("a body far from the size of the level's player gets a warning", "[cli][levels]") {
  const TempDir dir;
  dir.write("map.tmx", flatMap("", "30"));
  CHECK_THAT(dir.shell("feelsim plot map.tmx").err,
             contains("the body is 0.6 by 0.9, but the level's player is 1 by 3"));
  CHECK_THAT(dir.shell("feelsim plot map.tmx --set body.height=2").err, !contains("warning"));
  CHECK_THAT(dir.shell("feelsim plot map.tmx --set body.height=9").err, contains("the level's player"));
}

TEST_CASE("a dash with a cooldown can be reached, though no frame presses it", "[cli][levels]") {
  const TempDir dir;
  dir.write("room.json", R"({"world": {"tiles": ["P.G", "###"]},
    "config": {"dashes": 1, "queue": {"actions": [{"key": "dash", "cooldown": 0.5}]}}})");
  const ProgramResult result = dir.shell("feelsim solve room.json");
  CHECK(result.exitCode == 0);
  CHECK(result.err.empty());
}

}  // namespace
}  // namespace feelsim::test
