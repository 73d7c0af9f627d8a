#include "format/level_text.hpp"
#include "support/catch.hpp"

namespace feelsim::test {
namespace {

/// Three tiles by two, of ten pixels each.
std::string tmx(const std::string& content, const std::string& attributes = "") {
  return R"(<map width="3" height="2" tilewidth="10" tileheight="10" )" + attributes + ">\n" + content + "</map>";
}

std::string tileLayer(const std::string& name, const std::string& data,
                      const std::string& format = R"(encoding="csv")") {
  return "<layer name=\"" + name + R"(" width="3" height="2"><data )" + format + ">" + data + "</data></layer>";
}

std::string objectLayer(const std::string& name, const std::string& objects) {
  return "<objectgroup name=\"" + name + "\">" + objects + "</objectgroup>";
}

std::string tilesetOf(const std::string& tiles) {
  return R"(<tileset firstgid="1" tilewidth="10" tileheight="10">)" + tiles + "</tileset>";
}

ReadRooms readMap(const std::string& text, const std::vector<std::string>& sets = {}) {
  const TempDir dir;
  return ReadRooms(dir.write("map.tmx", text), sets);
}

TEST_CASE("every encoding of tiles gives the same level, in both syntaxes", "[format]") {
  const std::vector<std::pair<std::string, std::string>> packed{
      {"", "AAAAAAAAAAABAACAAQAAAAEAAAABAAAA"},
      {"zlib", "eJxjYIAARgaGBkYIDcYABsAAhQ=="},
      {"gzip", "H4sIAAAAAAACA2NggABGBoYGRggNxgAyVXBCGAAAAA=="},
      {"zstd", "KLUv/QRofQAAgsECBvA5/8coU+ec5j8ALOlvvQ=="}};
  const auto json = [](const std::string& data) {
    return R"({"height": 2, "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, )" + data +
           R"(}], "tileheight": 10, "tilewidth": 10, "width": 3})";
  };
  const auto packedJson = [&](const std::string& how, const std::string& data) {
    return json(R"("encoding": "base64", "compression": ")" + how + R"(", "data": ")" + data + "\"");
  };
  const TempDir dir;
  for (const auto& [how, data] : packed) {
    CHECK(readMap(tmx(tileLayer("Ground", "\n " + data + "\n", R"(encoding="base64" compression=")" + how + "\"")))
              .tiles() == "..# ###");
    CHECK(ReadRooms(dir.write("map.json", packedJson(how, data))).tiles() == "..# ###");
  }
  CHECK(ReadRooms(dir.write("map.TMJ", json(R"("data": [0, 0, 2147483649, 1, 1, 1])"))).tiles() == "..# ###");
  CHECK(readMap(tmx(tileLayer("Ground", "\r\n0,0,1,\r\n1,1,1\r\n"))).tiles() == "..# ###");
  CHECK(readMap(tmx(tileLayer("Ground", R"(<tile/><tile/><tile gid="1"/><tile gid="1"/><tile/><tile gid="1"/>)", "")))
            .tiles() == "..# #.#");
}

TEST_CASE("an infinite map ends at its outermost tiles, and groups add their offsets", "[format]") {
  const std::string chunks =
      R"(<chunk x="-2" y="-2" width="2" height="2">0,1,0,0</chunk><chunk x="0" y="0" width="2" height="1">1,0</chunk>)";
  const std::string groups = R"(<group name="Spikes" offsetx="10"><group offsety="-5"><objectgroup offsetx="-15">
    <object x="0" y="0" width="10" height="5"/></objectgroup></group></group>)";
  const ReadRooms read = readMap(tmx(tileLayer("Ground", chunks) + groups, R"(infinite="1")"));
  CHECK(read.tiles() == "#. .. .#");
  CHECK(read.shapes() == "X0.5,1:1.5,1.5");
}

