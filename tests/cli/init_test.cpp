#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("init makes a folder that passes check", "[cli]") {
  const TempDir folder;
  REQUIRE(folder.run({"init", "my tests"}).exitCode == 0);
  CHECK(folder.read("my tests/golden/early-press.txt") == "0 1 2* 3 4 5 6^ 7 8 9\n");
  CHECK(folder.read("my tests/golden/late-press.txt") == "0 1 2 3 4 5 6*^ 7 8 9\n");
  CHECK(folder.read("my tests/golden/no-second-jump.txt") == "0 1*^ 2 3 4* 5 6 7 8 9\n");
  CHECK(folder.read("my tests/feelsim.schema.json") == folder.run({"schema"}).out);
  CHECK_THAT(folder.read("my tests/.gitattributes"), contains("golden/** text eol=lf\n"));
  CHECK_THAT(folder.run({"init", "my tests"}).out, !contains("it should have this line"));
  const ProgramResult check = folder.shell("cd 'my tests' && feelsim check");
  CHECK(check.exitCode == 0);
  CHECK(check.out + check.err == "5 passed, 0 failed\n");
}

TEST_CASE("init overwrites nothing", "[cli]") {
  const TempDir folder;
  folder.write(".gitattributes", "mine\n");
  folder.write("scenarios/early-press.json", "mine");
  folder.write("golden/late-press.txt", "mine");
  folder.write("scenarios/game.config.json", R"({"latency": 1})");
  std::filesystem::create_symlink("elsewhere", folder.path() / "feelsim.schema.json");
  const ProgramResult result = folder.run({"init"});
  CHECK(result.exitCode == 0);
  CHECK_THAT(result.out, contains("kept    scenarios/early-press.json\n"));
  CHECK(folder.read(".gitattributes") == "mine\n");
  CHECK_THAT(result.out, contains("it should have this line"));
  CHECK(folder.read("scenarios/early-press.json") == "mine");
  CHECK(folder.read("golden/late-press.txt") == "mine");
  CHECK_FALSE(folder.exists("elsewhere"));
  CHECK_FALSE(folder.exists("golden/early-press.txt"));
  CHECK(folder.read("golden/no-second-jump.txt") == "0 1* 2^ 3 4* 5 6 7 8 9\n");
}

TEST_CASE("init says when it cannot make the folder", "[cli]") {
  const TempDir folder;
  folder.write("taken", "a file");
  const ProgramResult result = folder.run({"init", "taken"});
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, startsWith("taken: cannot make the folder: "));
}

TEST_CASE("bash completes commands, options and their values", "[cli]") {
  const TempDir folder;
  const auto completed = [&](const std::string& words) {
    const std::string script = "eval \"$(feelsim completion bash)\"; COMP_WORDS=(feelsim " + words +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _feelsim; echo \"${COMPREPLY[*]}\"";
    return folder.shell("bash -c " + shellQuote(script)).out;
  };
  CHECK(completed("sw") == "sweep\n");
  CHECK(completed("check --up") == "--update\n");
  CHECK(completed("run x.json --format t") == "trace table\n");
  CHECK(completed("sweep --vary coy") == "coyote=\n");
  CHECK(completed("run --preset cel") == "celeste celeste-classic celeste-movement\n");
  CHECK(completed("completion z") == "zsh\n");
  CHECK(completed("run scen") == "\n");
}

}  // namespace
}  // namespace feelsim::test
