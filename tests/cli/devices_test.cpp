#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

ProgramResult withDevices(std::vector<std::string> arguments, const std::string& scenario) {
  arguments.insert(arguments.begin() + 1, {"-", "--set", "bindings=standard"});
  return runProgram(arguments, sourceDir(), scenario);
}

std::string boundTrace(const std::string& scenario, const std::string& setting = "latency=0") {
  const ProgramResult result = withDevices({"run", "--set", setting}, scenario);
  return result.out + result.err;
}

std::string eventTrace(const std::string& events) {
  return boundTrace(R"({"events": [)" + events + R"(], "fps": 10})");
}

std::string distanceRun(const std::string& frames, const std::string& axis) {
  return withDevices({"sweep", "--vary", axis, "--columns", "distance", "--format", "csv"},
                     R"({"world": {}, "fps": 8, "frames": )" + frames + "}")
      .out;
}

TEST_CASE("bindings lose no press and double none", "[cli][devices]") {
  CHECK(boundTrace(R"([{"keys": ["Space", "pad0"]}, {"keys": ["pad0", "touch"]}])") == "0* 1\n");
  CHECK(boundTrace(R"([{"keys": ["Space", "pad0"]}])", "pressPerSource=true") == "0**\n");
  CHECK(boundTrace(R"([{"press": ["space", "space"]}, {"press": ["pad0"]}, {"jump": true}])") == "0** 1* 2*\n");
  CHECK(boundTrace(R"([{"press": ["space"]}, {"press": ["pad0", "space"]}])") == "0* 1*\n");
  CHECK(boundTrace(R"([{"keys": ["space"]}, {"keys": ["space", "KeyA"]}, {"keys": ["kick"]}])") ==
        "0* 1*left^left 2*kick^kick\n");
  CHECK(boundTrace(R"([{"keys": ["space"]}, {}])", "shift=1") == "0 1*\n");
}

TEST_CASE("bindings merge by action, and a name starts afresh", "[cli][devices]") {
  const ProgramResult result = runProgram({"run", "-"}, sourceDir(), R"({
    "frames": [{"press": ["space"]}, {"press": ["z"]}, {"press": ["a"]}],
    "config": {"bindings": {"extends": "standard", "kick": ["Z"]}},
    "runs": [{"label": "base"}, {"label": "merged", "config": {"bindings": {"jump": ["z"]}}},
             {"label": "none", "config": {"bindings": "none"}}]})");
  CHECK(result.out ==
        "[base] 0* 1*kick^kick 2*left^left\n"
        "[merged] 0*space^space 1**kick^kick 2*left^left\n"
        "[none] 0*space^space 1*z^z 2*a^a\n");
}

TEST_CASE("warnings and totals speak of actions, not of sources", "[cli][devices]") {
  CHECK(boundTrace(R"([{"keys": ["space", "a"]}])", "queue.actions=left") == "0**left^left\n");
  CHECK_THAT(withDevices({"explain"}, R"([{"keys": ["space", "pad0"]}])").out, !contains("shift"));
  CHECK_THAT(boundTrace(R"([{"axes": {"rightx": 1}}])"), contains(R"(nothing binds the axis "rightx")"));
  CHECK(withDevices({"sweep", "--vary", "bindings=none,standard", "--columns", "presses,actions", "--format", "csv"},
                    R"([{"keys": ["space"]}])")
            .out == "bindings,presses,actions\nnone,0,1\nstandard,1,0\n");
}

TEST_CASE("a stick goes down beyond the dead zone and up at the release threshold", "[cli][devices]") {
  const auto stick = [](std::initializer_list<const char*> values) {
    std::string frames;
    for (const char* value : values) frames += std::string(R"({"axes": {"leftx": )") + value + "}},";
    return '[' + frames + "{}]";
  };
  CHECK(boundTrace(stick({"0.2", "0.21", "0.16", "0.3", "0.15", "0.3", "-0.19", "-1"})) ==
        "0 1*right^right 2 3 4 5*right^right 6 7*left^left 8\n");
  CHECK(boundTrace(stick({"0.11", "0.08", "0.11", "0.075", "0.11"}), "stick.deadZone=0.1") ==
        "0*right^right 1 2 3 4*right^right 5\n");
  CHECK(boundTrace(R"([{"axes": {"lefty": -1, "leftx": 1}}, {}])") == "0*right*up^right 1^up\n");
}

TEST_CASE("a stick scales running speed, as late as the keys and at any tick rate", "[cli][devices]") {
  // At 8 frames a second, a frame at full speed is one unit.
  const std::string frames = R"([{"axes": {"leftx": 0.5}, "repeat": 2}, {"axes": {"leftx": -0.25}},
                                 {"axes": {"leftx": 0.5}, "keys": ["d"]}])";
  CHECK(distanceRun(frames, "latency=0..3") == "latency,distance\n0,1.75\n1,0.75\n2,1\n3,0.5\n");
  CHECK(distanceRun(frames, "tickRate=16") == "tickRate,distance\n16,1.75\n");
}

