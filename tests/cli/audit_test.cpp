// The slowest of these carry no folder tag, which keeps them out of the sanitized build.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("audit gives the default rules' windows as JSON", "[cli][audit]") {
  const ProgramResult result = runProgram({"audit", "--fps", "60", "--format", "json"});
  CHECK(result.exitCode == 0);
  CHECK_THAT(result.out, startsWith(R"({"windows":[{"fps":60,"bufferFrames":{"min":7,"max":7},)"
                                    R"("coyoteFrames":{"min":6,"max":6},"latencyFrames":0,)"));
  CHECK_THAT(result.out, contains(R"("findings":[])"));
}

TEST_CASE("a saved finding fails check until the fault is mended", "[audit]") {
  const auto [fault, cure, file] = GENERATE(table<std::string, std::string, std::string>({
      {"--strict --set clock=double", "clock=exact", "unstable-window.json"},
      {"--strict --set clock=double --set airJumps=1 --set latency=2", "clock=exact", "unstable-window.json"},
      {"--ground-lag 1 --set queue.window=3f --set queue.actions=dash", "takeoffGuard=1f", "extra-jump.json"},
      {"--preset naive --ground-lag 1", "takeoffGuard=1f", "extra-jump.json"},
      {"--preset celeste-classic --fps 30,144", "buffer=0.1", "rate-dependent-window.json"},
  }));
  CAPTURE(fault);
  const TempDir dir;
  CHECK(dir.shell("feelsim audit -o scenarios " + fault).exitCode == 1);
  CHECK(dir.run({"run", "scenarios/" + file}).exitCode == 0);
  CHECK(dir.run({"check", "--update"}).exitCode == 1);
  CHECK(dir.run({"check", "--update", "--set", cure}).exitCode == 0);
}

TEST_CASE("notes and accepted findings fail an audit only under --strict", "[audit]") {
  const std::string arguments = GENERATE("--set clock=double", "--ground-lag 1 --accept extra-jump");
  const TempDir dir;
  const ProgramResult result = dir.shell("feelsim audit --format json " + arguments);
  CHECK(result.exitCode == 0);
  CHECK_THAT(result.out, contains(R"("findings":[],)") && contains(R"("notes":[{)"));
  CHECK(dir.shell("feelsim audit --strict " + arguments).exitCode == 1);
}

TEST_CASE("audit replaces its own findings and no other file", "[cli][audit]") {
  const TempDir dir;
  dir.write("out/extra-jump.json", "[{}]");
  for (int again = 0; again < 2; ++again) {
    CHECK_THAT(dir.shell("feelsim audit --effort quick --ground-lag 1 -o out").out,
               endsWith("Saved out/extra-jump-2.json\n"));
  }
  CHECK(dir.read("out/extra-jump.json") == "[{}]");
}

TEST_CASE("the seed picks an audit's random scripts, and nothing else does", "[cli][audit]") {
  const auto frames = [](const char* seed) {
    const std::string out = runProgram({"audit", "--effort", "quick", "--seed", seed}).out;
    return out.substr(0, out.find(" frames in all"));
  };
  const std::string first = frames("7");
  CHECK(frames("7") == first);
  CHECK(frames("8") != first);
}

TEST_CASE("audit refuses what it cannot do", "[cli][audit]") {
  const std::string arguments = GENERATE("--fps 0", "--fps 30,x", "--fps ''", "--ground-lag -1", "--seed 1.5",
                                         "--set tickRate=50", "--set shift=1", "--set buffer=11s", "-o file",
                                         "--accept hops", "--with jump", "--with a+b", "--godot .");
  CAPTURE(arguments);
  const TempDir dir;
  dir.write("file", "");
  const ProgramResult result = dir.shell("feelsim audit " + arguments);
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains(arguments.substr(0, arguments.find(' '))));
}

}  // namespace
}  // namespace feelsim::test
