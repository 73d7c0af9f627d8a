// Bad input, through the real program: exit 2, nothing on standard output, and one message, compared whole.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace feelsim::test {
namespace {

/// The message of a command that must be refused, without its line end.
std::string refusalIn(const ProgramResult& result) {
  CHECK(result.exitCode == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, endsWith("\n"));
  return result.err.substr(0, result.err.size() - 1);
}

/// What `run` says of a file with these bytes, after the file's name and its colon.
std::string refusalOfFile(const std::string& bytes) {
  const TempDir dir;
  dir.write("s.json", bytes);
  const std::string message = refusalIn(dir.run({"run", "s.json"}));
  CHECK_THAT(message, startsWith("s.json:"));
  return message.substr(message.find(':') + 1);
}

struct BadCase {
  std::string input;
  std::string message;
};

/// Each input is put between `before` and `after`.
void checkBadFiles(const std::vector<BadCase>& cases, const std::string& before = "", const std::string& after = "") {
  for (const BadCase& bad : cases) {
    INFO(bad.input);
    CHECK(refusalOfFile(std::string(before).append(bad.input).append(after)) == bad.message);
  }
}

TEST_CASE("broken JSON is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {"", "1:1: the file is empty; put JSON in it"},
      {"// nothing yet", "1:1: the file is empty; put JSON in it"},
      {R"([{"jump": true},])", "1:16: frames: a trailing comma stands before ]; remove it"},
      {R"({"frames": [{}],})", "1:16: a trailing comma stands before }; remove it"},
      {R"([{"jump": true} {}])", R"(1:17: frames: expected a comma or ], but found "{"; add the missing one)"},
      {R"([{"jump": true})", "1:15: frames: the file ends before the bracket on line 1 is closed; add the missing ]"},
      {"[{jump: true}]", R"(1:3: frames[0]: expected a key, but found "j"; put each key in double quotes)"},
      {"[{'jump': true}]", "1:3: frames[0]: JSON has no single quotes; use double quotes"},
      {R"([{"jump": True}])", R"(1:11: frames[0].jump: expected a JSON value, but found "T"; )"
                              "write true and false in lower case, and a text in double quotes"},
      {R"([{"t": .5}])",
       R"(1:8: frames[0].t: expected a JSON value, but found "."; start a number with a digit or a minus, as in 0.5)"},
      {R"([{"t": 1e999}])", "1:8: frames[0].t: the number is too large; use a smaller one"},
      {"[{}] [{}]",
       R"(1:6: frames: found "[" after the end of the JSON; remove it, or look for a bracket that closes too early)"},
      {"[{}] /* open", "1:12: frames: the comment is broken; write it as // ... or /* ... */"},
      {R"({"title": "open)", "1:11: title: the file ends inside this text; close it with a double quote"},
      {R"({"title": "C:\games"})",
       R"(1:11: title: the text has a backslash that starts no escape; write a backslash as \\)"},
      {"{“frames”: []}", R"(1:2: this looks like a typographic quote or dash; use a plain " or -)"},
  };
  checkBadFiles(cases);
}

TEST_CASE("a scenario of the wrong shape is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {"7",
       "1:1: expected a scenario object or a list of frames, but found the number 7; "
       "write a scenario object or a list of frames"},
      {"{}", R"(1:1: there is no script; add "frames", "timeline" or "events")"},
      {"[]", "1:1: frames: the script is empty; give it at least one frame"},
      {R"({"frames": {}})", "1:12: frames: expected a list in [ ], but found an object; write a list in [ ]"},
      {R"({"frame": [{}]})", R"(1:2: frame: unknown key "frame"; did you mean "frames"?)"},
      {R"({"frames": [{}], "frames": [{}]})", R"(1:18: frames: "frames" is given twice; keep one)"},
      {R"({"frames": [{}], "timeline": {"jump": "#"}})",
       "1:18: timeline: there are both frames and a timeline; keep one"},
      {R"({"frames": [{}], "fps": 0})", "1:25: fps: 0 is below the limit of 1; use a value from 1 to 10000"},
      {R"({"frames": [{}], "fps": "60"})",
       R"(1:25: fps: expected a number, but found the text "60"; remove the quotes)"},
      {R"({"frames": [{}], "version": 2})",
       "1:29: version: this feelsim reads only version 1; correct the number, or get a newer feelsim"},
      {R"({"frames": [{}], "title": null})",
       "1:27: title: expected a text in quotes, but found null; write a text in quotes, or leave it out"},
      {R"({"frames": [{}], "show": ["kind"]})", R"(1:27: show[0]: unknown value "kind"; did you mean "kinds"?)"},
      {R"({"frames": [{}], "show": "kinds"})",
       R"(1:26: show: expected a list in [ ], but found the text "kinds"; write a list in [ ])"},
      {R"({"frames": [{}], "extends": "gone.config.json"})",
       R"(1:29: extends: there is no settings file "gone.config.json"; give its path from the scenario's folder)"},
      {R"({"frames": [{}], "buffer": 0.1})",
       R"(1:18: buffer: "buffer" belongs with the settings; move it into "config")"},
  };
  checkBadFiles(cases);
}

