#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

std::string numberedList(int count, const std::string& before, const std::string& after) {
  std::string list;
  for (int i = 0; i < count; ++i) list.append(i == 0 ? "" : ",").append(before).append(std::to_string(i)).append(after);
  return list;
}

struct PastLimit {
  std::string scenario;
  std::string command;
  std::string number;
};

TEST_CASE("each limit is refused by name and number", "[cli]") {
  const std::vector<PastLimit> cases{
      {R"([{"repeat": 20000001}])", "run s.json", "20,000,000"},
      {R"([{"repeat": 15000000}, {"repeat": 15000000}])", "run s.json", "20,000,000"},
      {R"([{"t": 0}, {"t": 4e9}])", "run s.json --set tickRate=10000", "20,000,000"},
      {R"([{"repeat": 1000001}])", "run s.json --driver cat", "1,000,000"},
      {std::string(33, '['), "run s.json", "32"},
      {R"([{"keys": [)" + numberedList(257, "\"k", "\"") + "]}]", "run s.json", "256"},
      {R"({"frames": [{}], "runs": [)" + numberedList(1'001, R"({"label": ")", "\"}") + "]}", "check s.json", "1,000"},
      {"[{}]", "sweep s.json --vary buffer=0..1:0.0001 --vary coyote=0..1:0.0001", "100,000,000"},
      {R"({"fps": 10001, "frames": [{}]})", "run s.json", "10,000"},
      {"[{}]", "run s.json --set tickRate=10001", "10,000"},
      {R"([{"t": -4.1e9}])", "explain s.json", "4,000,000,000"},
      {"[{}]", "run s.json --set buffer=3601s", "3600"},
      {"[{}]", "run s.json --set coyote=216001f", "3600"},
      {"[{}]", "run s.json --set latency=121", "120"},
      {"[{}]", "run s.json --set airJumps=256", "255"},
      {R"([{"repeat": 1000000}])", "sweep s.json --vary shift=0..1000 --vary latency=0..120", "100,000,000,000"},
  };
  const TempDir folder;
  for (const PastLimit& past : cases) {
    CAPTURE(past.command, past.number);
    folder.write("s.json", past.scenario);
    const ProgramResult result = folder.shell("feelsim " + past.command);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, contains("limit") && contains(past.number));
  }
}

TEST_CASE("a file above 2 GiB is refused by its size", "[cli]") {
  const TempDir folder;
  std::filesystem::resize_file(folder.write("big.json", "["), (std::uintmax_t{2} << 30U) + 1);
  CHECK(folder.run({"run", "big.json"}).err ==
        "big.json: the file is above the limit of 2 GiB (2,147,483,648 bytes); split it\n");
}

TEST_CASE("an update that is killed or runs out of room leaves each golden file whole", "[cli]") {
  const TempDir folder;
  for (const char* name : {"a", "b", "c"}) {
    folder.write(std::string("scenarios/") + name + ".json", R"([{"grounded": true, "jump": true, "repeat": 100000}])");
  }
  const std::string before = folder.run({"run", "scenarios/a.json", "--set", "latency=1"}).out;
  const std::string after = folder.run({"run", "scenarios/a.json"}).out;
  std::vector<std::string> endings{"ulimit -f 64; feelsim check --update"};
  for (const char* delay : {"0", "0.005", "0.01", "0.02", "0.04"}) {
    endings.push_back(std::string("feelsim check --update & sleep ") + delay + "; kill -9 $!; wait");
  }
  for (const std::string& ending : endings) {
    CAPTURE(ending);
    for (const char* name : {"golden/a.txt", "golden/b.txt", "golden/c.txt"}) folder.write(name, before);
    folder.shell(ending);
    for (const char* name : {"golden/a.txt", "golden/b.txt", "golden/c.txt"}) {
      const std::string text = folder.read(name);
      CHECK((text == before || text == after));
    }
  }
}

}  // namespace
}  // namespace feelsim::test
