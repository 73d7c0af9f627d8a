#include <utility>

#include "feelsim/format/scenario/scenario_reader.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

using RecordingCases = std::vector<std::pair<std::string, std::string>>;

Script recordedScript(const std::string& text, const RecordingOptions& options = {}) {
  Warnings warnings;
  return *parseScenario("log", text, warnings, options).script;
}

ProgramResult runRecording(const std::string& name, const std::string& text, const std::string& options = "") {
  const TempDir dir;
  dir.write(name, text);
  return dir.shell("feelsim run " + name + " " + options);
}

TEST_CASE("untidy recordings give the same frames as a clean one", "[cli][recording]") {
  for (const char* text : {
           "t,grounded,jump\n0,1,0\n0.5,0,1\n",
           "t,grounded,jump\n0,1,0\n0.5,0,1",
           "\xEF\xBB\xBF JUMP \t Grounded\tT\r\nFalse\tTRUE\t0\r\n1.0\t0.0\t5e-1\r\n",
           "sep=|\nt|grounded|jump\n0|yes|no\n0.5|off|on\n",
           "Test 3, \"Tuesday;;\n;;\nt;grounded;jump;\n0,0;1,0;0;\n;;\n\n0,5;0;1;\n",
           "# columns: t, grounded, jump\n# t,grounded,jump\n0,1,0\n# checkpoint\n0.5,0,1\n",
           "\"t\",note,grounded,jump\n\"0,0\",\"a, \"\"b\"\"\nc\",1,0\n \"0,5\" ,6\" gap,0,1\n",
           "```csv\nt,grounded,jump\n0,1,0\nt,grounded,jump\n0.5,0,1\n```\n",
           "t,grounded,press\n0,1\n0.5,0,Jump",
           "{\"T\":0,\"grounded\":1,\"at\":{\"x\":[1,null]}}\n\n{\"t\":\"0.5\",\"keys\":[\"jump\"]}",
       }) {
    INFO(text);
    const Script script = recordedScript(text);
    CHECK(script.times == std::vector<double>{0, 0.5});
    CHECK(script.flags == std::vector<FrameFlags>{flag::grounded, 0});
    REQUIRE(script.presses.size() == 1);
    CHECK(script.presses[0].frame == 1);
    CHECK(script.presses[0].key == jumpKey);
  }
}

TEST_CASE("a recording knows its columns, keys, times and rate", "[cli][recording]") {
  const Script script =
      recordedScript("t,grounded,jumped,keys\n0,1,0,a+b|c;d e\n0.017,1,0,\n0.033,1,0,\n0.05,1,0,\n1,1,0,");
  CHECK(script.flagsUsed == flag::grounded);
  CHECK(script.flagsGiven == (flag::grounded | flag::jumped));
  CHECK(script.keyNames == std::vector<std::string>{"jump", "a", "b", "c", "d", "e"});
  CHECK(script.fps == 60);
  CHECK(recordedScript(R"([{"busy": true, "jumped": false}])").flagsGiven == flag::busy);
  CHECK(recordedScript("t;grounded;jump\n1.234,5;1;0\n1,235.5;1;0\n").times == std::vector<double>{1234.5, 1235.5});
  RecordingOptions options;
  options.timePower = -3;
  CHECK(recordedScript("t,grounded,jump\n1700000000070,1,0\n", options).times[0] == 1700000000.07);
}

TEST_CASE("rows that span pieces of a long recording are read whole", "[cli][recording]") {
  std::string text = "t,grounded,jump\r\n";
  std::vector<double> times;
  for (int row = 0; row < 20'000; ++row) {
    text += std::to_string(row) + ",true,false\r\n";
    times.push_back(row);
  }
  CHECK(recordedScript(text).times == times);
}