TEST_CASE("flips turn a tile's collision shapes", "[format]") {
  const std::string tiles = tilesetOf(R"(
    <tile id="0"><objectgroup><object x="0" y="10"><polygon points="0,0 10,-10 10,0"/></object></objectgroup></tile>
    <tile id="1"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile>)");
  CHECK(readMap(tmx(tiles + tileLayer("Any", "0,0,0,1,2147483649,536870913"))).tiles() == "... /\\/");
  const auto shapeWith = [&](std::uint32_t flips) {
    return readMap(tmx(tiles + tileLayer("Any", "0,0,0," + std::to_string(flips << 28U | 2U) + ",0,0"))).shapes();
  };
  CHECK(shapeWith(0b0001) == "#0,0.8:0.4,1");
  CHECK(shapeWith(0b1000) == "#0.6,0.8:1,1");
  CHECK(shapeWith(0b0100) == "#0,0:0.4,0.2");
  CHECK(shapeWith(0b0010) == "#0,0.6:0.2,1");
  CHECK(shapeWith(0b1010) == "#0.8,0.6:1,1");
}

TEST_CASE("objects are cut into boxes and slopes", "[format]") {
  const std::string hill = R"(<object x="0" y="20"><polygon points="0,0 0,-5 20,-15 25,0"/></object>)";
  CHECK(readMap(tmx(objectLayer("Solid", hill))).shapes() == "#0,0:2,0.5 /0,0.5:2,1.5 \\2,0:2.5,1.5");
  CHECK(readMap(tmx(objectLayer("Solid", hill)), {"world.tileSize=2"}).shapes() == "#0,0:4,1 /0,1:4,3 \\4,0:5,3");
  CHECK(readMap(tmx(objectLayer("Solid", R"(<object x="10" y="0" width="20" height="10" rotation="90"/>)"))).tiles() ==
        "#.. #..");
  CHECK(
      readMap(tmx(objectLayer("One-way", R"(<object x="5" y="10"><polyline points="0,0 10,0"/></object>)"))).shapes() ==
      "=0.5,0.875:1.5,1");
}

TEST_CASE("a ladder in parts has one platform", "[format]") {
  const std::string ground = tileLayer("Ground", "0,0,0,1,0,0");
  CHECK(readMap(tmx(ground + tileLayer("Ladders", "1,0,0,1,0,0"))).shapes() == "=0,0:1,2 H0,0:1,2");
}

TEST_CASE("what cannot be represented is named", "[format]") {
  const ReadRooms read = readMap(tmx(objectLayer("Solid", R"(<object id="1" width="5" height="5"><ellipse/></object>
    <object id="2" width="5" height="5" rotation="30"/> <object id="3"><polyline points="0,0 5,5"/></object>
    <object id="4" x="20"><polygon points="0,0 5,0 5,5"/></object> <object id="5"><polygon points="0,0 9,9 9,0 0,9"/></object>)")));
  CHECK(read.shapes() == "#0,1.5:0.5,2 #2,1.5:2.5,2");
  CHECK_THAT(read.messages, contains("box around it: object 1 in \"Solid\"") &&
                                contains("right angles is left out: object 2") &&
                                contains("polyline is left out: object 3") && contains("lowest point: object 4") &&
                                contains("crosses itself is left out: object 5"));
  CHECK_THROWS_WITH(readMap(tmx("", R"(orientation="isometric")")),
                    contains("map.tmx:1:1: orientation: the map is \"isometric\""));
}

TEST_CASE("templates and tilesets may be files of either syntax", "[format]") {
  const TempDir dir;
  dir.write("sets/things.tsj",
            R"({"type": "tileset", "tilewidth": 10, "tileheight": 10, "tiles": [{"id": 2, "class": "Spike",
    "objectgroup": {"objects": [{"x": 0, "y": 5, "width": 5, "height": 5}]}}]})");
  dir.write(
      "sets/spike.tx",
      R"(<template><tileset firstgid="5" source="things.tsj"/><object gid="7" width="20" height="10"/></template>)");
  dir.write("hero.tj", R"({"type": "template", "object": {"name": "hero", "width": 4, "height": 8}})");
  const std::string objects =
      R"(<object template="sets/spike.tx" x="10" y="10"/><object template="hero.tj" x="3" y="4"/>
    <object template="sets/spike.tx" x="0" y="5" width="10"/>)";
  const ReadRooms read(dir.write("map.tmx", tmx(tileLayer("Ground", "0,0,0,1,1,1") + objectLayer("Things", objects))));
  CHECK(read.shapes() == "X0,1.5:0.5,2 X1,1:2,1.5");
  CHECK(read.start() == "0.5,1");  // Lifted from 0.8.
}

