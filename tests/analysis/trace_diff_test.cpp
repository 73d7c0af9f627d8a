#include "feelsim/analysis/diff/trace_diff.hpp"

#include "feelsim/base/text.hpp"
#include "support/catch.hpp"
#include "support/random_script.hpp"

namespace feelsim::test {
namespace {

std::string diffText(const std::string& golden, const std::string& now, const std::vector<RunLabel>& labels = {}) {
  std::vector<std::string> lines;
  for (const TraceDifference& difference : diffTraces(golden, now, labels)) {
    lines.push_back(difference.summary);
    lines.insert(lines.end(), difference.excerpt.begin(), difference.excerpt.end());
  }
  return join(lines, "\n");
}

std::string traceWithJumpAt(int jump, int frames) {
  std::string trace = "0";
  for (int frame = 1; frame < frames; ++frame) trace += " " + std::to_string(frame) + (frame == jump ? "^" : "");
  return trace + "\n";
}

}  // namespace

TEST_CASE("A changed token is named by run and frame, and marked", "[analysis]") {
  CHECK(diffText("0 1* 2^\n", "0 1* 2^\n").empty());
  CHECK(diffText("[a] 0 1\n[b] 0* 1^ 2\n", "[a] 0 1\n[b] 0* 1 2^\n") ==
        "run \"b\": first difference at frame 1; 1 more frame differs\n"
        "golden: 0* 1^ 2\n"
        "now:    0* 1  2^\n"
        "           ~~");
}

TEST_CASE("A difference stays short however long the trace or its tokens", "[analysis]") {
  CHECK(diffText(traceWithJumpAt(150'000, 200'000), traceWithJumpAt(-1, 200'000)) ==
        "first difference at frame 150000\n"
        "golden: ... 149995 149996 149997 149998 149999 150000^ 150001 150002 150003 150004 150005 ...\n"
        "now:    ... 149995 149996 149997 149998 149999 150000  150001 150002 150003 150004 150005 ...\n"
        "                                               ~~~~~~~");
  const std::string mashed = "0" + std::string(5'000, '*');
  const std::string text = diffText(mashed + "^\n", mashed + "\n");
  CHECK_THAT(text, contains("***^\n"));
  CHECK(text.size() < 200);
}

TEST_CASE("A longer or shorter trace gives both lengths", "[analysis]") {
  CHECK(diffText("0 1\n", "0 1 2\n") ==
        "first difference at frame 2; the trace is longer now: 3 frames, not 2\n"
        "golden: 0 1 (end)\n"
        "now:    0 1 2\n"
        "            ~~~~~");
  CHECK_THAT(diffText("0 1 2\n", "0\n"), contains("frame 1; the trace is shorter now: 1 frame, not 3"));
}

TEST_CASE("Runs are paired by label, then by trace", "[analysis]") {
  CHECK(diffText("[b] 0\n", "[a] 0*\n[b] 0\n") == "run \"a\" was added: the golden file does not have it");
  CHECK(diffText("[a] 0*\n[b] 0\n", "[b] 0\n") == "run \"a\" was removed: only the golden file has it");
  CHECK(diffText("[a] 0*\n", "[b] 0*\n") == "run \"a\" is now labelled \"b\"");
  CHECK(diffText("0*\n", "[b] 0*\n") == "the run is now labelled \"b\"");
  CHECK(diffText("[a] 0*\n", "0*\n") == "run \"a\" has no label now");
  CHECK(diffText("[a] 0*\n[b] 0\n", "[b] 0\n[a] 0*\n") == "the runs are in a different order");
}

TEST_CASE("Labels and keys may hold spaces and brackets", "[analysis]") {
  const std::string label = GENERATE(as<std::string>(), "a b", "[x] y", "a] 0 1", "a] kinds: x", "]", " ");
  const std::string other = "[a] 0*] 1\n[" + label + "] ";
  CHECK_THAT(diffText(other + "0*] 1 2\n", other + "0*] 1 2^\n", {"a", label}),
             startsWith("run \"" + label + "\": first difference at frame 2\n"));
}

TEST_CASE("A show line is named when it alone differs", "[analysis]") {
  CHECK(diffText("[a] 0*^\n[a] kinds: 0=air\n", "[a] 0*^\n[a] kinds: 0=wall\n") ==
        "run \"a\": the \"kinds\" line differs at frame 0\n"
        "golden: 0=air\n"
        "now:    0=wall\n"
        "        ~~~~~~");
  CHECK(diffText("0\n", "0\nheld: none\n") == "the \"held\" line is not in the golden file");
  CHECK(diffText("0\nheld: none\n", "0\n") == "the \"held\" line is in the golden file, but not shown now");
  CHECK(diffTraces("0*^\nkinds: 0=air\n", "0*\nkinds: none\n", {}).size() == 1);
}

TEST_CASE("What tools do to a golden file is told apart from a changed trace", "[analysis]") {
  using namespace std::string_literals;
  const std::string same = "the traces are the same, but the golden file ";
  CHECK_THAT(diffText("0 1\r\n", "0 1\n"), startsWith(same + "has CRLF line ends"));
  CHECK_THAT(diffText("0 1\r", "0 1\n"), startsWith(same + "has CR line ends"));
  CHECK(diffText("0 1", "0 1\n") == same + "lacks its final newline");
  CHECK(diffText("0 1\n\n", "0 1\n") == same + "has an extra final newline");
  CHECK_THAT(diffText("\xEF\xBB\xBF"s + "0 1\n", "0 1\n"), startsWith(same + "starts with a byte-order mark"));
  CHECK_THAT(diffText("0 1^\r\n", "0 1\n"), contains("CRLF") && contains("frame 1") && !contains("the same"));
  CHECK_THAT(diffText("\xFF\xFE"s + "0\0\n\0"s, "0\n"), contains("UTF-16"));
  CHECK_THAT(diffText("0\0\n\0"s, "0\n"), contains("UTF-16"));
  CHECK(diffText("", "0\n") == "the golden file is empty");
  CHECK(diffText("\x89PNG\0\0"s, "0\n") == "the golden file is binary, not a trace");
  CHECK(diffText("0  1 \n", "0 1\n") == "the trace line differs only in its spaces");
  CHECK(diffText("<<<<<<< HEAD\n0\n=======\n0*\n", "0\n") ==
        "line 1 of the golden file is not part of a trace: \"<<<<<<< HEAD\"; 2 more lines do not belong");
}

TEST_CASE("Any edit of a golden file gets a printable account", "[analysis]") {
  const std::string now = "[a] 0 1* 2^\n[a] kinds: 2=air\n[b] c] 0 1*x 2\n[b] c] kinds: none\n";
  Random random(1);
  for (int round = 0; round < 2'000; ++round) {
    std::string golden = now;
    for (int edits = random.between(1, 3); edits > 0; --edits) {
      const auto at = static_cast<std::size_t>(random.between(0, static_cast<int>(golden.size())));
      golden.replace(at, random.pick({0U, 1U, 9U}), random.pick({"", " ", "\n", "\r", "] ", "[", "\x1b", "\xE6", "7"}));
    }
    CAPTURE(printable(golden));
    const std::string text = diffText(golden, now, {"a", "b] c"});
    REQUIRE(text.empty() == (golden == now));
    for (const std::string_view line : split(text, "\n")) REQUIRE(isPrintable(line));
  }
}

}  // namespace feelsim::test