TEST_CASE("events are sampled in order", "[cli][devices]") {
  CHECK(eventTrace(R"({"t": 0.1, "down": "space"}, {"t": 0.11, "up": "space"}, {"t": 0.12, "down": "pad0"},
                      {"t": 0.13, "up": "pad0"}, {"t": 0.14, "down": "touch"}, {"ms": 400})") == "0 1* 2** 3 4\n");
  CHECK(eventTrace(R"({"t": 0, "down": "space"}, {"t": 0.01, "down": "pad0"}, {"t": 0.02, "up": "space"})") ==
        "0* 1\n");
  CHECK(eventTrace(R"({"t": 0, "up": "a"}, {"t": 0, "down": "a", "repeat": true}, {"t": 0.1, "down": "a"},
                      {"t": 0.2, "down": "a"})") == "0 1*left^left 2\n");
  CHECK(eventTrace(R"({"t": 0.01, "axes": {"leftx": 1}}, {"t": 0.02, "axes": {"leftx": 0}})") == "0 1*right^right\n");
  CHECK(eventTrace(R"({"t": 9, "start": true, "grounded": true}, {"t": 9.2, "down": "space"},
                      {"t": 9.3, "grounded": false, "up": "space"}, {"t": 9.4, "down": "space"})") == "0 1 2*^ 3 4*\n");
  CHECK(eventTrace(R"({"t": 0, "reset": true, "down": "space"}, {"t": 0.1, "grounded": true})") == "0* 1^\n");
}

TEST_CASE("bad devices are refused at their place", "[cli][devices][bad-input]") {
  const auto refusal = [](const std::string& scenario) {
    const ProgramResult result = runProgram({"run", "-"}, sourceDir(), scenario);
    CHECK(result.exitCode == 2);
    CHECK(result.out.empty());
    return result.err;
  };
  const auto ofConfig = [&](const std::string& config) {
    return refusal(R"({"frames": [{}], "config": )" + config + "}");
  };
  const auto ofEvents = [&](const std::string& events) { return refusal(R"({"events": )" + events + "}"); };
  CHECK_THAT(ofConfig(R"({"bindings": "standrad"})"), contains(R"(did you mean "standard"?)"));
  CHECK_THAT(ofConfig(R"({"bindings": {"jump": "space"}})"), contains("config.bindings.jump: expected a list"));
  CHECK_THAT(ofConfig(R"({"bindings": {"jump": ["a", "A"]}})"), contains(R"(jump[1]: the source "a" is given twice)"));
  CHECK_THAT(ofConfig(R"({"bindings": {"x": [], "X": []}})"), contains(R"(the action "x" is given twice)"));
  CHECK_THAT(ofConfig(R"({"stick": {"release": 0.3}})"), contains("config.stick.release: 0.3 is above"));
  CHECK_THAT(ofConfig(R"({"jitter": 121})"), contains("config.jitter: "));
  CHECK_THAT(refusal(R"([{"axes": {"x": 1.5}}])"), contains("axes.x: "));
  CHECK_THAT(refusal(R"([{"axes": {"x": 1, "X": 0}}])"), contains(R"(the axis "x" is given twice)"));
  CHECK_THAT(ofEvents("[]"), contains("events: the script is empty"));
  CHECK_THAT(ofEvents(R"([{"down": "a"}])"), contains("events[0]: the event has no time"));
  CHECK_THAT(ofEvents(R"([{"t": 1}, {"t": 0.5}])"), contains("events[1].t: 0.5 is earlier"));
  CHECK_THAT(ofEvents(R"([{"t": -1}])"), contains("before frame 0"));
  CHECK_THAT(ofEvents(R"([{"t": 0}, {"t": 1, "start": true}])"), contains("events[1].start: only the first"));
  CHECK_THAT(ofEvents(R"([{"t": 0, "down": "a", "up": "a"}])"), contains("both down and up"));
  CHECK_THAT(ofEvents(R"([{"ms": 1.7e12}])"), contains("above the limit of 20,000,000"));
  CHECK_THAT(ofEvents(R"([{"t": 0}], "frames": [{}])"), contains(R"(both events and "frames")"));
  CHECK_THAT(ofEvents(R"([{"t": 0, "grounded": true}], "world": {})"), contains("events[0].grounded: in a world"));
}

TEST_CASE("the settings file that tune writes keeps the devices", "[cli][devices]") {
  const TempDir folder;
  folder.write("play.json", R"({"frames": [{"keys": ["q\""]}, {"grounded": true}, {"axes": {"x": 0.25}}],
      "config": {"bindings": {"jump": ["q\"", "x.positive"]}, "stick": {"deadZone": 0.3}}})");
  REQUIRE(folder.run({"tune", "play.json", "-o", "tuned.config.json"}).exitCode == 0);
  CHECK(
      folder.run({"run", "-", "--config", "tuned.config.json"}, R"([{"keys": ["q\""]}, {"axes": {"x": 0.25}}])").out ==
      "0* 1\n");
}

TEST_CASE("explain tells jitter from latency", "[cli][devices]") {
  // With seed 0 the first running frame draws 3.
  const ProgramResult result = withDevices({"explain", "--set", "jitter=3", "--set", "latency=1"},
                                           R"([{"jump": true, "frozen": true}, {"grounded": true, "repeat": 6}])");
  CHECK_THAT(result.out, contains("arrived on frame 4 after 1 frame of latency and 2 frames of jitter"));
}

TEST_CASE("the standard bindings have the D-pad", "[cli]") {
  const std::string frames = R"([{"keys": ["pad12"]}, {"keys": ["pad13"]}, {"keys": ["pad14"]}, {"keys": ["pad15"]}])";
  CHECK(runProgram({"run", "-", "--set", "bindings=standard"}, sourceDir(), frames).out ==
        "0*up^up 1*down^down 2*left^left 3*right^right\n");
}

}  // namespace
}  // namespace feelsim::test