TEST_CASE("roles are guessed, shown and overruled", "[format]") {
  const std::string collides = R"(<property name="collides" type="bool" value="true"/>)";
  const std::string map =
      tmx(tilesetOf(R"(<tile id="0"><properties>)" + collides + R"(</properties></tile><tile id="1"><properties>)" +
                    collides + R"(<property name="isSpike" type="bool" value="true"/></properties></tile>)") +
          tileLayer("Background", "1,0,0,0,0,0") + tileLayer("Ground", "0,0,0,1,2,3") +
          objectLayer("Walls", R"(<object x="20" width="10" height="10"/>)"));
  CHECK(readMap(map).tiles() == "..# #X.");
  CHECK_THAT(readMap(map).messages,
             contains(R"(map.tmx: guessed solid "Walls", "collides"; hazard "isSpike"; empty "Background")"));
  CHECK(readMap(map, {"world.hazard=[]"}).tiles() == "..# ##.");
  CHECK(readMap(map, {"world.solid=GROUND", "world.goal=walls, background"}).tiles() == "G.G #X#");
  CHECK(readMap(map, {"world.start=[0.5, 1]"}).rooms[0].noStart.empty());
  CHECK_THAT(readMap(map, {"world.start=[0.5, 0.2]"}).rooms[0].noStart, contains("starts inside a solid"));
  CHECK_THAT(readMap(map).rooms[0].noStart, contains("no start") && contains(R"("Background", "Ground", "Walls")"));
  CHECK_FALSE(readMap(map).level().hasOwnStart());
  CHECK_THROWS_WITH(readMap(map, {"world.solid=Grond"}),
                    startsWith("--set world.solid=Grond: ") && contains("mean \"Ground\""));
  CHECK_THROWS_WITH(readMap(tmx(tileLayer("Boden", "0,0,0,1,1,1"))),
                    contains("world.solid=") && contains("has \"Boden\""));
}

TEST_CASE("a tile without shapes is the box that Tiled draws it in", "[format]") {
  const auto read = [](const std::string& attributes, const std::string& content = "", const std::string& gid = "1") {
    return readMap(tmx(R"(<tileset firstgid="1" )" + attributes + ">" + content + "</tileset>" +
                       tileLayer("Ground", "0,0,0," + gid + ",0,0")));
  };
  const std::string usual = R"(tilewidth="10" tileheight="10")";
  CHECK(read(R"(tilewidth="30" tileheight="20")").tiles() == "### ###");
  CHECK(read(R"(tilewidth="20" tileheight="10")", "", "536870913").tiles() == "#.. #..");
  CHECK(read(R"(tilewidth="5" tileheight="5")").shapes() == "#0,0:0.5,0.5");
  CHECK(read(R"(tilewidth="20" tileheight="20" tilerendersize="grid")").tiles() == "... #..");
  CHECK(read(usual, R"(<tile id="0"><image width="20" height="10"/></tile>)").tiles() == "... ##.");
  CHECK(read(usual, R"(<tileoffset x="10" y="-5"/>)").shapes() == "#1,0.5:2,1.5");
}

/// A floor, under one tile with these properties.
ReadRooms readWithProperties(const std::string& properties, const std::vector<std::string>& sets = {}) {
  return readMap(tmx(tilesetOf(R"(<tile id="1"><properties>)" + properties + "</properties></tile>") +
                     tileLayer("Ground", "0,2,0,1,1,1")),
                 sets);
}

