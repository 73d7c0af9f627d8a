#include "feelsim/base/limits.hpp"
#include "feelsim/format/project/scenario_search.hpp"
#include "format/level_text.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

/// Rows have a space between them. 1 is dirt, 2 a ladder, 3 water and 4 has no name.
std::string intGrid(const std::string& rows, int grid = 8, const std::string& more = "") {
  std::vector<std::string> values;
  for (const char c : rows) {
    if (c != ' ') values.emplace_back(1, c == '.' ? '0' : c);
  }
  const std::size_t columns = split(rows, " ").front().size();
  return R"({"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": )" +
         std::to_string(grid) + R"(, "__cWid": )" + std::to_string(columns) + R"(, "__cHei": )" +
         std::to_string(values.size() / columns) + more + R"(, "intGridCsv": [)" + join(values, ",") + "]}";
}

std::string entityAt(const std::string& name, const std::string& place) {
  return R"(, {"__identifier": "Things", "__type": "Entities", "entityInstances": [{"__identifier": ")" + name +
         R"(", "width": 8, "height": 8, )" + place + "}]}";
}

/// Four tiles each way, at a place that is given in tiles.
std::string ldtkLevel(const std::string& name, int x, int y, const std::string& layers, int depth = 0) {
  return R"({"identifier": ")" + name + R"(", "pxWid": 32, "pxHei": 32, "worldX": )" + std::to_string(x * 8) +
         R"(, "worldY": )" + std::to_string(y * 8) + R"(, "worldDepth": )" + std::to_string(depth) +
         R"(, "layerInstances": [)" + layers + "]}";
}

std::string ldtkProject(const std::vector<std::string>& levels, const std::string& more = "") {
  return R"({"defaultGridSize": 8, "defs": {"layers": [{"uid": 1, "type": "IntGrid", "gridSize": 8, "intGridValues": [
    {"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": "water"},
    {"value": 4, "identifier": null}]}]}, "levels": [)" +
         join(levels, ",") + "]" + more + "}";
}

const std::string flatGrid = intGrid(".... .... .... 1111");

TEST_CASE("a value's role beats its layer's, and each layer has its own grid", "[format]") {
  const TempDir dir;
  const std::string layers = intGrid(".... .2.. .233 1114") + "," +
                             intGrid("11", 4, R"(, "__pxTotalOffsetX": 2, "__pxTotalOffsetY": 4)") +
                             entityAt("Player", R"("px": [4, 24], "__pivot": [0.5, 1])") +
                             entityAt("Chest", R"("px": [24, 0], "__pivot": [0, 0])");
  const std::string path = dir.write("game.ldtk", ldtkProject({ldtkLevel("Cave", 0, 0, layers)}));
  const ReadRooms read(path);
  CHECK(read.rooms.at(0).levelName == "Cave");
  CHECK(read.tiles() == ".... .H.. .H.. ####");
  CHECK(read.shapes() == "#0.25,3:1.25,3.5");
  CHECK(read.start() == "0.5,1");
  CHECK_THAT(read.messages, contains(R"(guessed solid "Collisions"; ladder "ladder"; start "Player"; empty "water")"));
  CHECK(join(read.rooms[0].ignored, " ") == "Chest water");
  CHECK(ReadRooms(path, {"world.solid=dirt,water", "world.spring=4", "world.goal=chest", "world.ladder="}).tiles() ==
        "...G .... ..## ###S");
}

TEST_CASE("solve follows a world from its start through the doorways to its goal", "[cli][solve]") {
  const auto [middle, verdict] = GENERATE(table<std::string, std::string>(
      {{"1111 .... .... 1111", R"("journey":{"verdict":"solved","levels":["A","B","C"]})"},
       {"1111 .1.. .1.. 1111", R"("journey":{"verdict":"noRoute","levels":["A","B"]})"}}));
  const TempDir dir;
  const std::string start = entityAt("Player", R"("px": [4, 24], "__pivot": [0.5, 1])");
  const std::string exit = entityAt("Exit", R"("px": [24, 16], "__pivot": [0, 0])");
  dir.write("game.ldtk", ldtkProject({ldtkLevel("A", 0, 0, flatGrid + start), ldtkLevel("B", 4, 0, intGrid(middle)),
                                      ldtkLevel("C", 8, 0, flatGrid + exit)}));
  const ProgramResult result = dir.run({"solve", "game.ldtk", "--effort", "quick", "--format", "json"});
  CAPTURE(result.err);
  CHECK_THAT(result.out, contains(verdict));
}

TEST_CASE("tiles that rules made count towards no limit", "[format]") {
  std::string tiles = R"(, "autoLayerTiles": [0)";
  for (std::size_t i = 0; i < limits::jsonValues; ++i) tiles += ",0";
  const TempDir dir;
  const std::string project = ldtkProject({ldtkLevel("A", 0, 0, intGrid(".... .... .... 1..1", 8, tiles + "]"))});
  CHECK(ReadRooms(dir.write("game.ldtk", project)).tiles() == ".... .... .... #..#");
}