TEST_CASE("a bad frame is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {R"([{}, {"grouned": true}])", R"(1:7: frames[1].grouned: unknown key "grouned"; did you mean "grounded"?)"},
      {R"([{"jump": true, "jump": false}])", R"(1:17: frames[0].jump: "jump" is given twice; keep one)"},
      {"[null]", "1:2: frames[0]: expected an object in { }, but found null; write an object in { }, or leave it out"},
      {"{\"frames\": [\n  {\"t\": 1},\n  {\"t\": 0.5}\n]}",
       "3:9: frames[1].t: 0.5 is earlier than the previous frame's time of 1; "
       "put the frames in order, or correct the time"},
      {R"([{"repeat": 60}, {"t": 0.5}])",
       "1:24: frames[1].t: 0.5 is earlier than the previous frame's time of 0.9833333333333333; "
       "put the frames in order, or correct the time"},
      {R"([{"t": "0"}])", R"(1:8: frames[0].t: expected a number, but found the text "0"; remove the quotes)"},
      {R"([{"t": 5e9}])",
       "1:8: frames[0].t: 5000000000 is above the limit of 4,000,000,000; "
       "use a value from -4000000000 to 4000000000"},
      {R"([{"repeat": 0}])", "1:13: frames[0].repeat: 0 is below the limit of 1; use a value from 1 to 20000000"},
      {R"([{"repeat": 1.5}])", "1:13: frames[0].repeat: 1.5 is not a whole number; round it"},
      {R"([{"repeat": 20000000}, {}])",
       "1:24: frames[1]: the script is past the limit of 20,000,000 frames (20 million); "
       "split it into shorter ones"},
      {R"([{"wall": "up"}])", R"(1:11: frames[0].wall: unknown value "up"; use left or right)"},
      {R"([{"keys": "left"}])",
       R"(1:11: frames[0].keys: expected a list in [ ], but found the text "left"; write a list in [ ])"},
      {R"([{"keys": ["a b"]}])",
       R"(1:12: frames[0].keys[0]: the key name "a b" has a space, a control character or one of *^+, which traces use; )"
       "rename it"},
      {R"([{"press": [""]}])", R"(1:13: frames[0].press[0]: the key name is empty; give it a name such as "left")"},
      {R"([{"press": ["a\u001b[2J"]}])",
       R"(1:13: frames[0].press[0]: the key name "a\x1b[2J" has a space, a control character or one of *^+, which traces use; )"
       "rename it"},
      {R"([{"jump": 2}])", "1:11: frames[0].jump: expected true or false, but found the number 2; write true or false"},
      {R"([{"jump": "true"}])",
       R"(1:11: frames[0].jump: expected true or false, but found the text "true"; remove the quotes)"},
  };
  checkBadFiles(cases);
}

TEST_CASE("a bad timeline is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {R"({"timeline": {}})", R"(1:14: timeline: there are no lanes; add one, such as "grounded": "..###")"},
      {R"({"timeline": {"jump": ""}})", "1:14: timeline: the script is empty; give it at least one frame"},
      {R"({"timeline": {"ground": "#"}})", R"(1:15: timeline.ground: unknown key "ground"; did you mean "grounded"?)"},
      {R"({"timeline": {"left": "#"}})",
       R"(1:15: timeline.left: unknown key "left"; )"
       "use jump, keys, grounded, wall, busy, paused, frozen, reset, jumped, facing or bounce"},
      {R"({"timeline": {"jump": ".x"}})",
       R"(1:23: timeline.jump: "x" on frame 1 is neither on nor off; use # or 1 for on, and . _ or 0 for off)"},
      {R"({"timeline": {"grounded": "###", "jump": "#."}})",
       R"(1:42: timeline.jump: this lane has 2 frames, but "grounded" has 3; give all lanes the same length)"},
      {R"({"timeline": {"keys": {"a": "#", "A": "."}}})",
       R"(1:34: timeline.keys.A: the key "a" is given twice; keep one lane for it)"},
  };
  checkBadFiles(cases);
}

TEST_CASE("a bad setting is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {R"({"bufer": 0})", R"(1:29: config.bufer: unknown key "bufer"; did you mean "buffer"?)"},
      {R"({"buffer": 120})",
       "1:39: config.buffer: 120 has no unit, and a bare number is seconds up to 1; "
       R"(write "120ms", "120f" or "120s")"},
      {R"({"buffer": -0.1})", R"(1:39: config.buffer: "-0.1" is negative; use a duration of 0 or more)"},
      {R"({"buffer": "1.5f"})",
       R"(1:39: config.buffer: "1.5f" is not a whole number of frames; round it, or give it in ms)"},
      {R"({"buffer": "2h"})", R"(1:39: config.buffer: "2h" is not a duration; write it like "120ms", "0.12s" or "7f")"},
      {R"({"buffer": "4000s"})",
       R"(1:39: config.buffer: "4000s" is above the limit of an hour (3600 s); use a shorter duration)"},
      {R"({"buffer": null})",
       "1:39: config.buffer: expected a duration, but found null; write a duration, or leave it out"},
      {R"({"buffer": 0, "jumpBufferSeconds": 0})",
       "1:42: config.jumpBufferSeconds: buffer is given twice, as it is also spelled jumpBufferSeconds; keep one"},
      {R"({"latency": 121})", "1:40: config.latency: 121 is above the limit of 120; use a value from 0 to 120"},
      {R"({"latency": "30ms"})", R"(1:40: config.latency: "30ms" is not a value of latency; use 0 to 120 frames)"},
      {R"({"airJumps": -1})", "1:41: config.airJumps: -1 is below the limit of 0; use a value from 0 to 255"},
      {R"({"requireHold": "yes"})", R"(1:44: config.requireHold: "yes" is neither true nor false; use one of those)"},
      {R"({"boundary": "inclusve"})", R"(1:41: config.boundary: unknown value "inclusve"; did you mean "inclusive"?)"},
      {R"({"preset": "celest"})", R"(1:39: config.preset: unknown value "celest"; did you mean "celeste"?)"},
      {R"({"queue.window": "3f"})", R"(1:29: config.queue.window: unknown key "queue.window"; )"
                                    R"(queue.window is written {"queue": {"window": ...}} in a file)"},
      {R"({"queue": true})", "1:38: config.queue: expected an object in { }, but found true; write an object in { }"},
      {R"({"queue": {"capacity": 65}})",
       "1:51: config.queue.capacity: 65 is above the limit of 64; use a value from 1 to 64"},
      {R"({"queue": {"order": "priority"}})",
       "1:48: config.queue.order: priority order needs queue.actions; "
       "list the keys there, the most important first"},
      {R"({"queue": {"actions": ["jump"]}})",
       "1:51: config.queue.actions[0]: jump is never a queue action; remove it, and tune buffer instead"},
      {R"({"queue": {"actions": ["a", "A"]}})",
       R"(1:56: config.queue.actions[1]: the action "a" is given twice; remove one)"},
      {R"({"maxFrameTime": 0.1})",
       "1:45: config.maxFrameTime: maxFrameTime needs tickRate; set tickRate too, or remove it"},
  };
  checkBadFiles(cases, R"({"frames": [{}], "config": )", "}");
}