TEST_CASE("every type of property names its tile", "[format]") {
  const std::string member = R"(<property name="physics" type="class"><properties>
    <property name="oneWay" type="bool" value="true"/></properties></property>)";
  CHECK(readWithProperties(member).tiles() == ".=. ###");
  CHECK(readWithProperties(member, {"world.hazard=physics.oneWay"}).tiles() == ".X. ###");
  CHECK(readWithProperties(R"(<property name="collides" type="int" value="0"/>)").tiles() == "... ###");
  CHECK(readWithProperties(R"(<property name="lethal" type="int" value="1"/>)").tiles() == ".X. ###");
  CHECK(readWithProperties(R"(<property name="lethal" type="object" value="1"/>)").tiles() == ".#. ###");
  CHECK(readWithProperties(R"(<property name="lethal" type="int" propertytype="Kind" value="1"/>)").tiles() ==
        ".#. ###");
  CHECK(readWithProperties(R"(<property name="heat" type="float" value="2.5"/>)", {"world.hazard=heat=2.5"}).tiles() ==
        ".X. ###");
  for (const std::string kinds :
       {R"(<property name="kind" propertytype="Kind" value="Animated,Hazard"/>)",
        R"(<property name="kind" type="list"><item value="Animated"/><item value="Hazard"/></property>)"}) {
    CHECK(readWithProperties(kinds).tiles() == ".#. ###");
    CHECK_THAT(readWithProperties(kinds).messages, contains("if it is not, add --set world.hazard=kind=Hazard"));
    CHECK(readWithProperties(kinds, {"world.hazard=kind=Hazard"}).tiles() == ".X. ###");
  }
}

TEST_CASE("JSON's classes and lists give the same names as XML's", "[format]") {
  const TempDir dir;
  const std::string path = dir.write("map.tmj", R"({"width": 2, "height": 1, "tilewidth": 10, "tileheight": 10,
    "layers": [{"type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [1, 2]}],
    "tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "properties": [
      {"name": "physics", "type": "class", "value": {"top": {"oneWay": true}, "kind": "Hot,Wet", "damage": 2}},
      {"name": "tags", "type": "list", "value": [{"type": "string", "value": "sharp"}]}]}]}]})");
  CHECK(ReadRooms(path).tiles() == "#=");
  for (const std::string name : {"top.oneWay", "kind=Wet", "physics.damage=2", "tags=sharp"})
    CHECK(ReadRooms(path, {"world.hazard=" + name}).tiles() == "#X");
}

TEST_CASE("a shape that floats in its tile is no wall, and other shapes beside named ground get a warning",
          "[format]") {
  const std::string tiles = tilesetOf(R"(
    <tile id="1"><objectgroup><object x="2" y="2" width="6" height="6"/></objectgroup></tile>
    <tile id="2"><objectgroup><object width="10" height="10"/></objectgroup></tile>)");
  const std::string ground = tiles + tileLayer("Platforms", "0,0,0,1,1,1");
  const std::string coins = tmx(ground + tileLayer("Coins", "0,2,0,0,0,0"));
  CHECK(readMap(coins).shapes().empty());
  CHECK(readMap(coins).rooms[0].ignored == std::vector<std::string>{"Coins"});
  CHECK(readMap(coins, {"world.solid=Platforms,collision shapes"}).shapes() == "#1.2,1.2:1.8,1.8");
  const ReadRooms crates = readMap(tmx(ground + tileLayer("Crates", "0,3,0,0,0,0")));
  CHECK(crates.tiles() == ".#. ###");
  CHECK_THAT(crates.messages,
             contains(R"("Crates" are solid only because)") && contains("--set world.solid=Platforms"));
}