TEST_CASE("levels may be in several worlds and in files of their own", "[format]") {
  const TempDir dir;
  const std::string apart =
      R"({"identifier": "A", "pxWid": 32, "pxHei": 32, "worldX": 32, "layerInstances": null, "externalRelPath": "game/A.ldtkl"})";
  const std::string path =
      dir.write("game.ldtk",
                ldtkProject({}, R"(, "worlds": [{"identifier": "Day", "levels": [)" + ldtkLevel("A", 0, 0, flatGrid) +
                                    R"(]}, {"identifier": "Night", "levels": [)" + apart + "]}]"));
  CHECK_THROWS_WITH(ReadRooms(path), contains("worlds[1].levels[0].externalRelPath: there is no level file"));
  dir.write("game/A.ldtkl", ldtkLevel("A", 4, 0, intGrid(".... .... ...1 1111")));
  const ReadRooms read(path);
  REQUIRE(read.rooms.size() == 2);
  CHECK(read.rooms[1].levelName == "Night/A");
  CHECK(read.tiles(1) == ".... .... ...# ####");
  CHECK(read.doorways(0).empty());
  CHECK(ReadRooms(path, {"world.level=night/a"}).tiles() == read.tiles(1));
  CHECK_THROWS_WITH(ReadRooms(path, {"world.level=Dusk"}), contains("no level \"Dusk\""));
}

TEST_CASE("doorways are open on both sides of a border", "[format]") {
  const TempDir dir;
  const std::vector<std::string> levels{
      ldtkLevel("Hall", 0, 0, intGrid("1..1 .... .... 11.1")),
      ldtkLevel("Cave", 4, 1,
                intGrid("1... .... .... 1111") + entityAt("Player", R"("px": [16, 24], "__pivot": [0.5, 1])")),
      ldtkLevel("Sky", 0, -4, intGrid(".... .... .... ....")),
      ldtkLevel("Pit", 1, 4, intGrid("1.11 .... .... 1111") + entityAt("Exit", R"("px": [24, 16], "__pivot": [0, 0])")),
      ldtkLevel("Behind", -4, 0, flatGrid, 1)};
  const ReadRooms read(dir.write("game.ldtk", ldtkProject(levels)));
  CHECK(read.doorways(0) ==
        "right to Cave 3.95,1:4,2 at 3.5,1\ntop to Sky 1,3.95:3,4 at 2,2\nbottom to Pit 2,0:3,0.05 at 1.5,1\n");
  CHECK_FALSE(read.level(0).hasOwnStart());
  CHECK(read.start(0) == "3.5,1");
  CHECK(read.doorways(1) == "left to Hall 0,2:0.05,3 at 0.5,2\n");
  CHECK(read.level(1).hasOwnStart());
  CHECK(read.start(1) == "2,1");
  CHECK_THAT(read.rooms[2].noStart, contains("\"Sky\" has no start"));
  CHECK(read.doorways(3) == "top to Hall 1,3.95:2,4 at 1.5,2\n");
  CHECK(read.start(3) == "1.5,2");
  CHECK_THAT(read.rooms[4].noStart, contains("\"Behind\" has no start"));
  CHECK(ReadRooms(dir.write("row.ldtk", ldtkProject(levels, R"(, "worldLayout": "LinearHorizontal")")))
            .doorways(0)
            .empty());
}

TEST_CASE("several doorways to one level are numbered, and a ladder is a way up", "[format]") {
  const TempDir dir;
  const ReadRooms read(dir.write("game.ldtk", ldtkProject({ldtkLevel("Up", 0, 0, intGrid("1.1. 1.1. 121. 121.")),
                                                           ldtkLevel("Down", 0, 4, flatGrid)})));
  CHECK(read.doorways(1) == "top to Up 1 1,3.95:2,4 at 1.5,2\ntop to Up 2 3,3.95:4,4 at 3.5,2\n");
  CHECK_THAT(read.doorways(0), startsWith("bottom to Down 1 1,0:2,0.05 at 1.5,2\n"));
}

TEST_CASE("a scenario names a level file and a recording", "[format]") {
  const TempDir dir;
  const std::string start = entityAt("Player", R"("px": [4, 24], "__pivot": [0.5, 1])");
  dir.write("levels/game.ldtk", ldtkProject({ldtkLevel("A", 0, 0, flatGrid + start), ldtkLevel("B", 9, 0, flatGrid)}));
  CHECK(ReadRooms(dir.write("rooms.json", R"({"world": {"file": "levels/game.ldtk"}})")).rooms.size() == 2);
  dir.write("still.csv", "keys,repeat\nup,3\n");
  dir.write("play.json",
            R"({"world": {"file": "levels/game.ldtk"}, "frames": "still.csv", "fps": 60, "show": ["path"]})");
  const auto play = [&](const std::string& options) { return dir.shell("feelsim run play.json " + options); };
  CHECK_THAT(play("").err, contains("choose one with \"level\": A or B"));
  CHECK_THAT(play("--set world.level=A").out, contains("2=end(0.5,1)"));
  CHECK(play("--set world.level=A").err == "levels/game.ldtk: guessed solid \"Collisions\"; start \"Player\"\n");
  CHECK_THAT(play("--set world.level=B").err, contains("\"B\" has no start"));
  dir.write("still.csv", "keys,grounded,wall,repeat\nup,1,left,3\n");
  CHECK_THAT(play("--set world.level=B --set world.tileSize=2 --set 'world.start=[3,2]'").out, contains("2=end(3,2)"));
  CHECK_THAT(dir.run({"run", "levels/game.ldtk"}).err, contains("give it to `feelsim solve` or `feelsim plot`"));
  CHECK_THAT(dir.run({"run", "-", "--set", "world.solid=a"}, "[{}]").err,
             contains("only for levels from Tiled or LDtk"));
}