TEST_CASE("a bad run or expectation is refused at its place", "[cli][bad-input]") {
  const std::vector<BadCase> cases{
      {R"("runs": [])", "1:26: runs: there are no runs; add one, or leave runs out"},
      {R"("runs": [{}])", R"(1:27: runs[0]: "label" is missing; add it)"},
      {R"("runs": [{"label": ""}])", "1:37: runs[0].label: the label is empty; give the run a name"},
      {R"("runs": [{"label": "a\nb"}])",
       R"(1:37: runs[0].label: the label "a\x0ab" has a control character; remove it)"},
      {R"("runs": [{"label": "a"}, {"label": "a"}])",
       R"(1:53: runs[1].label: the label "a" is given twice; give each run its own)"},
      {R"("runs": [{"label": "a", "buffer": 0}])",
       R"(1:42: runs[0].buffer: "buffer" belongs with the settings; move it into "config")"},
      {R"("expect": {"jumsp": 1})", R"(1:29: expect.jumsp: unknown column "jumsp"; did you mean "jumps"?)"},
      {R"("expect": {"jumps": [2, 1]})", "1:38: expect.jumps: the range runs backwards; write [1, 2]"},
      {R"("expect": {"jumps": true})",
       "1:38: expect.jumps: expected a number or [min, max], but found true; write a number or [min, max]"},
  };
  checkBadFiles(cases, R"({"frames": [{}], )", "}");
}