TEST_CASE("level and upright stretches of a polyline are thin boxes", "[format]") {
  const auto shapesOf = [](const std::string& name, const std::string& points) {
    return readMap(tmx(tileLayer("Ground", "0,0,0,1,1,1") +
                       objectLayer("Things", R"(<object name=")" + name + R"(" x="5" y="5"><polyline points=")" +
                                                 points + R"("/></object>)")))
        .shapes();
  };
  CHECK(shapesOf("platform", "0,0 10,0") == "#0.5,1.375:1.5,1.5");
  CHECK(shapesOf("wall", "0,0 10,0 10,5") == "#0.5,1.375:1.5,1.5 #1.4375,1:1.5625,1.5");
  CHECK(shapesOf("lava", "0,0 10,0") == "X0.5,1.4375:1.5,1.5625");
}

TEST_CASE("a tile can be named by its id, in one tileset or in all", "[format]") {
  const std::string map = tmx(R"(<tileset firstgid="1" name="rock"/><tileset firstgid="11" name="ice"/>)" +
                              tileLayer("Ground", "0,0,0,1,3,13"));
  CHECK(readMap(map, {"world.hazard=tile:ice:2"}).tiles() == "... ##X");
  CHECK(readMap(map, {"world.hazard=tile:0"}).tiles() == "... X##");
  const ReadRooms both = readMap(map, {"world.hazard=tile:2"});
  CHECK(both.tiles() == "... #XX");
  CHECK_THAT(both.messages, contains(R"(choose with "tile:ice:2" or "tile:rock:2")"));
  CHECK_THROWS_WITH(readMap(map, {"world.hazard=tile:7"}), contains(R"(does not use "tile:7")"));
}

TEST_CASE("what got no role is named, with the option that gives it one", "[format]") {
  const std::string map = tmx(
      tilesetOf(R"(<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>)") +
      tileLayer("Background", "2,2,2,2,2,2") + tileLayer("Main", "2,2,0,1,1,1") +
      objectLayer("Moving Platforms", R"(<object x="20" width="10" height="5"/>)") +
      objectLayer("Things", R"(<object name="first" type="Mine"/><object name="Spikes" width="5" height="5"/>)"));
  const ReadRooms read = readMap(map);
  CHECK(join(read.rooms[0].ignored, ",") == "Moving Platforms,Mine,tile:1,Background");
  CHECK_THAT(read.messages, contains(R"(no role for "Moving Platforms", "Mine", "tile:1" and "Background")") &&
                                endsWith("--set 'world.goal=Moving Platforms'"));
  const std::vector<Box>& row = read.level().ignored().at(2).boxes;
  REQUIRE(row.size() == 1);
  CHECK(pointText({row[0].left, row[0].bottom}) + " " + pointText({row[0].right, row[0].top}) == "0,1 2,2");
  // The option keeps the guessed hazard, which naming another would turn off.
  CHECK_THAT(readMap(map, {"world.goal=Moving Platforms"}).messages, endsWith("--set world.hazard=Spikes,Mine"));
}

TEST_CASE("ground tiles that gave way to a collision layer are offered as solid", "[format]") {
  const std::string map =
      tmx(tileLayer("Ground", "0,0,0,1,1,1") + objectLayer("Collisions", R"(<object width="10" height="10"/>)"));
  CHECK_THAT(readMap(map).messages, endsWith("--set world.solid=Collisions,Ground"));
}

TEST_CASE("a Tiled world is told from a map", "[format]") {
  const TempDir dir;
  CHECK_THROWS_WITH(ReadRooms(dir.write("game.world", R"({"maps": [{"fileName": "a.tmx"}], "type": "world"})")),
                    contains("game.world: this is a Tiled world") && contains("their folder"));
}

TEST_CASE("a broken map gets a located error", "[format]") {
  const std::string good = tmx(tileLayer("Ground", "0,0,0,1,1,1"));
  for (std::size_t size = 0; size < good.size(); size += 7)
    CHECK_THROWS_WITH(readMap(good.substr(0, size)), contains("map.tmx:"));
  const auto packed = [](const std::string& how, const std::string& data) {
    return readMap(tmx(tileLayer("Ground", data, R"(encoding="base64" compression=")" + how + "\"")));
  };
  CHECK_THROWS_WITH(packed("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"),
                    contains("map.tmx:2:43: layers[0].data: the data unpacks to more"));
  CHECK_THROWS_WITH(packed("zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAxIKAMyuyjk="),
                    contains("unpacks to more"));
  CHECK_THROWS_WITH(packed("zlib", "eJxjYIAARgaGBkYI"), contains("corrupt or cut off"));
  CHECK_THROWS_WITH(packed("zstd", "KLUv/QRofQAAgsEC"), contains("corrupt or cut off"));
  CHECK_THROWS_WITH(readMap(tmx(tileLayer("Ground", "1,1"))), contains("6 cells but data for 2"));
  CHECK_THROWS_WITH(readMap(tmx(R"(<layer width="99999" height="99999"/>)")), contains("limit of 16,000,000 cells"));
  CHECK_THROWS_WITH(readMap(tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)")),
                    contains("map.tmx:2:1: tilesets[0].source: there is no tileset \"gone.tsx\""));
  const TempDir dir;
  dir.write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
  CHECK_THROWS_WITH(ReadRooms(dir.write("map.tmx", tmx(objectLayer("Solid", R"(<object template="loop.tx"/>)")))),
                    contains("loop.tx:1:11: object.template: a template cannot include"));
}

}  // namespace
}  // namespace feelsim::test