TEST_CASE("an LDtk layer with parallax is scenery", "[format]") {
  const TempDir dir;
  const auto tilesWith = [&](const std::string& parallax) {
    std::string far = intGrid(".... 11.. .... ....");
    far.replace(far.find("Uid\": 1"), 7, "Uid\": 2");
    std::string project = ldtkProject({ldtkLevel("A", 0, 0, flatGrid + "," + far)});
    project.insert(project.find('[') + 1, R"({"uid": 2, "type": "IntGrid", )" + parallax + "}, ");
    return ReadRooms(dir.write("game.ldtk", project)).tiles();
  };
  CHECK(tilesWith(R"("parallaxFactorX": 0, "parallaxFactorY": 0)") == ".... ##.. .... ####");
  CHECK(tilesWith(R"("parallaxFactorX": 0.5)") == ".... .... .... ####");
  CHECK(tilesWith(R"("parallaxFactorY": -0.2)") == ".... .... .... ####");
}

TEST_CASE("an entity goes by its numbers and by each item of its arrays", "[format]") {
  const TempDir dir;
  const std::string thing = entityAt("Thing", R"("px": [0, 0], "__pivot": [0, 0], "fieldInstances": [
    {"__identifier": "damage", "__value": 3}, {"__identifier": "kinds", "__value": ["Hot", null, "Wet"]}])");
  const std::string path = dir.write("game.ldtk", ldtkProject({ldtkLevel("A", 0, 0, flatGrid + thing)}));
  CHECK(ReadRooms(path, {"world.hazard=damage=3"}).tiles() == "X... .... .... ####");
  CHECK(ReadRooms(path, {"world.hazard=kinds=Wet"}).tiles() == "X... .... .... ####");
}

TEST_CASE("a goal of two numbers stays a list of values in a file that has both", "[format]") {
  const TempDir dir;
  const std::string path = dir.write("game.ldtk", ldtkProject({ldtkLevel("A", 0, 0, intGrid("3..4 .... .... 1111"))}));
  const ReadRooms values(path, {"world.goal=[3, 4]"});
  CHECK(values.tiles() == "G..G .... .... ####");
  CHECK(values.shapes().empty());
  CHECK_THAT(values.messages, contains("for a place, write [[3, 4]]"));
  CHECK(ReadRooms(path, {"world.goal=[[3, 4]]"}).shapes() == "G2.5,3.5:3.5,4.5");
  CHECK(ReadRooms(path, {"world.goal=[3, 2]"}).shapes() == "G2.5,1.5:3.5,2.5");
}

TEST_CASE("a project from before LDtk 0.8 is told to be saved again", "[format]") {
  const TempDir dir;
  const std::string level = ldtkLevel("A", 0, 0, flatGrid + entityAt("Player", R"("px": [4, 24])"));
  const auto read = [&](const std::string& version) {
    return ReadRooms(dir.write("game.ldtk", ldtkProject({level}, R"(, "jsonVersion": ")" + version + "\"")));
  };
  CHECK_THROWS_WITH(read("0.6.2"), contains("jsonVersion: the project was saved by LDtk 0.6.2"));
  CHECK_THROWS_WITH(read("0.10.0"), contains("__pivot"));
}

TEST_CASE("a search of a folder skips the files of level editors", "[format]") {
  const TempDir dir;
  dir.write("map.json", R"({"height": 1, "layers": [{"name": "\"frames\": ", "frames": 1}], "tileheight": 8})");
  dir.write("set.json", R"({"columns": 1, "tiledversion": "1.9.0", "type": "tileset"})");
  dir.write("coin.json", R"(/*/ "{ **/ {"object": {"type": "coin"}, // "}
"type": "template"})");
  dir.write("game.ldtk", ldtkProject({}));
  const std::string scenario = dir.write("real.json", R"({"title": "tilesets", "frames": [{}]})");
  CHECK(withFoldersSearched({dir.path().string()}) == std::vector{scenario});
  CHECK(findScenarios({dir.path().string()}).scenarios.size() == 1);
}

}  // namespace
}  // namespace feelsim::test