TEST_CASE("bad usage is refused with what to type", "[cli][bad-input]") {
  const TempDir dir;
  dir.write("ok.json", "[{}]");
  dir.write("bad.config.json", R"({"coyote": "soon"})");
  const std::vector<BadCase> cases{
      {"rnu ok.json", R"(feelsim: unknown command "rnu"; did you mean "run"?)"},
      {"ok.json", R"(feelsim: "ok.json" is not a command; did you mean `feelsim run ok.json`?)"},
      {"run", "feelsim run: FILE is missing; for example: feelsim run scenarios/latency/two-frames-late.json"},
      {"run gone.json", "gone.json: cannot be read: No such file or directory; check the path"},
      {"run .", ".: this is a folder; name a file in it"},
      {"run ok.json --fromat table", R"(feelsim run: unknown option "--fromat"; did you mean "--format"?)"},
      {"run ok.json --format tabel", R"(--format: unknown value "tabel"; did you mean "table"?)"},
      {"run ok.json --format", "feelsim run: --format needs a value; see `feelsim run --help`"},
      {"run ok.json --format table --format trace", "feelsim run: --format is given twice; keep one"},
      {"run ok.json --set buffer", "--set buffer: there is no value; write NAME=VALUE, such as buffer=120ms"},
      {"run ok.json --set buffer=", R"(--set buffer=: "" is not a duration; write it like "120ms", "0.12s" or "7f")"},
      {"run ok.json --set bufer=0", R"(--set bufer=0: unknown setting "bufer"; did you mean "buffer"?)"},
      {"run ok.json --set buffer=120",
       R"(--set buffer=120: 120 has no unit, and a bare number is seconds up to 1; write "120ms", "120f" or "120s")"},
      {"run ok.json --set queue.order=priority",
       "--set queue.order=priority: priority order needs queue.actions; "
       "list the keys there, the most important first"},
      {"run ok.json --preset celest", R"(--preset: unknown value "celest"; did you mean "celeste"?)"},
      {"run ok.json --config gone.config.json",
       "gone.config.json: cannot be read: No such file or directory; check the path"},
      {"run ok.json --config ok.json",
       "ok.json:1:1: expected an object in { }, but found a list; write an object in { }"},
      {"run ok.json --config bad.config.json",
       R"(bad.config.json:1:12: coyote: "soon" is not a duration; write it like "120ms", "0.12s" or "7f")"},
      {"run bad.config.json",
       "bad.config.json: a *.config.json file holds settings, not a scenario; pass it with --config"},
      {"run ok.json --show kind", R"(--show: unknown value "kind"; did you mean "kinds"?)"},
      {"run - < /dev/null", "<stdin>:1:1: the file is empty; put JSON in it"},
      {"run - - < ok.json", "feelsim: - is given twice, but standard input can be read only once; keep one"},
      {"sweep - - --vary buffer=0 < ok.json",
       "feelsim: - is given twice, but standard input can be read only once; keep one"},
      {"schema extra", R"(feelsim schema: "extra" is one argument too many; see `feelsim schema --help`)"},
  };
  for (const BadCase& bad : cases) CHECK(refusalIn(dir.shell("feelsim " + bad.input)) == bad.message);
  CHECK_THAT(refusalIn(dir.run({})), startsWith("feelsim: there is no command; use run, "));
}