TEST_CASE("a last line that is cut off is left out with a warning", "[cli][recording]") {
  const std::string table = "t,grounded,jump\n0,1,1\n";
  for (const std::string& text :
       {table + "0.", table + "0.1,1,", table + "0.1,1,fal", table + "0.1,1,\"1",
        table + "0.1,1" + std::string(9, '\0'), std::string("grounded,jump,t\n1,1,12.5\n1,0,1"),
        std::string("\n{\"t\":0,\"grounded\":1,\"jump\":1}\n{\"a\":\"}")}) {
    INFO(text);
    const ProgramResult result = runRecording("a.log", text);
    CHECK(result.out == "0*^\n");
    CHECK(result.err == "a.log:3: warning: the last line is cut off, so it is left out; complete it or remove it\n");
  }
}

TEST_CASE("a bad recording is refused with its place and cause", "[cli][recording]") {
  const auto refuses = [](const std::string& name, const RecordingCases& cases) {
    for (const auto& [text, message] : cases) {
      INFO(text);
      const ProgramResult result = runRecording(name, text);
      CHECK(result.exitCode == 2);
      CHECK(result.out.empty());
      CHECK(result.err.substr(0, name.size() + message.size()) == name + message);
    }
  };
  const std::string head = "t,grounded,jump\n";
  refuses(
      "a.CSV",
      {{"", ": the file is empty"},
       {head, ": the recording has no frames"},
       {"Notes\nt,floor,jump\n0,1,0\n", R"(:2: there is no column "grounded" (found: "t", "floor" and "jump"))"},
       {"grounded,jump\n1,0\n", R"(:1: there is no column "t")"},
       {"t,grounded,jump,Jump\n0,1,0,0\n", R"(:1: the column "jump" is given twice)"},
       {head + "0,,0\n", R"(:2: column "grounded": the value is missing)"},
       {head + "0,1\n1,1,0\n", R"(:2: column "jump": the value is missing)"},
       {head + "0,1,2", R"(:2: column "jump": "2" cannot be read)"},
       {head + "#N/A,1,0\n", R"(:2: column "t": "#N/A" cannot be read)"},
       {head + "0,5,1,0\n", ":2: the row has 4 cells and the header has 3"},
       {head + "0,\"1,0\n1,1,0\n", R"(:2: column "grounded": the quotes do not pair up)"},
       {head + "1,1,0\n0,1,0\n", R"(:3: column "t": 0 is earlier)"},
       {head + "0,1,1\n0.1,1,1\n", R"(:3: column "jump": jump is true on two frames in a row)"},
       {head + "1700000000000,1,0\n",
        R"(:2: column "t": "1700000000000" is past the limit of 4,000,000,000 seconds; if it is in milliseconds, add --time-unit ms)"},
       {"t,grounded,keys\n0,1,['jump']\n", R"(:2: column "keys": "['jump']" cannot be read)"},
       {"t,grounded,jump,repeat\n0,1,0,1\n1,1,0,2e7\n", ":3: the script is past the limit of 20,000,000"}});
  const std::string frame = "{\"t\":0,\"grounded\":1,\"jump\":0}\n";
  refuses("a.jsonl", {{"[\n" + frame + "]\n", ":1: this is a JSON list"},
                      {"{\"t\":0,\n" + frame, ":1: the line ends before its object does"},
                      {frame + "{\"jump\":null}\n", ":2:9: jump: expected true or false"},
                      {frame + "{\"jump\":1}\n", ":2:1: this line has no time"},
                      {"{\"t\":0,\"jump\":1}\n", R"(: there is no column "grounded")"}});
}

TEST_CASE("options say how to read a recording", "[cli][recording]") {
  const std::string held = "grounded,jump,A\n1,0,1\n1,0,1\n";
  CHECK(runRecording("a.csv", held, "--fps 30 --map jump=a --jump held").out == "0*^ 1\n");
  CHECK(runRecording("a.csv", held, "--fps 30 --map jump=a --jump edge").out == "0*^ 1*^\n");
  CHECK(runRecording("a.csv", held, "--fps 30").err ==
        "a.csv:1: warning: ignoring the column \"A\"; to read one, use --map FIELD=COLUMN\n");
  CHECK(runRecording("a.csv", "grounded,jump,busy\n1,1,1\n", "--fps 30 --map busy=").out == "0*^\n");
  for (const char* bad : {"--fps 0", "--fps x", "--fps 9 --map jump", "--fps 9 --map jmp=a", "--fps 9 --map wall=b"}) {
    INFO(bad);
    CHECK(runRecording("a.csv", held, bad).exitCode == 2);
  }
  CHECK(runRecording("a.json", "[{}]", "--fps 30").err ==
        "--fps: warning: this is only for recordings, and no file is one; leave it out\n");
}

TEST_CASE("times that look like milliseconds get a warning", "[cli][recording]") {
  const std::string text = "t,grounded,jump\n0,0,1\n16,1,0\n";
  CHECK(runRecording("a.csv", text).err.find("add --time-unit ms") != std::string::npos);
  CHECK(runRecording("a.csv", text, "--time-unit s").err.empty());
  CHECK(runRecording("a.csv", text, "--time-unit s").out == "0* 1\n");
  CHECK(runRecording("a.csv", text, "--time-unit ms").out == "0* 1^\n");
}

TEST_CASE("check finds recordings, and standard input takes one", "[cli][recording]") {
  const std::string text = "t\tgrounded\tjump\n0\t1\t1\n";
  const TempDir dir;
  dir.write("scenarios/play.TSV", text);
  CHECK(dir.run({"check", "--update"}).exitCode == 0);
  CHECK(dir.read("golden/play.txt") == "0*^\n");
  CHECK(dir.run({"run", "-"}, text).out == "0*^\n");
}

TEST_CASE("times that give an impossible frame rate get their likely cause", "[cli]") {
  const auto warning = [](const std::function<std::string(int)>& time) {
    std::string csv = "t,grounded,jump\n";
    for (int frame = 0; frame < 30; ++frame) csv += time(frame) + ",1,0\n";
    return runProgram({"run", "-", "--time-unit", "ms"}, sourceDir(), csv).err;
  };
  CHECK_THAT(warning([](int /*frame*/) { return "1.7E+12"; }), contains("a spreadsheet may have rounded t"));
  CHECK_THAT(warning([](int frame) { return "\"5," + std::to_string(100 + 17 * frame) + '"'; }),
             contains("separates thousands"));
  CHECK_THAT(warning([](int frame) { return std::to_string(frame / 60.0); }),
             contains("a longer unit than --time-unit says"));
  CHECK(warning([](int frame) { return std::to_string(frame * 17); }).empty());
}

TEST_CASE("a log may have a field that is named like a key of a scenario", "[cli]") {
  const std::string field = GENERATE(R"("frames": 7)", R"("frames": [1, 2])", R"("timeline": "intro")");
  const std::string first = "{" + field + R"(, "t": 0, "grounded": true, "jump": false})" + "\n";
  const std::string second = "{" + field + R"(, "t": 0.016, "grounded": true, "jump": true})" + "\n";
  CHECK(runProgram({"run", "-"}, sourceDir(), first + second).out == "0 1*^\n");
  CHECK(runProgram({"run", "-"}, sourceDir(), second).out == "0*^\n");
}

TEST_CASE("a file of another kind is named in one line", "[cli]") {
  using namespace std::string_literals;
  const TempDir dir;
  for (const auto& [name, text, seems] : std::vector<std::array<std::string, 3>>{
           {"a.fm2", "version 3\nemuVersion 22020\n|0|.......A|||\n", "no scenario or recording"},
           {"a.bk2", "PK\x03\x04\0\0,;\x01"s, "compressed file"},
           {"log.txt", "[Input]\nLogKey:#Reset|Power|#P1 Up|\n|..|....|\n", "no scenario or recording"},
           {"a.csv", "0,1,0\n0.016,1,1\n", "without a header"},
           {"a.bin", "\x7f\x01\x02\x03\x04\x05\x06,\x07\x08\x0e\x0f", "no scenario or recording"}}) {
    dir.write(name, text);
    const ProgramResult result = dir.run({"run", name});
    CHECK(result.exitCode == 2);
    CHECK_THAT(result.err, startsWith(name + ": this ") && contains(seems));
    CHECK(result.err.size() < 160);
  }
}

}  // namespace
}  // namespace feelsim::test
