// --driver, with drivers of a few lines of sh.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// A driver that answers every request with `members`, which may use $n, the request's number.
std::string answering(const std::string& members) {
  return R"(n=0; while read -r line; do n=$((n+1)); printf '{"feelsim":1,"id":%s,%s}\n' $n )" + members + "; done";
}

std::string replying(const std::string& members) { return answering(shellQuote(members)); }

/// Outlives any test unless it is killed, and then says so on descriptor 3.
constexpr const char* stubbornChild = "trap '' TERM INT HUP; (sleep 20; echo survived >&3) & ";

struct DriverDir : TempDir {
  DriverDir() {
    write("a.json", R"({"timeline": {"grounded": "..##", "jump": ".#.."}})");
    write("keys.json", R"({"frames": [{"press": ["left", "up"]}, {"repeat": 2}]})");
    write("two.json", R"({"frames": [{"repeat": 2}], "runs": [{"label": "a"}, {"label": "b"}]})");
    write("long.json", R"({"frames": [{"repeat": 5000}]})");
  }

  ProgramResult drive(const std::string& arguments, const std::string& driver) const {
    return shell("feelsim " + arguments + " --driver " + shellQuote(driver));
  }

  std::string request(const std::string& arguments) const {
    REQUIRE(drive("run " + arguments, "tee request | { " + replying(R"("jumps":[])") + "; }").exitCode == 0);
    return read("request");
  }

  /// What is written to descriptor 3 until the last process that has it is gone, then feelsim's exit code.
  std::string leftBehind(const std::string& arguments, const std::string& driver) const {
    return shell("{ feelsim " + arguments + " --driver " + shellQuote(stubbornChild + driver) +
                 " 3>&1 >/dev/null; echo $? >code; } | cat; cat code")
        .out;
  }
};

void checkDriverFails(const ProgramResult& result, const std::string& message) {
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, contains(message));
}

TEST_CASE("a request has the frames and only the settings that were given", "[cli][driver]") {
  const DriverDir dir;
  dir.write("s.json", R"({"fps": 10, "frames": [{"grounded": true, "jump": true}, {"press": ["a"], "wall": true},
                                                {"t": 0.5}]})");
  CHECK(dir.request("s.json") ==
        R"({"feelsim":1,"id":1,"fps":10,"config":{},"frames":[)"
        R"({"t":0,"dt":0.1,"grounded":true,"jump":true,"keys":["jump"]},)"
        R"({"t":0.1,"dt":0.1,"grounded":false,"jump":false,"keys":["a"],"pressed":["a"],"wall":true},)"
        R"({"t":0.5,"dt":0.4,"grounded":false,"jump":false,"keys":[]}]})"
        "\n");
  dir.write("q.config.json", R"({"queue": {"order": "priority", "actions": ["a", {"key": "b", "busy": "2f"}]}})");
  CHECK_THAT(dir.request("s.json --config q.config.json --set buffer=3f --set latency=2 --set requireHold=true "
                         "--set airJumps=unlimited --set shift=1 --preset none"),
             contains(R"("config":{"buffer":0.3,"latency":2,"requireHold":true,"airJumps":"unlimited",)"
                      R"("queue":{"order":"priority","actions":["a",{"key":"b","busy":0.2}]}},)"));
  CHECK_THAT(dir.request("a.json --set tickRate=20 --set coyote=2f"), contains(R"("fps":20,"config":{"coyote":0.1},)"));
}

