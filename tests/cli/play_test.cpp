#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {

TEST_CASE("play hands the browser a page in a private folder, or says where it is", "[cli]") {
  const TempDir folder;
  const std::string play = R"(XDG_CACHE_HOME="$PWD/it's a cache" feelsim play)";
  const ProgramResult opened = folder.shell("BROWSER='cp %s seen.html' " + play);
  CHECK(opened.out.starts_with("Opened "));
  CHECK(folder.read("seen.html") == folder.run({"play", "-o", "-"}).out);
  CHECK(folder.read("seen.html").size() < 2'000'000);
  CHECK(std::filesystem::status(folder.path() / "it's a cache/feelsim/play").permissions() ==
        std::filesystem::perms::owner_all);
  const ProgramResult failed = folder.shell("BROWSER=false " + play);
  CHECK(failed.out.starts_with("No browser could be started. Open /"));
  CHECK(failed.out.ends_with("/feelsim/play/A-tour-of-forgiveness.html\n"));
}

TEST_CASE("play with -o opens nothing, and its page names no folder", "[cli]") {
  const TempDir folder;
  const std::string room = folder.write("room.json", R"({"world": {}})");
  CHECK(folder.shell("BROWSER='touch opened' feelsim play " + shellQuote(room) + " -o page.html").exitCode == 0);
  CHECK_FALSE(folder.exists("opened"));
  CHECK(folder.read("page.html").find(folder.path().string()) == std::string::npos);
}

TEST_CASE("the built-in level grows to fit a body in pixels, and then adds no settings", "[cli]") {
  const ProgramResult result = TempDir().run({"play", "--set", "body.height=45", "--set", "body.width=30", "-o", "-"});
  CHECK(result.out.find(R"(\"tileSize\":50)") != std::string::npos);
  CHECK(result.out.find(R"(\"wallJumps\")") == std::string::npos);
}

TEST_CASE("play refuses what it cannot do, and writes nothing", "[cli]") {
  const TempDir folder;
  folder.write("long.json", R"([{"repeat": 1000001}])");
  const std::vector<std::pair<std::vector<std::string>, std::string>> refusals{
      {{"play", "long.json", "-o", "page.html"}, "a page holds 1,000,000 frames at most"},
      {{"play", "-o", "long.json"}, "the ending .html"},
      {{"play", "--set", "buffer=soon", "-o", "page.html"}, "--set buffer=soon"}};
  for (const auto& [arguments, message] : refusals) {
    const ProgramResult result = folder.run(arguments);
    CAPTURE(result.err);
    CHECK(result.exitCode == 2);
    CHECK(result.err.find(message) != std::string::npos);
  }
  CHECK_FALSE(folder.exists("page.html"));
}

}  // namespace feelsim::test
