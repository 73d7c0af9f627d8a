#include "feelsim/format/scenario/scenario_writer.hpp"

#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

TEST_CASE("a written scenario reads back as the same script", "[format]") {
  const TempDir dir;
  Warnings warnings;
  const std::string source = R"([{"t": 3600.1, "grounded": true, "repeat": 2}, {"jump": true, "repeat": 3},
    {"keys": ["jump", "left"], "wall": true}, {"press": ["dash", "dash"], "keys": ["left"], "reset": true, "repeat": 2},
    {"t": 3601, "paused": true}, {"jump": true}, {"jump": true}, {}])";
  const Script script = *readScenario(dir.write("a.json", source), warnings, {}).script;
  const ScenarioDraft draft{"A \"title\"", "", script, {}, {}};
  for (const std::string& text : {scenarioFile(draft), scenarioJson(draft)}) {
    const Scenario again = readScenario(dir.write("b.json", text), warnings, {});
    CHECK(again.title == draft.title);
    CHECK(again.script->times == script.times);
    CHECK(again.script->flags == script.flags);
    const auto trace = [&](const char* file) { return dir.run({"run", file, "--show", "held"}).out; };
    CHECK_THAT(trace("a.json"), startsWith("0 1 2*^ 3"));
    CHECK(trace("b.json") == trace("a.json"));
  }
}

}  // namespace
}  // namespace feelsim::test