TEST_CASE("a bad file stops the good ones before it from printing, and hides warnings", "[cli][bad-input]") {
  const TempDir dir;
  dir.write("warns.json", R"({"frames": [{}], "config": {"coyoteSeconds": 2}})");
  dir.write("bad.json", "[]");
  CHECK(refusalIn(dir.run({"run", "warns.json", "bad.json"})) ==
        "bad.json:1:1: frames: the script is empty; give it at least one frame");
}

TEST_CASE("an error in an extended file names that file", "[cli][bad-input]") {
  const TempDir dir;
  dir.write("a/s.json", R"({"frames": [{}], "extends": "base.config.json"})");
  dir.write("a/base.config.json", "{\n  \"coyte\": 0\n}");
  CHECK(refusalIn(dir.run({"run", "a/s.json"})) ==
        R"(a/base.config.json:2:3: coyte: unknown key "coyte"; did you mean "coyote"?)");
}

TEST_CASE("a place is right after comments, CRLF and many frames", "[cli][bad-input]") {
  std::string text = "/* one\r\ntwo */ [\r\n";
  for (int frame = 0; frame < 20'000; ++frame) text += "  {\"grounded\": true}, // ok\r\n";
  CHECK_THAT(refusalOfFile(text + "  {\"jump\": 2}]"), startsWith("20003:12: frames[20000].jump: "));
}

TEST_CASE("a scenario cut short anywhere is refused in one line", "[cli][bad-input]") {
  const std::string whole = R"({"title": "跳\n", /* c */ "frames": [{"t": -1.5e-1, "jump": true, "keys": ["a"]}]})";
  REQUIRE(runProgram({"run", "-"}, sourceDir(), whole).exitCode == 0);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const std::string message = refusalOfFile(whole.substr(0, size));
    INFO(size << " bytes: " << message);
    CHECK_THAT(message, startsWith("1:") && contains("; ") && !contains("\n") && !contains("exception"));
  }
}

TEST_CASE("a limit is reached, and named when it is passed", "[cli][bad-input]") {
  const auto listOfItems = [](int count, const std::string& before, const std::string& after) {
    std::string list;
    for (int i = 0; i < count; ++i) list.append(i == 0 ? "[" : ",").append(before + std::to_string(i)).append(after);
    return list + "]";
  };
  const auto withRuns = [&](int count) {
    return R"({"frames": [{}], "runs": )" + listOfItems(count, R"({"label": ")", R"("})") + "}";
  };
  const auto withKeys = [&](int count) { return R"([{"keys": )" + listOfItems(count, "\"k", "\"") + "}]"; };
  const auto withKeyName = [](std::size_t size) { return R"([{"keys": [")" + std::string(size, 'k') + "\"]}]"; };
  for (const std::string& text : {withRuns(1000), withKeys(256), withKeyName(64)}) {
    CHECK(runProgram({"run", "-"}, sourceDir(), text).exitCode == 0);
  }
  CHECK_THAT(refusalOfFile(withRuns(1001)), contains("limit of 1,000"));
  CHECK_THAT(refusalOfFile(withKeys(257)), contains("256"));
  CHECK_THAT(refusalOfFile(withKeyName(65)), contains("64"));
  CHECK_THAT(refusalOfFile(std::string(100'000, '[')), contains("limit of 32"));
  CHECK_THAT(refusalOfFile(R"({"frames": [{}, {"t": 1e6}], "config": {"tickRate": 60}})"), contains("20 million"));
}

}  // namespace
}  // namespace feelsim::test