TEST_CASE("what a reply does not tell stays empty or unknown", "[cli][driver]") {
  const DriverDir dir;
  const std::string bare = replying(R"("jumps":[2],"kinds":null,"error":null)");
  const std::string full = replying(R"("jumps":[2],"kinds":["coyote"],"actions":[],"grounded":[true,false,0,0])");
  CHECK(dir.drive("run a.json --show kinds,cursor", bare).out == "0 1* 2^ 3\nkinds: 2=unknown\ncursor: unknown\n");
  CHECK(dir.drive("run a.json --show kinds", full).out == "0 1* 2^ 3\nkinds: 2=coyote\n");
  const std::string sweep =
      "sweep a.json --format csv --columns presses,jumps,eaten,firedAt,coyoteJumps,actions,bufferedJumps,expired,"
      "meanDelay";
  CHECK_THAT(dir.drive(sweep, bare).out, endsWith("\n1,1,0,2,,,,,\n"));
  CHECK_THAT(dir.drive(sweep, full).out, endsWith("\n1,1,0,2,1,0,,,\n"));
  CHECK_THAT(dir.drive("run a.json --format jsonl", bare).out, contains(R"("frame":0,"t":0,"grounded":false)"));
  CHECK_THAT(dir.drive("run a.json --format jsonl", full).out, contains(R"("frame":0,"t":0,"grounded":true)"));
  CHECK(dir.drive("run keys.json", replying(R"("jumps":[],"actions":[[1,"Left"],[1,"up"]])")).out ==
        "0*left*up 1^left^up 2\n");
}

