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
             endsWith(R"(map.tmx: guessed solid "Walls", "collides"; hazard "isSpike"; empty "Background")"));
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
