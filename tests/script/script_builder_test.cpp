#include "feelsim/script/input/script_builder.hpp"

#include "support/catch.hpp"
#include "support/play.hpp"

namespace feelsim::test {

TEST_CASE("a time left out counts from the last one given", "[script]") {
  CHECK(scriptFrom("-*2 @10*2 -", 4).times == std::vector<double>{0, 0.25, 10, 10.25, 10.5});
  CHECK(scriptFrom("-*50").times.back() == 49 * (1 / 60.0));
}

TEST_CASE("a time just before the previous one is raised, and an earlier one refused", "[script]") {
  CHECK(scriptFrom("@1 @0.9999995").times == std::vector<double>{1, 1});
  CHECK(scriptFrom("-*2 @0.2499995", 4).times == std::vector<double>{0, 0.25, 0.25});
  CHECK_THROWS_WITH(scriptFrom("@1 @0.999998"), startsWith("@0.999998: 0.999998 is earlier"));
  CHECK_THROWS_WITH(scriptFrom("-*2 @0.2", 4), startsWith("@0.2: 0.2 is earlier"));
  CHECK_THROWS_WITH(scriptFrom("@5e9"), contains("limit of 4,000,000,000"));
}

TEST_CASE("presses are those listed, then jump, then keys newly held", "[script]") {
  ScriptBuilder builder;
  const Key a = builder.key("a");
  const Key b = builder.key("b");
  FrameEntry entry;
  entry.presses = {b, b};
  entry.jump = true;
  entry.held = {a, b, jumpKey, a};
  builder.add(entry);
  std::vector<Key> keys;
  for (const ScriptPress& press : builder.finish(60).presses) keys.push_back(press.key);
  CHECK(keys == std::vector<Key>{b, b, jumpKey, a});
}

TEST_CASE("a held key is pressed only where it was not held the frame before", "[script]") {
  CHECK(Play("_a _a - _a").trace() == "0*a^a 1 2 3*a^a");
  CHECK(Play("a*2 _a a").trace() == "0*a^a 1 2 3*a^a");
}

TEST_CASE("reset and jumped belong to the first frame of a repeat", "[script]") {
  CHECK(scriptFrom("grounded+reset+jumped*2").flags ==
        std::vector<FrameFlags>{flag::grounded | flag::reset | flag::jumped, flag::grounded});
  CHECK(Play("grounded+jumped").trace() == "0");
}

TEST_CASE("key names are trimmed and folded, and may not hold what traces use", "[script]") {
  CHECK(ScriptBuilder().key(" Jump\t") == jumpKey);
  CHECK(normalKeyName(std::string(64, 'A')) == std::string(64, 'a'));
  CHECK_THROWS_AS(normalKeyName(std::string(65, 'a')), BadValue);
  const std::string bad = GENERATE("", " ", "a b", "a*", "^a", "a+b", "a,b", "a\x1b", "a\xff");
  CHECK_THROWS_AS(normalKeyName(bad), BadValue);
}

TEST_CASE("a script may have 256 keys and 20 million frames, and no more", "[script]") {
  std::string frames = "k0";
  for (int i = 1; i < 256; ++i) frames += " k" + std::to_string(i);
  CHECK_THAT(Play(frames).trace(), endsWith("255*k255^k255"));
  CHECK_THROWS_WITH(scriptFrom(frames + " extra"), contains("256"));
  CHECK_THROWS_WITH(scriptFrom("- -*20000000"), contains("20,000,000"));
}

}  // namespace feelsim::test