TEST_CASE("one driver plays every cell of a sweep, in order", "[cli][driver]") {
  const ProgramResult result = DriverDir().drive("sweep a.json --vary latency=0..3 --columns firedAt --format csv",
                                                 answering(R"("\"jumps\":[$((4-n))]")"));
  CHECK(result.out == "latency,firedAt\n0,3\n1,2\n2,1\n3,0\n");
}

TEST_CASE("the game's own lines go to standard error, made harmless", "[cli][driver]") {
  const ProgramResult result = DriverDir().drive(
      "run a.json", R"(read -r line; printf 'hi\033[2J\n{"log":{"feelsim":1},"jumps":[9]}\n{oops\n\357\273\277)"
                    R"({"jumps":[3],"id":1,"feelsim":1}\r\n'; cat; printf bye)");
  CHECK(result.out == "0 1* 2 3^\n");
  CHECK(result.err == "hi\\x1b[2J\n{\"log\":{\"feelsim\":1},\"jumps\":[9]}\n{oops\nbye\n");
}

TEST_CASE("a driver that prints a lot before it reads does not deadlock", "[cli][driver]") {
  const ProgramResult result =
      DriverDir().drive("run long.json --format report",
                        R"(yes 0123456789 | head -n 20000; yes 0123456789 | head -n 20000 >&2; head -n 1 >/dev/null; )"
                        R"(printf '{"feelsim":1,"id":1,"jumps":[4999]}')");
  CHECK_THAT(result.out, startsWith("firedAt=4999 jumps=1\n"));
  CHECK(result.err.size() == 440'000);
}

TEST_CASE("a reply that cannot be true is refused", "[cli][driver]") {
  const DriverDir dir;
  const std::vector<std::pair<std::string, std::string>> replies{
      {R"("jumps":[3])", "jumps[0]: "},
      {R"("jumps":[-1])", "jumps[0]: "},
      {R"("jumps":[0.5])", "jumps[0]: "},
      {R"("jumps":["1"])", "jumps[0]: "},
      {R"("jumps":[1,1])", "frame 1 follows frame 1"},
      {R"("jumps":[2,1])", "frame 1 follows frame 2"},
      {R"("jumps":1)", "jumps: expected"},
      {R"("kinds":[])", "\"jumps\""},
      {R"("jumps":[1)", "--driver: reply 1:"},
      {R"("jumps":[1],"kinds":[])", "0 entries for 1 jump"},
      {R"("jumps":[1],"kinds":["none"])", "kinds[0]: "},
      {R"("jumps":[],"grounded":[true])", "1 entry for 3 frames"},
      {R"("jumps":[],"actions":{})", "actions: expected"},
      {R"("jumps":[],"actions":[[1]])", "expected a pair"},
      {R"("jumps":[],"actions":[[3,"up"]])", "actions[0][0]: "},
      {R"("jumps":[],"actions":[[2,"up"],[1,"left"]])", "frame 1 follows frame 2"},
      {R"("jumps":[],"actions":[[1,"kick"]])", "the script has no key \"kick\""},
      {R"("jumps":[],"actions":[[1,"jump"]])", "jump is not an action"},
      {R"("jumps":[9],"error":"no player")", "request 1: the driver reports the error \"no player\""},
  };
  for (const auto& [members, message] : replies) {
    INFO(members);
    checkDriverFails(dir.drive("run keys.json", replying(members)), message);
  }
  checkDriverFails(dir.drive("run a.json", R"(echo '{"feelsim":1,"id":7,"jumps":[]}')"), "expected 1, but found 7");
  checkDriverFails(dir.drive("run a.json", R"(echo '{"feelsim":2,"id":1,"jumps":[]}')"), "speaks version 1");
}

TEST_CASE("a driver that dies or hangs is reported with its last lines", "[cli][driver]") {
  const DriverDir dir;
  checkDriverFails(dir.drive("run a.json", "./absent"), "the driver exited with code 127 before it answered request 1");
  checkDriverFails(dir.drive("run long.json", "kill -9 $$"), "was ended by signal 9");
  checkDriverFails(dir.drive("run a.json", "seq 7 >&2; exit 3"), "its last output was: 3 | 4 | 5 | 6 | 7\n");
  checkDriverFails(dir.drive("run long.json --timeout 0.1", "sleep 20"), "did not answer request 1 within 0.1 s");
  checkDriverFails(dir.drive("run a.json --timeout 50ms", "yes"), "did not answer request 1 within 0.05 s");
  checkDriverFails(dir.drive("run a.json", "printf '{'; cat /dev/zero"), "above the limit of 64 MiB");
  const std::string once = R"(read -r line; echo '{"feelsim":1,"id":1,"jumps":[]}')";
  checkDriverFails(dir.drive("run two.json", once), "exited with code 0 before it answered request 2");
  checkDriverFails(dir.drive("sweep two.json", once), "before it answered request 2");
  checkDriverFails(dir.drive("sweep two.json -o rows.csv", once), "before it answered request 2");
  CHECK_FALSE(dir.exists("rows.csv"));
  checkDriverFails(dir.drive("check a.json two.json --update --junit r.xml", once), "two.json: --driver: the driver");
  CHECK(dir.read("golden/a.txt") == "0 1* 2 3\n");
  CHECK_FALSE(dir.exists("golden/two.txt"));
  CHECK_THAT(dir.read("r.xml"), contains("before it answered request 2"));
}

TEST_CASE("no process of a driver is left behind", "[cli][driver]") {
  const DriverDir dir;
  CHECK(dir.leftBehind("run a.json", replying(R"("jumps":[])") + "; wait") == "0\n");
  CHECK(dir.leftBehind("run a.json", "exit 1") == "2\n");
  CHECK(dir.leftBehind("sweep a.json --timeout 0.1", "wait") == "2\n");
  // The request is read first, so that feelsim is past starting the driver.
  CHECK(dir.leftBehind("run a.json", "read -r line; kill -TERM $PPID; wait") == "143\n");
  CHECK(dir.leftBehind("sweep a.json", "read -r line; kill -TERM $PPID; wait") == "143\n");
}

TEST_CASE("check compares a driver with the golden files, and claims no reasons", "[cli][driver]") {
  const DriverDir dir;
  dir.write("golden/a.txt", "0 1* 2^ 3\n");
  CHECK(dir.drive("check a.json", replying(R"("jumps":[2])")).out == "1 passed, 0 failed\n");
  const ProgramResult result = dir.drive("check a.json", replying(R"("jumps":[])"));
  CHECK(result.exitCode == 1);
  CHECK_THAT(result.out, contains("the last jump press was 1 frame earlier, and the last ground was on this frame"));
}

TEST_CASE("what a driver cannot play is refused before it starts", "[cli][driver]") {
  const DriverDir dir;
  dir.write("huge.json", R"({"frames": [{"repeat": 1000001}]})");
  dir.write("world.json", R"({"world": {}, "frames": [{"repeat": 3}]})");
  for (const std::string command : {"run a.json ", "sweep a.json ", "check "}) {
    checkDriverFails(dir.drive(command + "huge.json", "touch started"), "1,000,001 frames are above a driver's limit");
    checkDriverFails(dir.drive(command + "world.json", "touch started"), "cannot play a scenario with a \"world\"");
  }
  checkDriverFails(dir.drive("run a.json --timeout 0", "touch started"), "--timeout: ");
  checkDriverFails(dir.drive("run a.json", " "), "the command is empty");
  checkDriverFails(dir.drive("tune a.json", "touch started"), "--driver");
  CHECK_FALSE(dir.exists("started"));
}

TEST_CASE("a crash keeps the error's own line, however long the stack under it", "[cli][driver]") {
  const ProgramResult result = DriverDir().drive(
      "run a.json", "echo 'TypeError: no body' >&2; for i in 1 2 3 4 5 6 7; do echo \"  at f$i\" >&2; done; exit 1");
  CHECK_THAT(result.err.substr(result.err.find("--driver:")), contains("TypeError: no body"));
}

TEST_CASE("a game's own values reach its driver as they were typed", "[cli][driver]") {
  CHECK_THAT(DriverDir().request("a.json --set game.speed=2.5 --set game.floaty=true --set game.mode=hard"),
             contains(R"("game":{"floaty":true,"mode":"hard","speed":2.5})"));
}

TEST_CASE("positions in a reply give the path and its columns", "[cli][driver]") {
  const DriverDir dir;
  dir.write("arc.json", R"({"fps": 10, "timeline": {"grounded": "#####", "jump": "#...."}, "show": ["path"]})");
  const std::string driver =
      replying(R"("jumps":[0],"grounded":[true,false,false,false,true],"x":[0,0,0,0,0],"y":[2,3,2,0,0])");
  CHECK_THAT(dir.drive("run arc.json", driver).out, contains("apex"));
  CHECK_THAT(dir.drive("sweep arc.json --vary game.n=1 --columns apex,airTime --format csv", driver).out,
             endsWith("3,0.3\n"));
  CHECK_THAT(dir.drive("plot arc.json", driver).out, contains("height 69600\n"));
  CHECK_THAT(dir.drive("run arc.json", replying(R"("jumps":[],"y":[1])")).err, contains("y"));
}

TEST_CASE("explain and plot claim no window or fate of a driver's", "[cli][driver]") {
  const DriverDir dir;
  CHECK(dir.drive("explain a.json", replying(R"("jumps":[0])")).out ==
        "jump pressed on frame 1, lost: the game did nothing for it; already jumped on frame 0; landed 1 frame (17 ms) "
        "later\n"
        "the game jumped on frame 0 with no new press\ntotal: 1 jump press and 1 jump\n");
  CHECK_THAT(dir.drive("plot a.json", replying(R"("jumps":[2])")).out, !contains("buffer"));
  // Only the third request, which has a buffer of 2 frames, is answered with a jump.
  CHECK_THAT(dir.drive("explain a.json", answering(R"sh("\"jumps\":[$([ $n != 3 ] || echo 2)]")sh")).out,
             contains("`buffer` of 2f would have fired it"));
}

TEST_CASE("with tcp the same lines go over a socket", "[cli][driver]") {
  const DriverDir dir;
  checkDriverFails(dir.drive("run a.json --transport tcp", "true"), "exited with code 0 before it connected");
  checkDriverFails(dir.drive("run a.json --transport tcp --timeout 0.1", "sleep 20"), "did not connect within 0.1 s");
  CHECK_THAT(dir.shell("FEELSIM_PORT=1 feelsim run a.json --driver 'echo port=$FEELSIM_PORT.'").err,
             startsWith("port=.\n"));
  if (dir.shell("command -v bash").exitCode != 0) {
    WARN("skipped: connecting needs bash");
    return;
  }
  dir.write("driver.bash", R"(exec 4<>"/dev/tcp/127.0.0.1/$FEELSIM_PORT"; echo '{"feelsim":"mine"}'; )" +
                               replying(R"("jumps":[1])") + " <&4 >&4; echo bye >&2");
  const ProgramResult result = dir.drive("run two.json --transport tcp", "bash driver.bash");
  CHECK(result.out == "[a] 0 1^\n[b] 0 1^\n");
  CHECK(result.err == "{\"feelsim\":\"mine\"}\nbye\n");
}

}  // namespace
}  // namespace feelsim::test
