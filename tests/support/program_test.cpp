#include "support/program.hpp"

#include "support/catch.hpp"

namespace feelsim::test {

TEST_CASE("a shell line gets its folder and input, and gives both streams and its exit code", "[support]") {
  const TempDir dir;
  dir.write("a/b.txt", "file ");
  const ProgramResult result = dir.shell("cat a/b.txt -; echo " + shellQuote("it's $HOME") + " >&2; exit 3", "input");
  CHECK(result.out == "file input");
  CHECK(result.err == "it's $HOME\n");
  CHECK(result.exitCode == 3);
}

TEST_CASE("a shell line finds the program that was just built", "[support]") {
  CHECK(runShell("command -v feelsim", sourceDir()).out == programPath().string() + "\n");
}

}  // namespace feelsim::test
